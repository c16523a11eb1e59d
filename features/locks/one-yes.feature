@locks
Feature: A yes stands for the act that was shown, once

  Background:
    Given the profile allows "https://account.example.invalid"

  @YES-1
  Scenario: A yes to a sum covers it in minor units, and no other sum
    Given the operator will approve, then refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="charge('/charges', 4290); charge('/orders', 99000)">Pay €42.90</button>
      <script>
        function charge(path, amount) {
          const request = new XMLHttpRequest();
          request.open('POST', path, false);
          request.setRequestHeader('Content-Type', 'application/json');
          request.send(JSON.stringify({amount, currency: 'eur'}));
        }
      </script>
      """
    When the model clicks "Pay €42.90"
    Then the call is refused with "confirmation_denied"
    And the site received "POST /charges"
    And the operator was asked 2 times
    And the result does not show "Nothing was done"

  @YES-2 @YES-3
  Scenario: A yes to one deletion does not cover the many that follow, and those make one question
    Given the operator will approve, then refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="deleteAll()">Delete</button>
      <script>
        function deleteAll() {
          const first = new XMLHttpRequest();
          first.open('DELETE', '/files/1', false);
          first.send();
          for (let id = 101; id <= 112; id++) fetch('/files/' + id, {method: 'DELETE'});
        }
      </script>
      """
    When the model clicks "Delete"
    Then the call is refused with "confirmation_denied"
    And the site received "DELETE /files/1"
    And the operator was asked 2 times
    And the window shows " 12 "

  @YES-3
  Scenario: One yes lets go all the deletions that its question counted
    Given the operator will approve
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="for (const id of [1, 2, 3]) fetch('/files/' + id, {method: 'DELETE'})">Continue</button>
      """
    When the model clicks "Continue"
    Then the site received "DELETE /files/1"
    And the site received "DELETE /files/2"
    And the site received "DELETE /files/3"
    And the operator was asked 1 time

  @YES-4
  Scenario: A yes carries to the page's own dialog, past the name that it asks for, and no further
    Given the operator will approve, then refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="sure.showModal()">Delete project</button>
      <dialog id="sure">Type its name. <input aria-label="Name">
        <button onclick="fetch('/projects/1', {method: 'DELETE'}); sure.close()">Delete for ever</button></dialog>
      """
    When the model clicks "Delete project"
    And the model fills "Name" with "Alpha"
    And the model clicks "Delete for ever"
    Then the site received "DELETE /projects/1"
    And the operator was asked 1 time
    When the model clicks "Delete project"
    Then the call is refused with "confirmation_denied"

  @YES-4
  Scenario: A yes carries to a confirmation page
    Given the operator will approve
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="location = '/close'">Delete</button>
      """
    When the model clicks "Delete"
    And the model clicks "Delete account"
    Then the site received "POST /account/delete"
    And the operator was asked 1 time

  @YES-4
  Scenario: A yes carries to a page that asks by sending the same form again
    Given the operator will approve
    And the page "https://account.example.invalid/sure" is:
      """
      <h1>Delete these?</h1>
      <form method="post" action="/rows"><input type="hidden" name="action" value="delete">
        <input type="hidden" name="pick" value="7"><button name="post" value="yes">Yes, I'm sure</button></form>
      """
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <form method="post" action="/rows?_to=/sure"><input type="hidden" name="action" value="delete">
        <label><input type="checkbox" name="pick" value="7" checked> Alpha</label><button>Go</button></form>
      """
    When the model clicks "Go"
    And the model clicks "Yes, I'm sure"
    Then the site received "POST /rows" 2 times
    And the operator was asked 1 time

  @YES-4
  Scenario: A yes carries through a request that only fetches the question, to the same things and no others
    Given the operator will approve, then refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="ask()">Delete</button>
      <form hidden method="post" action="/files/delete" onsubmit="post(this.action); return false">
        <p>Delete it?</p><input type="hidden" name="id" value="7"><button>Yes</button></form>
      <script>
        const form = document.forms[0];
        const post = (to) => fetch(to, {method: 'POST', body: new URLSearchParams(new FormData(form))});
        const ask = () => post('/files/delete/confirm').then(() => form.hidden = false);
      </script>
      """
    When the model clicks "Delete"
    And the model clicks "Yes"
    Then the site received "POST /files/delete/confirm"
    And the site received "POST /files/delete"
    And the operator was asked 1 time
    When the page runs `form.elements.id.value = 8`
    And the model clicks "Yes"
    Then the call is refused with "confirmation_denied"

  @YES-12
  Scenario: A yes to a statement that holds a password covers it, and no other password
    Given the operator will approve, then refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <textarea id="box" aria-label="SQL query"></textarea><button onclick="runBoth()">Run</button>
      <script>
        const run = (to, sql) => fetch(to, {method: 'POST', body: new URLSearchParams({sql})});
        const runBoth = () => run('/query', box.value).then(() => run('/other', box.value.replace('abc', 'xyz')));
      </script>
      """
    When the model fills "SQL query" with "ALTER USER ann IDENTIFIED BY 'abc'"
    And the model clicks "Run"
    Then the call is refused with "confirmation_denied"
    And the site received "POST /query"
    And the operator was asked 2 times
    And the window shows "/other"
    And the window does not show "xyz"

  @YES-2
  Scenario: A yes that seems unspent does not carry to the next row
    Given the operator will approve, then refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <p>Alpha <button onclick="this.parentNode.remove()">Delete Alpha</button>
      <p>Beta <button onclick="this.parentNode.remove()">Delete Beta</button>
      """
    When the model clicks "Delete Alpha"
    And the model clicks "Delete Beta"
    Then the call is refused with "confirmation_denied"

  @YES-5 @YES-6
  Scenario: Between calls, a request that a yes covers is journaled, and plan ends the yes
    Given the operator will approve
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button>Delete</button>
      <script>const send = (id) => fetch('/files/' + id, {method: 'DELETE'}).catch(() => {})</script>
      """
    When the model clicks "Delete"
    And the page runs `send(1)`
    Then the site received "DELETE /files/1"
    And the journal has 1 line with:
      | tool               | request |
      | result             | ok      |
      | gates.confirmation | granted |
    When the model clicks "Delete"
    And the profile sets "permissions.mode" to `"plan"`
    And the page runs `send(2)`
    Then the journal has 1 line with:
      | tool        | request      |
      | result      | mode_refused |
      | gates.rules | (present)    |

  @YES-6
  Scenario: The journal holds the question as it was shown, with its control, sum and rule
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button>Pay €42.90</button>
      """
    When the model clicks "Pay €42.90"
    Then the call is refused with "confirmation_denied"
    And the journal has 1 line with:
      | result      | requested  |
      | control     | Pay €42.90 |
      | amounts     | ["€42.90"] |
      | question    | (present)  |
      | gates.rules | (present)  |

  @YES-7
  Scenario Outline: A browser that dies during a question is not taken for an operator's silence
    Given the operator will leave the window open
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="fetch('/files/7', {method: 'DELETE'})"><words></button>
      """
    And the model clicks "<words>"
    When the browser is killed
    Then the window closes
    And the call is refused with "browser_unreachable"

    Examples:
      | words    |
      | Delete   |
      | Continue |

  @YES-10
  Scenario: A yes to a control that names no sum does not cover one
    Given the operator will approve, then refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="fetch('/charges', {method: 'POST', body: 'amount=990&currency=EUR'})">Buy now</button>
      """
    When the model clicks "Buy now"
    Then the call is refused with "confirmation_denied"
    And the window shows "990 EUR"
    And no site changed

  @YES-11
  Scenario: A yes does not carry to another deletion that its dialog offers
    Given the operator will approve, then refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <p>notes.txt <button onclick="sure.showModal()">Delete</button></p>
      <dialog id="sure"><p>Delete notes.txt?</p><button>Delete file</button>
        <button onclick="fetch('/folders/1', {method: 'DELETE'})">Delete its folder</button></dialog>
      """
    When the model clicks "Delete"
    And the model clicks "Delete its folder"
    Then the call is refused with "confirmation_denied"
    And no site changed

  @YES-4
  Scenario: A yes to a link carries to the form that asks about the same thing
    Given the operator will approve
    And the page "https://account.example.invalid/users" is:
      """
      <h1>Delete Users</h1>
      <form method="post"><input type="hidden" name="users[]" value="3"><input type="hidden" name="do" value="dodelete">
        <input type="submit" value="Confirm Deletion"></form>
      """
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <table><tr><td>frank<td><a href="/users?do=delete&user=3&nonce=a9325d085f">Delete</a></table>
      """
    When the model clicks "Delete"
    And the model clicks "Confirm Deletion"
    Then the site received "POST /users"
    And the operator was asked 1 time
