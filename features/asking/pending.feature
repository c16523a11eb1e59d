@extras
Feature: A question outlasts a client that will not wait

  Background:
    Given the profile allows "https://account.example.invalid"
    And the profile sets "limits.client_timeout_s" to `1`
    And the operator will leave the window open, then refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="fetch('/files/7', {method: 'DELETE'})">Delete</button>
      <button onclick="fetch('/files/8', {method: 'DELETE'})">Delete the other</button>
      <button onclick="fetch('/files/9', {method: 'DELETE'})">Continue</button>
      """

  @ASK-30
  Scenario: The repeated call takes the answer
    When the model clicks "Delete"
    Then the call is refused with "confirmation_pending"
    When the operator approves every open window
    And the window closes
    And the model clicks "Delete"
    Then the site received "DELETE /files/7"
    And the operator was asked 1 time

  @ASK-30
  Scenario: Another call does not
    When the model clicks "Delete"
    Then the call is refused with "confirmation_pending"
    When the operator approves every open window
    And the window closes
    And the model clicks "Delete the other"
    Then the call is refused with "confirmation_denied"
    And no site changed

  @ASK-31
  Scenario: A held request goes when the answer comes
    When the model clicks "Continue"
    Then the call is refused with "confirmation_pending"
    When the operator approves every open window
    Then the site received "DELETE /files/9"
    And the journal has 1 line with:
      | tool               | request |
      | gates.confirmation | granted |
