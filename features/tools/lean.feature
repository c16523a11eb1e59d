@more-tools
Feature: A result holds what the model asked for, once

  Background:
    Given the profile allows "https://account.example.invalid, https://shop.example.invalid"

  @TOOL-24a
  Scenario: An address with a text fragment returns the row that holds the text, ready to act on
    When the model opens "https://account.example.invalid/table?rows=500#:~:text=PX-00477"
    Then the page content shows "PX-00477"
    And the page content does not show "PX-00001"
    When the model clicks the first mark of that tree
    Then the site received "POST /parcels/track" with "parcel=PX-00477"

  @TOOL-24a
  Scenario Outline: The text may be written as a browser or as a person writes it
    Given the model has opened "https://shop.example.invalid/"
    When the model navigates to "https://shop.example.invalid/#:~:text=<text>"
    Then the page content shows "Add Glass teapot to cart"
    And the page content does not show "Blue kettle"

    Examples:
      | text                       |
      | glass teapot               |
      | the-,Glass%20teapot,-to%20 |

  @TOOL-24b
  Scenario: A text that is not there gives the page, and a notice
    When the model opens "https://account.example.invalid/profile#:~:text=Nowhere"
    Then the page content shows "Display name"
    And the result has "server.notices.#" = `1`

  @TOOL-24c
  Scenario: A text fragment confirms no guess at a masked number
    Given the page "https://account.example.invalid/card" is:
      """
      <h1>Wallet</h1><p style="margin-top: 5000px">Card 4242 4242 4242 4242</p>
      """
    When the model opens "https://account.example.invalid/card#:~:text=4242%204242"
    Then the page content shows "Wallet"
    And in the page, `scrollY` is "0"

  @TOOL-24a
  Scenario: A text fragment reads nothing of a page that is not admitted
    When the model opens "https://unlisted.example.invalid/#:~:text=a"
    Then nothing of the page comes back
    And the result has "server.notices" = `[]`

  @TOOL-25b @TOOL-25c
  Scenario: A click far down a page tells what it changed, not the rows that it scrolled to
    Given the model has opened "https://account.example.invalid/table?rows=500"
    And the model searches the page for "PX-00477"
    When the model clicks the first mark of that tree
    Then the site received "POST /parcels/track"
    And the page content shows "Tracked"
    And the page content does not show "PX-00478"
    When the model calls "scroll" on the tab with `"dy": 10`
    Then the page content shows "PX-00478"

  @TOOL-25c
  Scenario: What a click reveals beside a far control is told, and so is a layer that came meanwhile
    Given the model has opened this page at "https://account.example.invalid/far":
      """
      <style>input:not(:checked) ~ p { display: none }</style>
      <div style="margin: 5000px 0"><input type="checkbox" aria-label="Gift"><p>Wrapping is free</p></div>
      <div id="toast" hidden style="position: fixed; top: 0">Draft kept</div>
      """
    And the model has noted "Gift"
    And the page runs `toast.hidden = false`
    When the model clicks "Gift"
    Then the page content shows "Wrapping is free"
    And the page content shows "Draft kept"

  @TOOL-25c
  Scenario: What an earlier step revealed is told although a later one scrolls
    Given the model has opened this page at "https://account.example.invalid/far":
      """
      <button onclick="note.hidden = false">Check</button>
      <div style="margin-top: 5000px"><p id="note" hidden>Two left in stock</p><button>Next</button></div>
      """
    When the model runs these steps:
      """
      [{"tool": "click", "mark": ${mark:Check}}, {"tool": "click", "mark": ${mark:Next}}]
      """
    Then the page content shows "Two left in stock"

  @TOOL-25a
  Scenario: Words are not repeated, and a control's other words stay
    Given the model has opened this page at "https://account.example.invalid/goods":
      """
      <ul><li><h2><a href="/kettle">Blue kettle</a></h2><p>In stock</p><button aria-label="Add one to the basket">Add to the basket</button></ul>
      <fieldset><legend>Delivery</legend><button aria-label="Next">Post it today</button><input aria-label="Town"></fieldset>
      """
    When the model follows the cursor of "observe" to the end
    Then together those results show "Blue kettle" 1 time
    And together those results show "the basket" 1 time
    And together those results show "Delivery" 1 time
    And together those results show "Post it today" 1 time
    When the model calls "wait" on the tab with `"for": "element", "value": "Blue kettle", "role": "heading"`
    Then the result has "server.met" = `true`
    When the model waits for the text "Add to the basket"
    Then the result has "server.met" = `true`

  @TOOL-25a
  Scenario: A picture does not double a name, a generated id is no hint, and a very long row keeps its controls
    Given the model has opened this page at "https://account.example.invalid/stock":
      """
      <a href="/export"><img alt="Export" width="16" height="16"> Export</a>
      <p><input id=":r1f:"><input name="f3a9c2d41b"><input name="shelf"></p>
      <table><tr><td>${repeat:400:long }<td><button>Track</button></table>
      """
    Then the result has:
      | page_content.tree.0 | [1] link "Export"        |
      | page_content.tree.1 | [2] textbox              |
      | page_content.tree.2 | [3] textbox              |
      | page_content.tree.3 | [4] textbox hint="shelf" |
    And the page content shows "[5] button \"Track\""
    And the result has "page_content.tree.5" = `" row"`
