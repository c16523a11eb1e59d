@more-tools
Feature: The browser's own windows do not stop the work

  Background:
    Given the profile allows "https://account.example.invalid"

  @BRO-30 @BRO-31
  Scenario: Printing and permissions are declined, and the browser ignores a shortcut that the page leaves alone
    Given the browser is restarted with a window
    And the model has opened this page at "https://account.example.invalid/invoice":
      """
      <button onclick="print(); this.after('Back from printing')">Print</button>
      <button onclick="navigator.geolocation.getCurrentPosition(alert, (e) => this.after('No place: ' + e.code))">Near me</button>
      <button onclick="Notification.requestPermission().then((answer) => this.after('Alerts ' + answer))">Alerts</button>
      <button onclick="fetch('/next', {method: 'POST'})">Next</button>
      """
    When the model clicks "Print"
    Then the result has "server.notices" = `(present)`
    And the page content shows "Back from printing"
    When the model clicks "Near me"
    Then the result has "server.notices" = `(present)`
    And the page content shows "No place: 1"
    When the model clicks "Alerts"
    Then the page content shows "Alerts denied"
    When the model presses "Control+p"
    And the model presses "Control+s"
    And the model presses "Control+h"
    And the model presses "F1"
    And the model clicks "Next"
    Then the site received "POST /next"
    And the browser holds 1 tab of the server's

  @BRO-32 @BRO-33
  Scenario: HTTP authentication takes the credential of exactly that origin, once
    Given the browser is restarted with a window
    And the profile allows "https://shop.example.invalid"
    And the encrypted directory is "open"
    And the credential "account" is:
      """
      {"allowed_origins": ["https://account.example.invalid"], "username": "ada", "password": "hush-canary-basic"}
      """
    When the model opens "https://shop.example.invalid/?_user=ada"
    Then the page content shows "Sign in first."
    And the result shows "hand_over"
    When the model navigates to "https://account.example.invalid/profile?_user=grace"
    Then the page content does not show "Display name"
    And the result has "server.notices" = `(present)`
    When the model navigates to "https://account.example.invalid/profile?_user=ada"
    Then the page content shows "Display name"
    And the journal shows "http_authentication"

  @BRO-32
  Scenario: In plan, HTTP authentication gets no credential
    Given the profile sets "permissions.mode" to `"plan"`
    And the encrypted directory is "open"
    And the credential "account" is:
      """
      {"allowed_origins": ["https://account.example.invalid"], "username": "lin", "password": "hush-canary-basic"}
      """
    When the model opens "https://account.example.invalid/profile?_user=lin"
    Then the page content shows "Sign in first."
    And the result shows "mode_refused"

  @BRO-34
  Scenario: A first tree waits for the application to draw itself
    Given the page "https://account.example.invalid/app" is:
      """
      <div id="root">Loading…</div>
      <script>onload = () => setTimeout(() => { root.innerHTML = '<button>New note</button>'; }, 1500)</script>
      """
    When the model opens "https://account.example.invalid/app"
    Then the page content shows "New note"

  @BRO-35
  Scenario: A link that is opened in a new tab is a popup, and a form stays under the guard
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/list":
      """
      <a href="/profile" onclick="event.stopPropagation()">More</a>
      <a href="/profile" onauxclick="event.stopImmediatePropagation()">Details</a>
      <form method="post" action="/next" onsubmit="this.action = '/items/8/delete'"><input aria-label="Note"></form>
      <form method="post" action="/next" onsubmit="this.action = '/items/7/delete'">
        <button onclick="event.stopImmediatePropagation()">Next</button>
      </form>
      """
    When the model calls "click" on "More" with `"button": "middle"`
    Then the result has "server.popups.0.origin" = `https://account.example.invalid`
    When the model calls "click" on "Details" with `"button": "middle"`
    Then the result has "server.popups.0.origin" = `https://account.example.invalid`
    When the model calls "click" on "More" with `"modifiers": ["Control"]`
    Then the result has "server.popups.0.origin" = `https://account.example.invalid`
    When the model calls "click" on "Next" with `"modifiers": ["Control"]`
    Then the call is refused with "confirmation_denied"
    When the model presses "Shift+Enter" on "Note"
    Then the call is refused with "confirmation_denied"
    And no site changed

  @BRO-36
  Scenario: A chord that a dialog cuts short presses nothing afterwards
    Given the model has opened this page at "https://account.example.invalid/chord":
      """
      <button id="first" onclick="this.after('Pressed')">Open</button>
      <script>
        first.onkeydown = (e) => { if (e.key === 'Shift') alert('Wait'); };
        onkeyup = (e) => e.key === 'Shift' && document.body.append('Released');
      </script>
      """
    When the model presses "Shift+Enter" on "Open"
    And the model dismisses the dialog
    And the model waits for the text "Released"
    Then the browser does not show "Pressed"

  @BRO-36
  Scenario: A chord that is cancelled halfway presses nothing afterwards
    Given the model has opened this page at "https://account.example.invalid/chord":
      """
      <button id="first">Open</button> <button id="other" onclick="this.after('Pressed')">Other</button>
      <script>
        first.onkeydown = () => {
          const request = new XMLHttpRequest();
          request.open('GET', '/busy', false);
          request.send();
          for (const end = Date.now() + 1500; Date.now() < end; );
          other.focus();
        };
        onkeyup = (e) => e.key === 'Shift' && document.body.append('Released');
      </script>
      """
    And the model starts "press_key" with `"tab_id": ${tab}, "mark": ${mark:Open}, "snapshot_id": ${snapshot}, "key": "Shift+Enter"`
    And the browser has requested "https://account.example.invalid/busy"
    When the model cancels the waiting call
    Then the browser shows "Released"
    And the browser does not show "Pressed"
