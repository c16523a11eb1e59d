Feature: Surviving what a desktop does

  Background:
    Given the profile allows "https://account.example.invalid"

  @extras @BRO-5a
  Scenario: With no browser running, the server starts one that outlives it
    Given the browser is killed
    And the profile sets "browser.headless" to `true`
    When the model opens "https://account.example.invalid/"
    Then the page content shows "Welcome back"
    When the client closes the server's input
    Then the browser shows "Welcome back"

  @extras @BRO-5b
  Scenario: Told not to start one, it says that none is there
    Given the debugging port is one where nothing listens
    And the profile sets "browser.auto_start" to `false`
    When the model opens "https://account.example.invalid/"
    Then the call is refused with "browser_unreachable"
    And the status has:
      | browser.attached | false |

  @resilience @BRO-6a @BRO-6b
  Scenario: The browser dies in the middle of a click and returns, and nothing is done twice
    Given the profile sets "browser.auto_start" to `false`
    And the model has opened this page at "https://account.example.invalid/slow":
      """
      <form method="post" action="/notes?_delay=30000"><button>Keep</button></form>
      """
    And the model starts "click" with `"tab_id": ${tab}, "mark": ${mark:Keep}, "snapshot_id": ${snapshot}`
    And the site received "POST /notes"
    When the browser is killed
    # A race: the click was made, and the server may see its tab go before it sees the browser go.
    Then the call ends with "ok, browser_unreachable"
    When the model opens "https://account.example.invalid/"
    Then the call is refused with "browser_unreachable"
    When the browser is started again
    And the model opens "https://account.example.invalid/"
    Then the page content shows "Welcome back"

  @resilience @BRO-6a
  Scenario: The server's helper processes are killed, and work goes on
    Given the model has opened "https://account.example.invalid/profile"
    And the model presses "PageDown"
    When the server's child processes are killed
    And the model calls "list_tabs"
    # A race: the call may come before or after the server has noticed the loss.
    Then the call ends with "ok, browser_unreachable"
    When the model has opened "https://account.example.invalid/profile"
    And the model presses "Enter" on "City"
    Then the site received "POST /profile"

  @resilience @BRO-6a
  Scenario: A crashed tab costs an error, and can be closed
    Given the model has opened "https://account.example.invalid/"
    When the server's tab is "crashed"
    And the model observes the page
    Then the call is refused with "browser_unreachable"
    When the model calls "close_tab" on the tab
    And the model opens "https://account.example.invalid/"
    Then the page content shows "Welcome back"

  @resilience @BRO-6a
  Scenario: The operator closes the model's tab during a wait
    Given the model has opened "https://account.example.invalid/"
    And the model starts "wait" with `"tab_id": ${tab}, "for": "text", "value": "Never", "timeout_s": 60`
    When the server's tab is "closed"
    Then the call is refused with "tab_not_owned"

  @resilience @BRO-6a @BRO-6b
  Scenario Outline: A server killed at any point of a click leaves whole files and no second click
    Given the model has opened "https://account.example.invalid/profile"
    And the model starts "click" with `"tab_id": ${tab}, "mark": ${mark:Save}, "snapshot_id": ${snapshot}`
    # Time is the subject: the kill falls at different moments of the click.
    When <delay> ms pass
    And the server is killed
    And the server's tab is "closed"
    Then the server has no process
    When the model opens "https://account.example.invalid/"
    Then the page content shows "Welcome back"
    # A race: the form may have left before the kill.
    And the site received "POST /profile" at most once

    Examples:
      | delay |
      | 0     |
      | 15    |
      | 60    |

  @resilience @BRO-7
  Scenario: A page in an endless loop costs one error, not the server
    Given the profile allows "https://shop.example.invalid"
    And the model has opened "https://shop.example.invalid/"
    And the server's tab is "stuck in a loop"
    When the model observes the page
    Then the call is refused with "browser_unreachable"
    When the model calls "close_tab" on the tab
    And the model opens "https://account.example.invalid/"
    Then the page content shows "Welcome back"

  @resilience @BRO-7
  Scenario: A page of a million nodes gives a bounded answer
    Given the model has opened "https://account.example.invalid/"
    And the page runs `const d = document.createElement('div'); d.style.contentVisibility = 'hidden'; d.innerHTML = '<i>x</i>'.repeat(500000); document.body.append(d)`
    When the model searches the page for "Welcome"
    # A race: on a slow machine the reading meets the server's limit for a page that hangs.
    Then the call ends with "ok, browser_unreachable"
    When the model calls "close_tab" on the tab
    Then the call succeeds

  @resilience @LIM-4e
  Scenario: A page nested too deep is cut, and the rest is read
    Given the model has opened this page at "https://account.example.invalid/deep":
      """
      <p>Near the top</p><div id="d"></div>
      <script>let n = d; for (let i = 0; i < 900; i++) n = n.appendChild(document.createElement('div')); n.textContent = 'Far down';</script>
      """
    When the model observes the page
    Then the page content shows "Near the top"
    And the page content does not show "Far down"
    And the result has "server.notices" = `(present)`

  @resilience @LIM-4d
  Scenario: Of a page's frames, a hundred are read
    Given the model has opened this page at "https://account.example.invalid/frames":
      """
      ${repeat:110:<iframe srcdoc="Tile" width="60" height="40"></iframe>}<iframe srcdoc="Last tile" width="90" height="40"></iframe>
      """
    When the model follows the cursor of "observe" to the end
    Then together those results show "Tile" 100 times
    And together those results show "Last tile" 0 times
    And the result has "server.notices" = `(present)`

  @resilience @LIM-4b
  Scenario: A text argument takes 100,000 characters and no more
    Given the model has opened this page at "https://account.example.invalid/essay":
      """
      <textarea id="f" aria-label="Essay"></textarea>
      """
    When the model fills "Essay" with "${repeat:20000:word }x"
    Then the call is refused with "invalid_arguments"
    When the model fills "Essay" with "${repeat:20000:word }"
    Then in the page, `f.value.length` is "100000"

  @resilience @LIM-4c
  Scenario: No 65th tab opens
    Given the profile sets "limits.max_pages_per_session" to `100`
    When the model calls "open_tab" 65 times in a row
    Then 64 of those calls end with "ok"
    And 1 of those calls ends with "limit_reached"
