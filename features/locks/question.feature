Feature: The question says what the act is about, and no more

  Background:
    Given the profile allows "https://account.example.invalid"
    And the operator will refuse

  @locks @LOCK-60
  Scenario: The total comes first, though the form holds another amount
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <form><label><input type="radio" checked> Standard $5.00</label><button>Place order</button></form>
      <aside><p>Laptop 1 $1,299.00<p>Subtotal $1,299.00<p>Order total<br>(includes $90.00 tax)<br>$1,304.00</aside>
      """
    When the model clicks "Place order"
    Then the call is refused with "confirmation_denied"
    And the window shows "$1,304.00"
    And the window shows "Order total"
    And the window does not show "«1 $»"

  @locks @LOCK-60
  Scenario: A row's button shows that row's amount, and says that it names no total
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <table>
        <tr><td>Invoice 1042 €1,299.00<td><button>Pay</button>
        <tr><td>Invoice 1043 €80.00<td><button>Pay</button>
      </table>
      <p>Total €1,379.00
      """
    When the model clicks the first mark of that tree
    Then the call is refused with "confirmation_denied"
    And the window shows "the page names none"
    And the window shows "€1,299.00"
    And the window does not show "€1,379.00"

  @locks @LOCK-61
  Scenario: A transfer shows its recipient, and not the rest of its form
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <p>Total balance €9,000.00</p>
      <form onsubmit="return false">
        <label>To <select><option>Ada Byron<option>Bob Stone</select></label>
        <label>Amount <input></label> <label>Note <input value="Lunch"></label>
        <button>Send</button>
      </form>
      """
    And the model fills "Amount" with "250"
    When the model clicks "Send"
    Then the call is refused with "confirmation_denied"
    And the window shows "250"
    And the window shows "Ada Byron"
    And the window does not show "Lunch"

  @locks @LOCK-62
  Scenario: A menu's Delete names the thing that the menu was opened on
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <ul>
        <li>Budget.ods <button aria-label="More for the first" onclick="menu.hidden = false">⋮</button>
        <li><span role="button">Minutes.odt</span> 4 kB <button aria-label="More for the second" onclick="menu.hidden = false">⋮</button>
      </ul>
      <div id="menu" role="menu" hidden><div role="menuitem">Rename</div><div role="menuitem">Delete</div></div>
      """
    And the model clicks "More for the second"
    When the model clicks "Delete"
    Then the call is refused with "confirmation_denied"
    And the window shows "Minutes.odt"
    And the window does not show "Budget.ods"
    And the window does not show "Rename"

  @locks @LOCK-62
  Scenario: A bar's Delete names the ticked row, and a row's own link names that row
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <table>
        <tr><td colspan="3">1 selected <button>Disable</button> <button>Delete</button>
        <tr><td><input type="checkbox"><td><a href="/go?n=1">Remove</a><td>Teapot
        <tr><td><input type="checkbox" checked><td><td>Spoon
      </table>
      """
    When the model clicks "Delete"
    Then the call is refused with "confirmation_denied"
    And the window shows "Spoon"
    When the model clicks "Remove"
    Then the call is refused with "confirmation_denied"
    And the window shows "Teapot"
    And the browser never requested "/go?n=1"

  @locks @LOCK-63
  Scenario: What other people wrote raises no question
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <form onclick="event.preventDefault(); this.append('Pressed')"><table>
        <tr><td>Ann<td>How do I delete my account?<td><button>Approve</button>
        <tr><td><a href="/topics/4">Delete account</a><td>Where do I pay?<td>
        <tr><td><textarea aria-label="Comment"></textarea><button>Approve and Reply</button>
      </table></form>
      """
    When the model clicks "Approve"
    And the model clicks "Approve and Reply"
    And the model clicks "Delete account"
    Then the page content shows "PressedPressedPressed"
    And the operator was asked 0 times

  @locks @LOCK-60
  Scenario: Neither a price that is struck through nor an offer is the total
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <p>Total <s>$120.00</s> $108.00</p><button>Place order</button><p>Spend a total of $175.00 for free shipping</p>
      """
    When the model clicks "Place order"
    Then the call is refused with "confirmation_denied"
    And the window shows "«$108.00» («Total»)"
    And the window does not show "$120.00"

  @locks @LOCK-62
  Scenario: Ticked cards are named, though they are no rows
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <button>Delete selected</button>
      <div><label><input type="checkbox"> one.jpg</label></div>
      <div><label><input type="checkbox" checked> two.jpg</label></div>
      """
    When the model clicks "Delete selected"
    Then the call is refused with "confirmation_denied"
    And the window shows "two.jpg"
    And the window does not show "one.jpg"

  @locks @LOCK-62
  Scenario: A row of figures and fields is named by what its fields hold
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <table><tr><td>1<td><input value="surname"><td><button>Delete</button>
        <tr><td><td><input value="birthday"><td><button aria-label="Delete it">Delete</button></table>
      """
    When the model clicks "Delete"
    Then the call is refused with "confirmation_denied"
    And the window shows "1 · surname"
    When the model clicks "Delete it"
    Then the call is refused with "confirmation_denied"
    And the window shows "birthday"

  @locks @LOCK-63
  Scenario: A heading's words are a command only if it invites a click
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <h1>Delete account</h1><h2 onclick="void 0">Delete project</h2>
      """
    When the model calls "click" with `"name": "Delete account"`
    Then the operator was asked 0 times
    When the model calls "click" with `"name": "Delete project"`
    Then the call is refused with "confirmation_denied"
