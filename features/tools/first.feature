@core
Feature: First

  Scenario: A refused click never reaches the site
    Given the profile allows "https://account.example.invalid" and confirms each change there
    And the operator will refuse
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "confirmation_denied"
    And the operator was asked once
    And no site changed
