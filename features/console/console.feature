@console
Feature: The operator's console
  A terminal shows what the model does, and takes the operator's answers.

  Background:
    Given the profile allows "https://account.example.invalid"

  @CONSOLE-1a @CONSOLE-1b
  Scenario: Operations appear as they happen, each with a receipt
    Given the operator has opened the console
    When the model calls "open_tab" with `"url": "https://account.example.invalid/profile", "intent": "Check the city"`
    And the result's "server.operation_id" is kept as operation
    Then the console shows "Check the city"
    When the operator presses "Enter" in the console
    Then the console shows "${operation}"

  @CONSOLE-2a @CONSOLE-2b
  Scenario: A deletion is approved in the console, on a machine with no desktop
    Given the variable DISPLAY is not set
    And the operator has opened the console
    And the model has opened "https://account.example.invalid/close"
    When the model starts "click" with `"tab_id": ${tab}, "snapshot_id": ${snapshot}, "mark": ${mark:Delete account}`
    Then the console shows "Delete account"
    And the console shows "[y]"
    And no site changed
    When the operator presses "y" in the console
    And the waiting call returns
    Then the call succeeds
    And the site received "POST /account/delete"

  @CONSOLE-2a @CONSOLE-2b @CONSOLE-3a
  Scenario Outline: <way> refuses the open question, and no window takes its place
    Given the operator has opened the console
    And the model has opened "https://account.example.invalid/close"
    When the model starts "click" with `"tab_id": ${tab}, "snapshot_id": ${snapshot}, "mark": ${mark:Delete account}`
    And the console shows "[n]"
    And the operator presses "<key>" in the console
    And the waiting call returns
    Then the call is refused with "confirmation_denied"
    And the operator was asked 0 times
    And no site changed

    Examples:
      | way             | key   |
      | The key n       | n     |
      | A bare Enter    | Enter |
      | Quitting Ctrl+C | C-c   |

  @CONSOLE-3b
  Scenario: A cancelled call takes its question off the screen
    Given the operator has opened the console
    And the model has opened "https://account.example.invalid/close"
    When the model starts "click" with `"tab_id": ${tab}, "snapshot_id": ${snapshot}, "mark": ${mark:Delete account}`
    And the console shows "[y]"
    And the model cancels the waiting call
    Then the console does not show "[y]"
    When the operator presses "y" in the console
    Then no site changed

  @CONSOLE-2a @CONSOLE-2b
  Scenario: A new site is admitted for this run from the console
    Given the policy is "discovery"
    And the operator has opened the console
    And the model has opened "https://shop.example.invalid/"
    When the model starts "observe" with `"tab_id": ${tab}`
    And the console shows "[s]"
    And the operator presses "s" in the console
    And the waiting call returns
    Then the page content shows "Kitchen goods"
    And the operator was asked 0 times

  @CONSOLE-2b
  Scenario: A tab that was handed over is given back with a key
    Given the operator has opened the console
    And the model has opened "https://account.example.invalid/profile"
    When the model calls "hand_over" on the tab with `"reason": "sign_in"`
    And the model observes the page
    Then the call is refused with "handed_over"
    When the console shows "[g]"
    And the operator presses "g" in the console
    And the model waits for the text "Display name"
    Then the call succeeds

  @CONSOLE-4b @CONSOLE-4c
  Scenario: The console's mode wins over the flag's
    Given the server is started with `--permission-mode auto`
    And the operator has opened the console
    When the operator enters "/permissions plan" in the console
    Then the journal has 1 line with:
      | event | mode_changed |
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "mode_refused"
    And no site changed

  @CONSOLE-4a @CONSOLE-4c
  Scenario: Shift+Tab moves to the next mode
    Given the server is started with `--permission-mode default`
    And the operator has opened the console
    And the console shows "default"
    When the operator presses "Shift+Tab" in the console
    Then the journal has 1 line with:
      | event | mode_changed |
    And the status has:
      | permission_mode | acceptEdits |

  @CONSOLE-5a
  Scenario: An intent typed in the console is journaled
    Given the operator has opened the console
    When the operator enters "/intent Update my city" in the console
    Then the journal has 1 line with:
      | event  | intent_stated  |
      | intent | Update my city |

  @CONSOLE-6
  Scenario: Neither a page nor the model can write to the terminal
    Given the operator has opened the console
    And the page "https://account.example.invalid/odd" is:
      """
      <form method="post" action="/account/delete"><button>Delete account&#27;]2;seized&#7;</button></form>
      """
    And the model calls "open_tab" with `"url": "https://account.example.invalid/odd", "intent": "Look\u001b]2;seized\u0007 here"`
    And the console shows "here"
    When the model starts "click" with `"tab_id": ${tab}, "snapshot_id": ${snapshot}, "mark": 1`
    And the console shows "[n]"
    Then the terminal's title does not show "seized"
    When the operator presses "n" in the console
    And the waiting call returns
    Then the call is refused with "confirmation_denied"
