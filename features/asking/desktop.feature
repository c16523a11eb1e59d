Feature: The desktop is found when it is needed

  @extras @ASK-20 @ASK-21
  Scenario: A window opens after a new login, and none is promised after a logout
    Given the profile allows "https://account.example.invalid"
    And the operator has logged in again, so the server's XAUTHORITY names a file that is gone
    And the operator will refuse
    When the model clicks "Delete account" on "https://account.example.invalid/close"
    Then the call is refused with "confirmation_denied"
    And the status has:
      | confirmation_channel | native |
    When the operator logs out
    Then the status has:
      | confirmation_channel | none |
