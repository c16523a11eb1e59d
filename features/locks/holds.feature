Feature: A held request stays held, whatever ends

  Background:
    Given the profile allows "https://neutral.example.invalid, https://account.example.invalid"

  @locks @LOCK-10b
  Scenario Outline: The server ends during a hold
    Given the operator will leave the window open
    And the model clicks "Continue" on "https://neutral.example.invalid/<route>"
    And a window is open
    When <end>
    And a later request has reached the site
    Then no site changed
    And the browser holds 1 tab of the server's

    Examples:
      | route         | end                                  |
      | fetch         | the server is killed                 |
      | beacon        | the server is killed                 |
      | scripted-form | the server is killed                 |
      | worker        | the server is killed                 |
      | fetch         | the client closes the server's input |
      | keepalive     | the client closes the server's input |

  @locks @LOCK-10a
  Scenario Outline: The tab is closed during a hold
    Given the operator will leave the window open
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <script>const send = () => fetch('/charges', {method: 'POST', keepalive: <outlives>})</script>
      """
    And the page runs `send()`
    And a window is open
    When the model calls "close_tab" on the tab
    Then the call succeeds
    And the browser holds 0 tabs of the server's
    And a later request has reached the site
    And no site changed

    Examples:
      | outlives |
      | false    |
      | true     |

  @locks @LOCK-10a
  Scenario: A request that a page sends as its tab closes is not let go
    Given the operator will refuse
    And the model has opened "https://neutral.example.invalid/leaving"
    When the model calls "close_tab" on the tab
    Then the call succeeds
    And the browser holds 0 tabs of the server's
    And a later request has reached the site
    And no site changed

  @locks @LOCK-4c
  Scenario: The next call tells of a request that was refused between calls
    Given the operator will leave the window open
    And the model has opened "https://account.example.invalid/profile"
    And the page runs `fetch('/charges', {method: 'POST'})`
    When the operator refuses
    Then the model is told of the refusal
    And no site changed

  @locks @LOCK-11a
  Scenario: A locked request from a page that is not admitted is dropped unasked
    Given the page "https://unlisted.example.invalid/page" is:
      """
      <body><script>fetch('/charges', {method: 'POST'}).catch(() => document.body.append('Dropped'))</script>
      """
    When the model opens "https://unlisted.example.invalid/page"
    Then the browser shows "Dropped"
    And the operator was asked 0 times
    And no site changed

  @locks @LOCK-11a
  Scenario: A locked request from a frame that is not admitted is dropped unasked
    Given the page "https://partner.invalid/page" is:
      """
      <script>fetch('/charges', {method: 'POST'}).catch(() => parent.postMessage('Dropped', '*'))</script>
      """
    When the model has opened this page at "https://account.example.invalid/page":
      """
      <script>onmessage = (event) => document.body.append(event.data)</script>
      <iframe src="https://partner.invalid/page"></iframe>
      """
    Then the browser shows "Dropped"
    And the operator was asked 0 times
    And no site changed
