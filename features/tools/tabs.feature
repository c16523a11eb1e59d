@core
Feature: Tabs and navigation

  Background:
    Given the profile allows "https://account.example.invalid"

  @TOOL-3a @smoke
  Scenario: Opening an allowed page returns it, ready to act on
    When the model opens "https://account.example.invalid/profile"
    Then the result has:
      | server.tab_id      | (present)                       |
      | server.origin      | https://account.example.invalid |
      | server.loaded      | true                            |
      | server.snapshot_id | (present)                       |
      | page_content.tree  | *Display name*                  |
    And the status has:
      | browser.attached | true |

  @TOOL-3c @TOOL-3d
  Scenario: A closed tab is gone from the browser and from the list
    Given the model has opened "https://account.example.invalid/"
    When the model calls "close_tab" on the tab
    Then the browser holds 0 tabs of the server's
    When the model calls "list_tabs"
    Then the result has "server.tabs" = `[]`
    When the model observes the page
    Then the call is refused with "tab_not_owned"

  @TOOL-3c
  Scenario: A page that asks before it is left does not keep its tab open
    Given the model has opened this page at "https://account.example.invalid/draft":
      """
      <input aria-label="Draft"><script>onbeforeunload = event => event.preventDefault()</script>
      """
    And the model clicks "Draft"
    When the model calls "close_tab" on the tab
    Then the browser holds 0 tabs of the server's

  @TOOL-3b
  Scenario: A site that cannot be reached is a named failure
    When the model opens "https://nowhere.example.invalid/"
    Then the call is refused with "navigation_failed"

  @TOOL-3a
  Scenario: A page that the site does not have is read like any other
    When the model opens "https://account.example.invalid/missing"
    Then the page content shows "404"

  @TOOL-11c
  Scenario: A page that never finishes loading is returned as it stands
    When the model opens "https://account.example.invalid/endless"
    Then the result has "server.loaded" = `false`
    When the model observes the page
    Then the page content shows "More is on its way."

  @TOOL-13a @TOOL-13b
  Scenario Outline: A popup is named by the click that opens it, and becomes the model's tab
    Given the model has opened this page at "https://account.example.invalid/opener":
      """
      <markup>
      """
    When the model clicks "More"
    And the model turns to its tab on "https://account.example.invalid"
    Then the result has "server.popups.0.tab_id" = `${tab}`
    When the model waits for the text "Display name"
    And the model calls "list_tabs"
    Then the result has "server.tabs.1.adopted" = `true`

    Examples:
      | markup                                                                    |
      | <a href="/profile" target="_blank">More</a>                               |
      | <form action="/profile" target="_blank"><button>More</button></form>      |
      | <button onclick="window.open('/profile', 'w', 'width=600')">More</button> |
      | <button onclick="window.open('/profile', '', 'noopener')">More</button>   |

  @TOOL-13c @ORI-4a
  Scenario: A popup is judged by its own origin
    Given the model has opened this page at "https://account.example.invalid/opener":
      """
      <a href="https://unlisted.example.invalid/" target="_blank">More</a>
      """
    When the model clicks "More"
    And the model turns to its tab on "https://unlisted.example.invalid"
    And the model observes the page
    Then the call is refused with "origin_not_allowed"

  @TOOL-13a
  Scenario: A popup that closes itself after a click is no error
    Given the page "https://account.example.invalid/picker" is:
      """
      <button onclick="opener.document.body.append('Blue chosen'); window.close()">Blue</button>
      """
    And the model has opened this page at "https://account.example.invalid/opener":
      """
      <button onclick="window.open('/picker')">Choose</button>
      """
    When the model clicks "Choose"
    And the model turns to its tab on "https://account.example.invalid"
    And the model clicks "Blue"
    Then the call succeeds
    And the browser shows "Blue chosen"
