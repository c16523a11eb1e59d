@locks
Feature: A change that cannot be read asks

  Background:
    Given the profile allows "https://account.example.invalid"
    And the page "https://account.example.invalid/page" is:
      """
      <html lang="sw">
      <button onclick="fetch('/x7', {method: 'POST'})">Futa kabisa</button>
      <button onclick="fetch('/files/7', {method: 'DELETE'})">Next</button>
      """

  @YES-8 @YES-9
  Scenario: The operator can waive it for a site, which lifts no lock
    Given the operator will admit it for this run, then refuse
    When the model clicks "Futa kabisa" on "https://account.example.invalid/page"
    Then the result has "server.gate.red_list" = `false`
    When the model clicks "Futa kabisa"
    Then the site received "POST /x7" 2 times
    And the operator was asked 1 time
    When the model clicks "Next"
    Then the call is refused with "confirmation_denied"
    And the window's command line does not show "--extra-button="

  @YES-8
  Scenario: With nobody to ask it is refused
    Given the server is started with `--non-interactive`
    When the model clicks "Futa kabisa" on "https://account.example.invalid/page"
    Then the call is refused with "confirmation_unavailable"
    And no site changed

  @console @YES-9
  Scenario: It is waived from the console
    Given the operator has opened the console
    And the model has opened "https://account.example.invalid/page"
    When the model starts "click" with `"tab_id": ${tab}, "snapshot_id": ${snapshot}, "mark": ${mark:Futa kabisa}`
    And the console shows "[s]"
    And the operator presses "s" in the console
    And the waiting call returns
    And the model clicks "Futa kabisa"
    Then the site received "POST /x7" 2 times

  @elicitation @YES-9
  Scenario: It is waived in the client
    Given the profile sets "declarations.client_does_not_auto_confirm" to `true`
    And the variable DISPLAY is not set
    And the client offers elicitation, where the person will "approve"
    When the model clicks "Futa kabisa" on "https://account.example.invalid/page"
    And the model clicks "Futa kabisa"
    Then the site received "POST /x7" 2 times
    And the client was asked 1 time
