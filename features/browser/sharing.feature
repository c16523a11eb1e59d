@core
Feature: The browser is the operator's, and is only lent

  Background:
    Given the profile allows "https://account.example.invalid, https://notes.example.invalid"

  @BRO-1b @smoke
  Scenario: The operator's tabs and their popups are not listed, even on an allowed site
    Given the operator has a tab on "https://notes.example.invalid/"
    And the model has opened "https://account.example.invalid/"
    When the operator's tab runs `window.open('/?popup')`
    And the model calls "list_tabs"
    Then the result has "server.tabs.#" = `1`

  @BRO-1b
  Scenario: The operator's new tab is not taken for the tab that a page asked for
    Given the model has opened this page at "https://account.example.invalid/list":
      """
      <a id="link" href="https://notes.example.invalid/">More</a> <p id="said"></p>
      <script>
        // The browser blocks each of these tabs, since nobody clicked.
        setInterval(() => (said.textContent = link.dispatchEvent(new MouseEvent('click', {button: 1})) && 'Asked'), 200);
      </script>
      """
    And the browser shows "Asked"
    When the operator has a tab on "https://notes.example.invalid/"
    And the model calls "list_tabs"
    Then the result has "server.tabs.#" = `1`

  @BRO-1a
  Scenario: The model works in the operator's signed-in session
    Given the operator has a tab on "https://account.example.invalid/"
    And the operator's tab runs `document.cookie = 'who=operator'`
    When the model has opened this page at "https://account.example.invalid/who":
      """
      <script>document.write('Signed in as ' + document.cookie.split('=')[1])</script>
      """
    Then the page content shows "Signed in as operator"

  @BRO-1b
  Scenario: Two clients share the browser, and each sees only its own tabs
    Given the model has opened "https://account.example.invalid/profile"
    And client 2 takes its turn
    And the model has opened "https://account.example.invalid/application"
    When the model calls "list_tabs"
    Then the result has "server.tabs.#" = `1`
    When the model fills "First name" with "Second client"
    And client 1 takes its turn
    And the model clicks "Save"
    Then the site received "POST /profile"

  @BRO-2a
  Scenario Outline: A troubled tab of the operator's does not hinder the server
    Given the operator has a tab on "https://notes.example.invalid/"
    And the operator's tab is "<trouble>"
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the site received "POST /profile"

    Examples:
      | trouble          |
      | stuck in a loop  |
      | frozen           |
      | crashed          |
      | showing a dialog |

  @BRO-2b
  Scenario: A dialog in the operator's tab is left for the operator
    Given the model has opened "https://account.example.invalid/profile"
    And the operator has a tab on "https://notes.example.invalid/"
    And the operator's tab is "showing a dialog"
    When the model presses "Tab"
    And the model clicks "Show tips"
    Then the operator dismisses the dialog

  @BRO-2c
  Scenario: The operator's own requests are not held
    Given the model has opened "https://account.example.invalid/"
    And the operator has a tab on "https://account.example.invalid/close"
    When the operator's tab runs `document.forms[0].submit()`
    Then the site received "POST /account/delete"

  @BRO-2d
  Scenario: In the background everything works, and the operator's typing is not stolen
    Given the model has opened "https://account.example.invalid/profile"
    And the operator has a tab on "https://notes.example.invalid/"
    When the model fills "City" with "Lyon"
    And the model presses "x" on "City"
    And the model takes a picture
    Then the picture is at most 1600 pixels a side
    And the picture shows no magenta
    When the model clicks "Save"
    Then the site received "POST /profile" with "city=Lyonx"
    And in the operator's tab, `document.visibilityState + ' ' + document.forms[0].note.value.length` is "visible 0"

  @BRO-3b
  Scenario: A browser on another profile is not used
    Given the profile sets "browser.profile_dir" to `"${home}/another-profile"`
    When the model opens "https://account.example.invalid/"
    Then the call is refused with "browser_profile_mismatch"
    And the browser holds 0 tabs of the server's

  @BRO-3c
  Scenario: The everyday profile is never used
    Given the profile sets "browser.profile_dir" to `"${home}/.config/chromium"`
    When the model opens "https://account.example.invalid/"
    Then the call is refused with "profile_dir_is_default"

  @BRO-3a
  Scenario: A debugging port that listens beyond loopback is refused
    Given the debugging port is one that listens on every interface
    When the model opens "https://account.example.invalid/"
    Then the call is refused with "debug_endpoint_not_loopback"

  @BRO-4a
  Scenario Outline: When the client goes, nothing is left but the tabs
    Given the profile confirms each change on "https://account.example.invalid"
    And the operator will leave the window open
    And the model has opened "https://account.example.invalid/profile"
    And the model presses "Tab"
    And the model clicks "Save"
    When <end>
    Then the window closes
    And the browser holds 1 tab of the server's
    When the server's tab is "closed"
    Then the server has no process
    And the server has no socket
    And no site changed

    Examples:
      | end                                  |
      | the client closes the server's input |
      | the server is asked to terminate     |
