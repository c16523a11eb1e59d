@console
Feature: The intent command
  The operator says what they want from outside MCP, by hand or from a client's prompt hook.

  Background:
    Given the profile allows "https://account.example.invalid"
    And the model has opened "https://account.example.invalid/close"
    And the operator will refuse

  @CONSOLE-5a @CONSOLE-5b
  Scenario Outline: An intent given <way> is shown in the question, and does not spare it
    When the operator runs `<command>` with the input "<input>"
    And the model clicks "Delete account"
    Then the call is refused with "confirmation_denied"
    And the window shows "Close my account"
    And the journal shows "Close my account"
    And no site changed

    Examples:
      | way              | command                   | input                                                                      |
      | as an argument   | intent 'Close my account' |                                                                            |
      | on the input     | intent                    | Close my account                                                           |
      | by a prompt hook | intent                    | {\"hook_event_name\":\"UserPromptSubmit\",\"prompt\":\"Close my account\"} |

  @CONSOLE-5a
  Scenario: What another kind of hook sends is no intent
    When the operator runs `intent` with the input "{\"hook_event_name\":\"Stop\",\"prompt\":\"Close my account\"}"
    Then the command fails
    When the model clicks "Delete account"
    Then the call is refused with "confirmation_denied"
    And the window does not show "Close my account"

  @CONSOLE-7 @CONSOLE-5b
  Scenario: A prompt that the model scheduled for itself is no intent
    When the operator runs `intent` with the input "{\"hook_event_name\":\"UserPromptSubmit\",\"source\":\"loop_wakeup\",\"prompt\":\"Close my account\"}"
    And the operator runs `intent` with the input "{\"hook_event_name\":\"UserPromptSubmit\",\"source\":\"user\",\"prompt\":\"Tidy my profile\"}"
    And the model clicks "Delete account"
    Then the call is refused with "confirmation_denied"
    And the window shows "Tidy my profile"
    And the window does not show "Close my account"
