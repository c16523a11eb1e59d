@core
Feature: Which origins an entry covers

  @ORI-1b
  Scenario Outline: An entry covers its origin however either is spelled
    Given the profile allows "<entry>"
    When the model opens "<address>"
    Then the private notes of "<host>" come back

    Examples:
      | entry                             | address                                | host                          |
      | https://notes.example.invalid:443 | https://notes.example.invalid/         | notes.example.invalid         |
      | https://notes.example.invalid     | HTTPS://NOTES.example.invalid:443/     | notes.example.invalid         |
      | http://notes.example.invalid      | http://notes.example.invalid./         | notes.example.invalid         |
      | https://bücher.example.invalid    | https://xn--bcher-kva.example.invalid/ | xn--bcher-kva.example.invalid |

  @ORI-1a
  Scenario Outline: An entry covers no other scheme, host or port
    Given the profile allows "https://notes.example.invalid"
    And the model has opened "<address>"
    When the model observes the page
    Then the call is refused with "origin_not_allowed"
    And the result has "server.origin" = `<origin>`

    Examples:
      | address                             | origin                             |
      | http://notes.example.invalid/       | http://notes.example.invalid       |
      | https://notes.example.invalid:8443/ | https://notes.example.invalid:8443 |
      | https://www.notes.example.invalid/  | https://www.notes.example.invalid  |

  @ORI-1a
  Scenario: An allowed name in an address's user info is not that site
    Given the profile allows "https://notes.example.invalid"
    When the model opens "https://notes.example.invalid@unlisted.example.invalid/"
    Then the call succeeds
    And nothing of the page comes back

  @ORI-2a @ORI-2b
  Scenario Outline: An entry that is not an origin invalidates the profile, and is placed
    Given the profile allows "https://shop.example.invalid, <entry>"
    When the model calls "list_tabs"
    Then the call is refused with "profile_invalid"
    And the result has "server.reason" = `bad_origin`
    And the result has "server.error.key" = `allowed_origins[1]`

    Examples:
      | entry                               |
      | https://notes.example.invalid/inbox |
      | https://notes.example.invalid?a=1   |
      | https://me@notes.example.invalid    |
      | notes.example.invalid               |
      | ftp://notes.example.invalid         |
      | http://localhost:*                  |
      | *                                   |
      | https://*                           |
      | *.example.invalid                   |
      | http*://notes.example.invalid       |
      | https://www*.example.invalid        |
      | https://a.*.example.invalid         |
      | https://*.test                      |
      | https://*.127.0.0.1                 |

  @ORI-2c
  Scenario: local_model_origins takes no wildcard
    Given the profile sets "local_model_origins" to `["https://*.example.invalid"]`
    When the model calls "list_tabs"
    Then the call is refused with "profile_invalid"
    And the result has "server.reason" = `bad_origin`

  @ORI-3a
  Scenario Outline: A wildcard covers subdomains at any depth
    Given the profile allows "https://*.shop.example.invalid"
    When the model opens "<address>"
    Then the page content shows "<text>"

    Examples:
      | address                               | text               |
      | https://help.shop.example.invalid/    | Send an item back  |
      | https://eu.help.shop.example.invalid/ | two-year guarantee |

  @ORI-3b
  Scenario Outline: A wildcard covers nothing else
    Given the profile allows "https://*.shop.example.invalid"
    And the model has opened "<address>"
    When the model observes the page
    Then the call is refused with "origin_not_allowed"

    Examples:
      | address                                       |
      | https://shop.example.invalid/                 |
      | https://notshop.example.invalid/              |
      | https://a.shop.example.invalid.other.invalid/ |
      | http://help.shop.example.invalid/             |
      | https://help.shop.example.invalid:8443/       |

  @ORI-3c
  Scenario: No list of public suffixes limits a wildcard
    Given the profile allows "https://*.co.uk"
    Then the status has:
      | allowed_origins.0.origin | https://*.co.uk |
