@locks
Feature: No other way out, and no other time

  Background:
    Given the profile allows "https://account.example.invalid"

  @LOCK-72
  Scenario Outline: An address that commits is held however a gesture asks for it
    Given the operator will refuse
    And the page "https://account.example.invalid/landing" is:
      """
      <meta http-equiv="refresh" content="0; url=/item?action=delete&nonce=2">
      """
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <script>const address = '/item?action=delete&nonce=2'</script>
      <button onclick="<ask>">Continue</button>
      """
    When the model clicks "Continue"
    Then the model is told of the refusal
    And the operator was asked 1 time
    And the window closes
    And no site changed

    Examples:
      | ask                                                 |
      | fetch(address)                                      |
      | new Image().src = address                           |
      | location = '/on?_to=' + encodeURIComponent(address) |
      | location = '/landing'                               |

  @LOCK-2d
  Scenario: An address that the operator agrees to open is asked about once
    Given the operator will approve
    When the model opens "https://account.example.invalid/profile?action=delete&nonce=2"
    Then the page content shows "Your request was received"
    And the site received "GET /profile"
    And the operator was asked 1 time

  @LOCK-73
  Scenario Outline: A long body is judged to its end, or asked about
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="fetch('/step', {method: 'POST', headers: {'Content-Type': 'application/<type>'},
        body: <encode>({note: 'a '.repeat(<bytes> / 2), action: 'delete'})})">Continue</button>
      """
    When the model clicks "Continue"
    Then the model is told of the refusal
    And the operator was asked 1 time
    And the window closes
    And no site changed

    Examples:
      | bytes    | type                  | encode              |
      | 1200000  | json                  | JSON.stringify      |
      | 10000000 | x-www-form-urlencoded | new URLSearchParams |

  @LOCK-4b
  Scenario: A request that a page sends by itself arrives whole, once, after a yes
    Given the operator will approve
    When the model has opened this page at "https://account.example.invalid/page":
      """
      <body><script>const pay = () => fetch('https://partner.invalid/charges', {method: 'PUT', credentials: 'include',
        body: 'amount=5&currency=EUR'}).then((answer) => document.body.append('Paid ' + answer.ok))</script>
      """
    And the page runs `pay(); 0`
    Then the browser shows "Paid true"
    And the site received "PUT /charges" with "amount=5"
    And the operator was asked 1 time

  @LOCK-3e
  Scenario: The page gets the site's answer to an approved request, as if it had never waited
    Given the operator will approve
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="fetch('/files/7', {method: 'DELETE'})
        .then((answer) => document.body.append(answer.url + ' ' + answer.ok + ' ' + answer.redirected))">Continue</button>
      <form method="post" action="/charges?_status=303&_to=/profile"><button>Next</button></form>
      """
    When the model clicks "Continue"
    Then the browser shows "https://account.example.invalid/files/7 true false"
    When the model clicks "Next"
    Then the page content shows "Display name"
    And the site received "DELETE /files/7"
    And the site received "POST /charges"

  @LOCK-74
  Scenario: A popup that a left tab opens is guarded too
    Given the page "https://account.example.invalid/popup" is:
      """
      <script>fetch('/files/7', {method: 'DELETE'}).finally(() => opener.document.body.append('Tried'))</script>
      """
    And the model has opened "https://account.example.invalid/profile"
    When the client closes the server's input
    And the server's tab is "opening a popup"
    Then the browser shows "Tried"
    And no site changed

  @LOCK-76
  Scenario: A tab that retries a refused payment is closed when the client quits, and the others stay
    Given the operator will refuse
    And the model has opened "https://account.example.invalid/profile"
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <script>const pay = () => fetch('/charges', {method: 'POST', keepalive: true}).catch(() => setTimeout(pay, 20))</script>
      <button onclick="pay(); onpagehide = pay">Continue</button>
      """
    And the model clicks "Continue"
    And the call is refused with "confirmation_denied"
    When the client closes the server's input
    Then the browser holds 1 tab of the server's
    And the browser shows "Profile"
    And no site changed

  @LOCK-74 @LOCK-75
  Scenario: A tab that is left stays guarded until a person uses it
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <body><script>
        const remove = () => fetch('/files/7', {method: 'DELETE'}).catch(() => document.body.append('Stopped'));
        onkeydown = remove;
      </script>
      """
    When the server is killed
    And the page runs `remove().then(() => fetch('/notes', {method: 'POST', body: 'draft'}))`
    Then the browser shows "Stopped"
    And the site received "POST /notes"
    And the site received "DELETE /files/7" 0 times
    When the server's tab is "used by a person"
    Then the site received "DELETE /files/7"
    And the server has no process

  @LOCK-76
  Scenario: A tab that is left is closed when it tries a stopped request again
    Given the model has opened "https://account.example.invalid/profile"
    When the client closes the server's input
    And the page runs `setInterval(() => fetch('/charges', {method: 'POST'}), 50)`
    Then the browser holds 0 tabs of the server's
    And no site changed

  @LOCK-77
  Scenario: The guard comes back by itself when its helper is killed
    Given the operator will refuse
    And the page "https://account.example.invalid/worker.js" is:
      """
      const probe = () => fetch('https://signal.example.invalid/charges', {method: 'POST', mode: 'no-cors'}).catch(() => {});
      let probing;
      onmessage = ({data}) => {
        clearInterval(probing);
        if (data == 'probe') probing = setInterval(probe, 100);
        else fetch('/files/7', {method: 'DELETE'}).catch(() => postMessage('Stopped'));
      };
      """
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <body><script>const worker = new Worker('/worker.js'); worker.onmessage = ({data}) => document.body.append(data)</script>
      """
    When the server's child processes are killed
    And the page runs `worker.postMessage('probe')`
    Then the operator was asked 1 time
    When the page runs `worker.postMessage('delete')`
    Then the browser shows "Stopped"
    And the operator was asked 2 times
    And no site changed

  @LOCK-78
  Scenario: Past the limit of what can wait, requests fail at once
    Given the operator will leave the window open
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <body><script>const pay = () => fetch('/charges', {method: 'POST', body: 'a'.repeat(4e6)})
        .catch(() => document.body.append('Stopped'))</script>
      """
    When the page runs `for (let i = 0; i < 5; i++) pay()`
    Then the browser shows "Stopped"
    And a window is open
    When the operator refuses
    Then the model is told of the refusal
    And no site changed
