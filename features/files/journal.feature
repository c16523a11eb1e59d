Feature: The journal

  Background:
    Given the profile allows "https://account.example.invalid"
    And the model has opened "https://account.example.invalid/profile"

  @core @FIL-5a @smoke
  Scenario: A change is journaled with its origin, the model's note and the gates
    When the model calls "click" on "Save" with `"intent": "Keep the name\nas it is"`
    Then the site received "POST /profile"
    And the call's journal line has:
      | tool                | click                           |
      | origin              | https://account.example.invalid |
      | result              | ok                              |
      | mutating            | true                            |
      | intent              | *Keep the name*                 |
      | gates.confirmation  | none                            |
      | gates.origin_policy | strict                          |
      | client.name         | diwall-conformance              |

  @core @FIL-5a
  Scenario Outline: Reads and refusals have their line too
    When the model calls "<tool>" with `<arguments>`
    Then the call ends with "<result>"
    And the call's history has "results" = `<result>`
    And the call's journal line has:
      | tool     | <tool> |
      | mutating | false  |

    Examples:
      | tool    | arguments                   | result            |
      | status  |                             | ok                |
      | observe | "tab_id": ${tab}            | ok                |
      | observe | "tab_id": ${tab}, "zoom": 2 | invalid_arguments |

  @core @FIL-5c
  Scenario: What is typed stays out of the journal
    When the model fills "City" with "Saint-Nazaire"
    And the profile confirms each change on "https://account.example.invalid"
    And the operator will approve
    And the model fills "City" with "Saint-Malo"
    Then the operator was asked 1 time
    And the journal does not show "Saint-"

  @more-tools @FIL-5c
  Scenario: So does what is typed by a step, or into a prompt
    Given the page runs `document.body.insertAdjacentHTML('afterbegin', '<button onclick="answer = prompt()">Rename</button>')`
    When the model runs these steps:
      """
      [{"tool": "fill", "name": "City", "text": "Saint-Nazaire"}, {"tool": "click", "name": "Rename"}]
      """
    And the model calls "handle_dialog" on the tab with `"accept": true, "text": "Saint-Malo"`
    Then in the page, `answer` is "Saint-Malo"
    And the journal does not show "Saint-"

  @core @FIL-6
  Scenario: When the journal cannot be opened, no change is made
    Given the model has noted "Save"
    And "${root}/journal/operations.jsonl" is made a folder
    When the model clicks "Save"
    Then the call is refused with "volume_path_refused"
    And no site changed

  @resilience @FIL-6
  Scenario: On a full disk no change is made, and work goes on once there is room
    Given the model has noted "Save"
    And the server's files are limited to "0" bytes
    When the model clicks "Save"
    Then the call is refused with "journal_unavailable"
    And no site changed
    When the server's files are limited to "unlimited" bytes
    And the model clicks "Save"
    Then the site received "POST /profile"

  @resilience @FIL-6
  Scenario: In a read-only directory no change is made
    Given the model has noted "Save"
    And the encrypted directory is "open read-only"
    When the model clicks "Save"
    Then the call is refused with "journal_unavailable"

  @core @FIL-7a
  Scenario: Two servers append at once without mixing their lines
    When the model starts "status" 30 times at once
    And client 2 takes its turn
    And the model starts "status" 30 times at once
    Then every call returns
    And the journal has 60 lines with:
      | tool | status |

  @core @FIL-7b
  Scenario: A torn last line costs only that line
    Given the server is restarted
    And the journal ends in half a line
    When the model calls "list_tabs"
    Then the call's history has "results" = `ok`

  @commands @FIL-11
  Scenario: The operator reads the journal, and one operation, from the command line
    Given the model clicks "Show tips"
    And the result's "server.operation_id" is kept as operation
    When the operator runs `journal --json`
    Then the command's output shows "${operation}"
    When the operator runs `journal show ${operation}`
    Then the command's output shows "https://account.example.invalid"
    When the operator runs `journal show no-such-operation`
    Then the command fails

  @extras @FIL-8g
  Scenario Outline: Permissions and upload folders are traced like the lists
    When the profile sets "<key>" to `<value>`
    And the model calls "list_tabs"
    Then the journal has 1 line with:
      | changes.<traced>.added | *<added>* |

    Examples:
      | key                       | value            | traced      | added |
      | upload_dirs               | ["${home}/docs"] | upload_dirs | docs  |
      | permissions.allowed_tools | ["click"]        | permissions | click |
