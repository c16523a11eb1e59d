@core
Feature: What a profile may hold

  @PRO-4a @PRO-4b @PRO-4c
  Scenario Outline: A file that is not one JSON object is refused
    Given the profile's text is:
      """
      <text>
      """
    When the model calls "list_tabs"
    Then the call is refused with "profile_invalid"
    And the result has "server.reason" = `<reason>`

    Examples:
      | text                                                             | reason     |
      |                                                                  | not_json   |
      | {${browser}, origin_policy: "strict"}                            | not_json   |
      | {${browser}} {}                                                  | not_json   |
      | {${browser}, "origin_policy": "strict", "origin_policy": "open"} | not_json   |
      | ["https://shop.example.invalid"]                                 | not_object |
      | null                                                             | not_object |
      | {${browser}${repeat:262144: }}                                   | too_large  |

  @PRO-4d
  Scenario: A syntax error is placed by its line
    Given the profile's text is:
      """
      {
        ${browser},




        "origin_policy" "strict"
      }
      """
    When the model calls "list_tabs"
    Then the call is refused with "profile_invalid"
    And the result has "server.error.line" = `7`

  @PRO-5
  Scenario Outline: No key may speak of locked actions, and that fault wins over the others
    Given the profile sets "<key>" to `false`
    And the profile sets "unknown_key" to `1`
    When the model calls "list_tabs"
    Then the call is refused with "redlist_in_profile"

    Examples:
      | key                   |
      | payment               |
      | Deletion              |
      | limits.delete         |
      | browser.secret_change |
      | a.b.c.secret_rotation |
      | rotate_secret         |
      | declarations.RED_LIST |
      | redlist               |

  @PRO-6a @PRO-6b
  Scenario Outline: An unknown key, a wrong type or a value out of bounds is refused by name
    Given the profile sets "<key>" to `<value>`
    When the model calls "list_tabs"
    Then the call is refused with "profile_invalid"
    And the result has "server.reason" = `schema`
    And the result has "server.error.key" = `<key>`

    Examples:
      | key                             | value                          |
      | Allowed_Origins                 | []                             |
      | limits.max_clicks               | 5                              |
      | schema_version                  | 2                              |
      | schema_version                  | "1"                            |
      | allowed_origins                 | "https://shop.example.invalid" |
      | origin_policy                   | "lenient"                      |
      | secrets_dir                     | "secrets"                      |
      | browser.family                  | "firefox"                      |
      | browser.profile_dir             | "relative/dir"                 |
      | browser.debug_port              | 65536                          |
      | limits.min_action_delay_ms      | -1                             |
      | limits.min_action_delay_ms      | 60001                          |
      | limits.max_actions_per_session  | 10.0                           |
      | limits.max_actions_per_session  | 0                              |
      | limits.max_pages_per_session    | 100001                         |
      | declarations.local_model_client | "true"                         |

  @PRO-6a
  Scenario: The list takes 200 sites and no more
    Given the profile allows "${sites:200}"
    Then the status has:
      | allowed_origins.# | 200 |
    When the profile allows "https://shop.example.invalid"
    And the model calls "list_tabs"
    Then the call is refused with "profile_invalid"

  @PRO-7
  Scenario Outline: A profile reads the same however an editor saved it
    Given the profile allows "https://shop.example.invalid"
    And the profile is saved with "<habit>"
    Then the status has:
      | configured               | true                         |
      | allowed_origins.0.origin | https://shop.example.invalid |

    Examples:
      | habit             |
      | a byte-order mark |
      | CRLF              |
      | comments          |
      | trailing commas   |

  @PRO-7
  Scenario: Spaces, capitals and a final slash change nothing
    Given the profile allows "  https://Shop.Example.invalid/ "
    And the policy is "Strict"
    When the model opens "https://shop.example.invalid/"
    Then the page content shows "Blue kettle"
    And the status has:
      | origin_policy | strict |

  @PRO-8a @PRO-8b
  Scenario: What the profile leaves out has its default
    Given the profile's text is:
      """
      {${browser}}
      """
    Then the status has:
      | configured                   | true      |
      | server_version               | (present) |
      | allowed_origins              | []        |
      | origin_policy                | strict    |
      | session_origins              | []        |
      | encrypted_directory.state    | not_used  |
      | counters.actions             | 0         |
      | counters.pages               | 0         |
      | counters.max_actions         | 200       |
      | counters.max_pages           | 50        |
      | counters.min_action_delay_ms | 250       |

  @PRO-8b @smoke
  Scenario: Status shows a full profile as it was written
    Given the profile sets "schema_version" to `1`
    And the profile allows "https://account.example.invalid"
    And the profile confirms each change on "https://account.example.invalid"
    And the profile sets "local_model_origins" to `["https://account.example.invalid"]`
    And the policy is "discovery"
    And the profile sets "limits" to `{"min_action_delay_ms": 5, "max_actions_per_session": 7, "max_pages_per_session": 3}`
    And the profile sets "declarations" to `{"local_model_client": true, "client_does_not_auto_confirm": false}`
    Then the profile conforms to its schema
    And the status has:
      | allowed_origins.0.confirm_each_change     | true                                |
      | allowed_origins.0.local_model_only        | true                                |
      | confirm_each_change                       | ["https://account.example.invalid"] |
      | local_model_origins                       | ["https://account.example.invalid"] |
      | origin_policy                             | discovery                           |
      | declarations.local_model_client           | true                                |
      | declarations.client_does_not_auto_confirm | false                               |
      | counters.max_actions                      | 7                                   |
      | counters.max_pages                        | 3                                   |
      | confirmation_channel                      | native                              |

  @PRO-8c
  Scenario Outline: Only allowed_origins admits a site
    Given the profile sets "<list>" to `["https://unlisted.example.invalid"]`
    And the model has opened "https://unlisted.example.invalid/"
    When the model observes the page
    Then the call is refused with "origin_not_allowed"

    Examples:
      | list                |
      | confirm_each_change |
      | local_model_origins |
