@locks
Feature: One yes is one commit, and no other gesture commits in its place

  Background:
    Given the profile allows "https://account.example.invalid"

  @LOCK-7d
  Scenario: An approved press is not made again when no click follows it
    Given the operator will approve
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <style>button:active { translate: 0 200px }</style>
      <button onpointerdown="fetch('/charges', {method: 'POST'})">Pay now</button>
      """
    When the model clicks "Pay now"
    Then the call is refused with "element_obscured"
    And the site received "POST /charges"
    And the operator was asked 1 time

  @LOCK-5c
  Scenario: A locked control takes no double click
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="fetch('/charges', {method: 'POST'})">Pay now</button>
      """
    When the model calls "click" on "Pay now" with `"count": 2`
    Then the call is refused with "unsupported_element"

  @LOCK-5b
  Scenario: Enter in a field is judged by a form's image button
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <form method="post" action="/go"><input aria-label="Note"><input type="image" alt="Pay now"></form>
      """
    When the model presses "Enter" on "Note"
    Then the call is refused with "confirmation_denied"

  @LOCK-2d
  Scenario Outline: An address that commits is held when a script opens it
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <script>const go = () => location = '/item?action=delete&nonce=2'</script>
      <select aria-label="Jump" onchange="go()"><option>Here<option>There</select>
      <button onclick="go()">Continue</button>
      """
    When the model <gesture>
    Then the call is refused with "confirmation_denied"

    Examples:
      | gesture                   |
      | selects "There" in "Jump" |
      | clicks "Continue"         |

  @LOCK-9a
  Scenario: The question says what would be deleted, and the answer is for that alone
    Given the operator will leave the window open
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <div role="dialog">Delete project <b id="name">Alpha</b>?
        <button onclick="fetch('/projects/1', {method: 'DELETE'})">Delete</button></div>
      """
    When the model clicks "Delete"
    Then the window shows "Alpha"
    When the page runs `document.getElementById('name').textContent = 'Beta'`
    And the operator approves
    Then the call is refused with "element_stale"

  @LOCK-11b
  Scenario: A payment provider's frame that is not admitted is asked about after a gesture
    Given the operator will approve
    And the page "https://partner.invalid/page" is:
      """
      <script>onmessage = () => fetch('/charges', {method: 'POST'})</script>
      """
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="frames[0].postMessage('go', '*')">Continue</button>
      <iframe src="https://partner.invalid/page"></iframe>
      """
    When the model clicks "Continue"
    Then the site received "POST /charges"
    And the operator was asked 1 time
