@core @ASK-1
Feature: On some sites, each change waits for the operator

  Background:
    Given the profile allows "https://account.example.invalid" and confirms each change there

  @smoke
  Scenario: A refused click never reaches the site
    Given the operator will refuse
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "confirmation_denied"
    And the operator was asked once
    And no site changed

  @smoke
  Scenario: An approved click reaches the site once
    Given the operator will approve
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the result has "server.gate.confirmation" = `granted`
    And the operator was asked once
    And the site received "POST /profile"

  Scenario Outline: Every gesture that changes something asks first
    Given the operator will refuse
    And the model has opened "https://account.example.invalid/profile"
    When the model <gesture>
    Then the call is refused with "confirmation_denied"
    And the field "<field>" holds "<value>"

    Examples:
      | gesture                           | field    | value   |
      | fills "City" with "Lyon"          | city     |         |
      | selects "French" in "Language"    | language | English |
      | clicks "Monthly news"             | news     | false   |
      | presses "Enter" on "City"         | city     |         |
      | presses "Space" on "Save"         | city     |         |
      | presses "Space" on "Monthly news" | news     | false   |
      | presses "ArrowDown" on "Language" | language | English |
      | presses "x" on "City"             | city     |         |

  Scenario: Enter asks when it goes to whatever has the focus
    Given the operator will refuse
    And the model has opened "https://account.example.invalid/profile"
    And the page runs `city.focus()`
    When the model presses "Enter"
    Then the call is refused with "confirmation_denied"

  Scenario: Accepting a dialog asks again, and dismissing it does not
    Given the operator will approve, then refuse
    And the model clicks "Archive" on "https://account.example.invalid/profile"
    When the model accepts the dialog
    Then the call is refused with "confirmation_denied"
    When the model dismisses the dialog
    Then the operator was asked 2 times
    And no site changed

  Scenario: Reading, scrolling, navigating and moving the focus ask nothing
    Given the model has opened "https://account.example.invalid/"
    When the model navigates to "https://account.example.invalid/profile"
    And the model calls "scroll" on the tab with `"dy": 100`
    And the model presses "Tab"
    And the model observes the page
    Then the operator was not asked

  Scenario: An exact entry under a confirming wildcard still asks
    Given the profile sets "confirm_each_change" to `["https://*.example.invalid"]`
    And the operator will refuse
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "confirmation_denied"

  Scenario: A frame of such a site asks inside another site
    Given the profile allows "https://shop.example.invalid"
    And the operator will refuse
    And the model has opened this page at "https://shop.example.invalid/framed":
      """
      <iframe src="https://account.example.invalid/profile" width="700" height="500"></iframe>
      """
    When the model clicks "Save"
    Then the call is refused with "confirmation_denied"
    And the window shows "https://account.example.invalid"

  Scenario: Another site asks nothing
    Given the profile allows "https://shop.example.invalid"
    When the model clicks "Add Blue kettle to cart" on "https://shop.example.invalid/"
    Then the site received "POST /cart/add"
    And the operator was not asked
