Feature: One answer covers one action, as the operator saw it

  Background:
    Given the profile allows "https://account.example.invalid"

  @core @LOCK-7a @LOCK-7b
  Scenario: One question, for the control and its request, says where, what and how much
    Given the operator will approve
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <p>Total: €42.00</p>
      <form method="post" action="/charges"><button>Pay now</button></form>
      """
    When the model clicks "Pay now"
    Then the site received "POST /charges"
    And the operator was asked 1 time
    And the window shows "https://account.example.invalid"
    And the window shows "Pay now"
    And the window shows "€42.00"

  @core @LOCK-7c
  Scenario Outline: Without a yes, nothing is done
    Given the operator will <answer>
    When the model clicks "Delete account" on "https://account.example.invalid/close"
    Then the call is refused with "<code>"
    And no site changed

    Examples:
      | answer          | code                     |
      | not answer      | confirmation_expired     |
      | have no display | confirmation_unavailable |

  @locks @LOCK-8a
  Scenario: An answer covers the action's own dialog
    Given the operator will approve
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="if (confirm('Delete the file?')) fetch('/files/7', {method: 'DELETE'})">Delete</button>
      """
    When the model clicks "Delete"
    And the model accepts the dialog
    Then the site received "DELETE /files/7"
    And the operator was asked 1 time

  @core @LOCK-8b
  Scenario: An answer does not cover the next gesture
    Given the operator will approve, then refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="fetch('/files/7', {method: 'DELETE'})">Delete</button>
      """
    When the model clicks "Delete"
    And the model clicks "Delete"
    Then the call is refused with "confirmation_denied"
    And the site received "DELETE /files/7"

  @locks @LOCK-8c
  Scenario: An answer does not cover a request of another category
    Given the operator will approve, then refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="fetch('/charges', {method: 'POST'})">Delete</button>
      """
    When the model clicks "Delete"
    Then the call is refused with "confirmation_denied"
    And the operator was asked 2 times
    And no site changed

  @locks @LOCK-8d
  Scenario: A page that retries a refused request does not ask again
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="send(4)">Continue</button>
      <script>
        const send = (left) => fetch('/charges', {method: 'POST'}).catch(() => left ? send(left - 1) : document.body.append('Gave up'));
      </script>
      """
    When the model clicks "Continue"
    Then the call is refused with "confirmation_denied"
    And the browser shows "Gave up"
    And the operator was asked 1 time
    And no site changed

  @locks @LOCK-9a
  Scenario Outline: An approval is void if the page changed while the window was up
    Given the operator will leave the window open
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <p>Total: <span id="total">€42.00</span></p>
      <form id="order" method="post" action="/charges"><button>Pay now</button></form>
      """
    And the model clicks "Pay now"
    When the page runs `<change>`
    And the operator approves
    Then the call is refused with "element_stale"
    And no site changed

    Examples:
      | change                                                    |
      | total.textContent = '€4,200.00'                           |
      | order.action = 'https://unlisted.example.invalid/charges' |
      | order.lastChild.textContent = 'Pay monthly'               |

  @locks @LOCK-9b
  Scenario: An approval is void if the site left the profile meanwhile
    Given the operator will leave the window open
    And the model clicks "Delete account" on "https://account.example.invalid/close"
    When the profile no longer allows "https://account.example.invalid"
    And the operator approves
    Then the call is refused with "origin_not_allowed"
    And no site changed

  @locks @LOCK-9c
  Scenario Outline: An approval is void if the call was cancelled
    Given the profile allows "https://neutral.example.invalid"
    And the operator will leave the window open
    And the model clicks "<control>" on "<address>"
    When the model cancels the waiting call
    And the window closes
    And the operator approves every open window
    And the client closes the server's input
    Then no site changed
    And the waiting call has not returned

    Examples:
      | control        | address                               |
      | Delete account | https://account.example.invalid/close |
      | Continue       | https://neutral.example.invalid/fetch |

  @locks @LOCK-12a @LOCK-12b
  Scenario: A locked action leaves masked evidence and a receipt
    Given the operator will approve
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <label>Card number <input value="4242 4242 4242 4242" style="color: #f0f; font-size: 40px"></label>
      <button onclick="fetch('/charges', {method: 'POST'})">Pay now</button>
      """
    When the model clicks "Pay now"
    Then the site received "POST /charges"
    And the call's history has "results" = `requested, ok`
    And the evidence "before.png, after.png" shows no magenta
