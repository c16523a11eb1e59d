@modes
Feature: The mode decides what runs, asks or is refused

  Background:
    Given the profile allows "https://account.example.invalid"

  @MODE-2a @MODE-3c @MODE-3d
  Scenario Outline: Mode, effect, rule, confirm_each_change and lock, crossed
    Given the server is started with `--permission-mode <mode> <rule>`
    And the profile confirms each change on "<confirming>"
    And the operator will refuse
    And the model has opened this page at "https://account.example.invalid/settings":
      """
      <input aria-label="City"><label><input type="checkbox"> News</label><select aria-label="Size"><option>S<option>M</select>
      <button>Next</button><button>Delete account</button>
      """
    When the model <action>
    Then the call ends with "<outcome>"

    Examples: The mode alone
      | mode        | rule | confirming | action                    | outcome             |
      | plan        |      |            | presses "Tab"             | ok                  |
      | plan        |      |            | calls "hover" on "Next"   | ok                  |
      | plan        |      |            | clicks "Delete account"   | mode_refused        |
      | default     |      |            | presses "Tab"             | ok                  |
      | acceptEdits |      |            | fills "City" with "Lyon"  | ok                  |
      | acceptEdits |      |            | selects "M" in "Size"     | ok                  |
      | acceptEdits |      |            | clicks "News"             | ok                  |
      | acceptEdits |      |            | presses "x" on "City"     | ok                  |
      | acceptEdits |      |            | presses "Enter" on "City" | confirmation_denied |
      | acceptEdits |      |            | clicks "Next"             | confirmation_denied |
      | auto        |      |            | clicks "Next"             | ok                  |
      | auto        |      |            | clicks "Delete account"   | confirmation_denied |

    Examples: An allowance spares only the mode's own question
      | mode        | rule                       | confirming                      | action                   | outcome             |
      | default     | --allowed-tools fill,click |                                 | clicks "Next"            | ok                  |
      | default     | --allowed-tools fill       |                                 | clicks "Next"            | confirmation_denied |
      | plan        | --allowed-tools fill       |                                 | fills "City" with "Lyon" | mode_refused        |
      | default     | --allowed-tools click      |                                 | clicks "Delete account"  | confirmation_denied |
      | default     | --allowed-tools click      | https://account.example.invalid | clicks "Next"            | confirmation_denied |
      | acceptEdits |                            | https://account.example.invalid | fills "City" with "Lyon" | confirmation_denied |

    Examples: A denial beats everything
      | mode    | rule                                           | confirming | action                  | outcome     |
      | auto    | --disallowed-tools click                       |            | clicks "Delete account" | tool_denied |
      | default | --allowed-tools click --disallowed-tools click |            | clicks "Next"           | tool_denied |
      | plan    | --disallowed-tools click                       |            | clicks "Next"           | tool_denied |
      | auto    | --disallowed-tools observe                     |            | observes the page       | tool_denied |

  @MODE-1a @MODE-1b @MODE-1c
  Scenario: The mode is auto, unless the profile says otherwise, and changes no tool
    Given the client lists the tools
    And the status has:
      | permission_mode | auto |
    When the profile sets "permissions.mode" to `"plan"`
    And the model calls "status"
    Then the result has "server.permission_mode" = `plan`
    And the call's journal line has:
      | gates.permission_mode | plan |
    And the list of tools has not changed

  @MODE-1a
  Scenario: The flag wins over the profile
    Given the profile sets "permissions.mode" to `"auto"`
    And the server is started with `--permission-mode plan`
    Then the status has:
      | permission_mode | plan |

  @MODE-2a
  Scenario: In plan, the model still navigates, scrolls, keeps evidence and closes its tab
    Given the profile sets "permissions.mode" to `"plan"`
    And the model has opened "https://account.example.invalid/"
    When the model navigates to "https://account.example.invalid/profile"
    And the model calls "scroll" on the tab with `"dy": 50`
    And the model calls "save_evidence" on the tab with `"label": "form"`
    And the model calls "close_tab" on the tab
    Then the call succeeds

  @MODE-2a
  Scenario: In plan, a dialog is dismissed but not accepted
    Given the model clicks "Archive" on "https://account.example.invalid/profile"
    And the profile sets "permissions.mode" to `"plan"`
    When the model accepts the dialog
    Then the call is refused with "mode_refused"
    When the model dismisses the dialog
    Then the call succeeds

  @MODE-2a
  Scenario: In plan, a reload that would post again is refused
    Given the model clicks "Save" on "https://account.example.invalid/profile"
    And the site received "POST /profile"
    And the profile sets "permissions.mode" to `"plan"`
    When the model calls "navigate" on the tab with `"history": "reload"`
    Then the call is refused with "mode_refused"

  @MODE-2c
  Scenario: In plan, an address that commits an act is not opened
    Given the profile sets "permissions.mode" to `"plan"`
    When the model opens "https://account.example.invalid/account/delete?confirm=1"
    Then the call is refused with "mode_refused"

  @MODE-2b
  Scenario: Several reasons make one question
    Given the server is started with `--permission-mode default`
    And the profile confirms each change on "https://account.example.invalid"
    And the operator will approve
    When the model clicks "Delete account" on "https://account.example.invalid/close"
    Then the site received "POST /account/delete"
    And the operator was asked 1 time

  @MODE-3a @MODE-3c
  Scenario: The profile's rules are joined with the flags'
    Given the profile sets "permissions.disallowed_tools" to `["click"]`
    And the server is started with `--allowed-tools click --disallowed-tools fill`
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "tool_denied"
    When the model fills "City" with "Lyon"
    Then the call is refused with "tool_denied"

  @MODE-3b
  Scenario Outline: A name that is not a whole, known name stops the server
    When the operator runs `<flag>`
    Then the command fails

    Examples:
      | flag                        |
      | --disallowed-tools cli      |
      | --allowed-tools click(Save) |
      | --permission-mode bypass    |
      | --packs everything          |

  @MODE-3b
  Scenario: An unknown tool in the profile invalidates it
    Given the profile sets "permissions.disallowed_tools" to `["clik"]`
    When the model calls "list_tabs"
    Then the call is refused with "profile_invalid"

  @MODE-4a
  Scenario Outline: A step of run_steps is judged under its own name
    Given the server is started with `<flags>`
    And the operator will refuse
    And the model has opened "https://account.example.invalid/profile"
    When the model runs these steps:
      """
      [{"tool": "click", "mark": ${mark:Save}}]
      """
    Then the call is refused with "<code>"

    Examples:
      | flags                                               | code                |
      | --disallowed-tools click                            | tool_denied         |
      | --permission-mode default --allowed-tools run_steps | confirmation_denied |

  @MODE-5
  Scenario: When nobody can be asked, what would ask is refused and the rest runs
    Given the server is started with `--non-interactive --permission-mode acceptEdits`
    And the model has opened "https://account.example.invalid/profile"
    When the model fills "City" with "Lyon"
    And the model clicks "Save"
    Then the call is refused with "confirmation_unavailable"
    And the operator was asked 0 times

  @MODE-8a
  Scenario: No pack is published unless asked for
    When the client lists the tools
    Then the list of tools has:
      | upload_file      | (absent) |
      | console_messages | (absent) |
      | network_requests | (absent) |
