@core
Feature: On some sites, each change waits for the operator

  Background:
    Given the profile allows "https://account.example.invalid"
    And the profile confirms each change on "https://account.example.invalid"

  @smoke @ASK-1a
  Scenario: A refused click never reaches the site
    Given the operator will refuse
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "confirmation_denied"
    And the operator was asked 1 time
    And no site changed

  @smoke @ASK-1a
  Scenario: An approved click reaches the site once
    Given the operator will approve
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the result has "server.gate.confirmation" = `granted`
    And the operator was asked 1 time
    And the site received "POST /profile"

  @ASK-1a @ASK-1b
  Scenario: Accepting a dialog asks again, and dismissing it does not
    Given the operator will approve, then refuse
    And the model clicks "Archive" on "https://account.example.invalid/profile"
    When the model accepts the dialog
    Then the call is refused with "confirmation_denied"
    When the model dismisses the dialog
    Then the operator was asked 2 times
    And no site changed

  @ASK-1a
  Scenario: An exact entry under a confirming wildcard still asks
    Given the profile sets "confirm_each_change" to `["https://*.example.invalid"]`
    And the operator will refuse
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "confirmation_denied"

  @ASK-1a
  Scenario: Another site asks nothing
    Given the profile allows "https://shop.example.invalid"
    When the model clicks "Add Blue kettle to cart" on "https://shop.example.invalid/"
    Then the site received "POST /cart/add"
    And the operator was asked 0 times
