Feature: A held request stays held when what sent it goes away

  Background:
    Given the profile allows "https://account.example.invalid, https://partner.invalid"
    And the operator will leave the window open

  @locks @LOCK-10a @LOCK-10b
  Scenario Outline: The tab or the server's helpers end during a hold
    Given the model has opened "https://account.example.invalid/profile"
    And the page runs `<request>; 0`
    And a window is open
    When <end>
    Then the window closes
    And a later request has reached the site
    And no site changed

    Examples:
      | request                                              | end                                     |
      | fetch('/charges', {method: 'POST'})                  | the server's tab is "closed"            |
      | fetch('/charges', {method: 'POST', keepalive: true}) | the server's tab is "closed"            |
      | navigator.sendBeacon('/charges?from=*')              | the server's tab is "closed"            |
      | fetch('/charges', {method: 'POST'})                  | the server's child processes are killed |

  @locks @LOCK-10a
  Scenario: A frame is removed while its request is held
    Given the page "https://partner.invalid/page" is:
      """
      <script>onmessage = () => fetch('/charges', {method: 'POST', keepalive: true})</script>
      """
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <iframe src="https://partner.invalid/page"></iframe>
      """
    And the page runs `frames[0].postMessage('go', '*')`
    And a window is open
    When the page runs `document.querySelector('iframe').remove()`
    And a later request has reached the site
    Then no site changed

  @locks @LOCK-10a
  Scenario: A popup sends a beacon and closes itself
    Given the page "https://account.example.invalid/popup" is:
      """
      <script>onmessage = () => { navigator.sendBeacon('/charges'); close() }</script>
      """
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="window.popup = window.open('/popup')">Next</button>
      <button onclick="popup.postMessage('go', '*')">Finish</button>
      """
    And the model clicks "Next"
    When the model clicks "Finish"
    # A race: the popup may close before or after the click has settled.
    Then the call ends with "ok, confirmation_expired"
    And a later request has reached the site
    And no site changed

  @locks @LOCK-10a
  Scenario Outline: The operator closes a page that was only read, and it sends a beacon
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <script>const leave = () => navigator.sendBeacon('/charges'); <listen></script>
      """
    When the server's tab is "closed"
    Then the browser holds 0 tabs of the server's
    And the model opens "https://account.example.invalid/"
    And no site changed

    Examples:
      | listen                              |
      | addEventListener('pagehide', leave) |
      | document.onvisibilitychange = leave |

  @locks @LOCK-10b
  Scenario: A suspended server neither holds up the operator's popup nor lets its request go
    Given the operator has a tab on "https://partner.invalid/"
    And the model has opened "https://account.example.invalid/profile"
    And the page runs `fetch('/charges', {method: 'POST'}); 0`
    And a window is open
    When the server is suspended
    And the operator's tab runs `window.open('/mine'); 0`
    And the browser has requested "https://partner.invalid/mine"
    And the server is resumed
    Then the window closes
    And no site changed
