@widgets
Feature: The habits of popular component libraries

  Background:
    Given the profile allows "https://account.example.invalid"

  @TOOL-23a
  Scenario: An option that is chosen as the button is released, and then disappears
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <div role="listbox" aria-label="Size"><div role="option" onpointerup="parentNode.replaceWith('Large is chosen')">Large</div></div>
      """
    When the model clicks "Large"
    Then the page content shows "Large is chosen"

  @TOOL-23a
  Scenario: A read-only combobox that only a key opens
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <input role="combobox" aria-label="Size" aria-controls="sizes" readonly onkeydown="sizes.hidden = event.key !== 'ArrowDown'">
      <div id="sizes" role="listbox" hidden><div role="option" onclick="parentNode.replaceWith('Large is chosen')">Large</div></div>
      """
    When the model selects "Large" in "Size"
    Then the page content shows "Large is chosen"

  @TOOL-23a
  Scenario: A dialog that comes in after its backdrop
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="enter(backdrop).then(() => enter(sheet)).then(() => sheet.append('Ready to edit'))">Edit</button>
      <div id="backdrop">…</div> <div id="sheet">…</div>
      <script>const enter = (box) => box.animate({opacity: [0, 1]}, 150).finished</script>
      """
    When the model clicks "Edit"
    Then the page content shows "Ready to edit"

  @TOOL-23a
  Scenario: A toast that takes its place first, and fades in on a timer
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="toast.hidden = false; setTimeout(() => toast.style.opacity = 1, 100)">Save</button>
      <p id="toast" hidden style="opacity: 0; transition: opacity .15s">Note saved</p>
      """
    When the model clicks "Save"
    Then the page content shows "Note saved"

  @TOOL-23a
  Scenario: A slider whose field is clipped away inside its thumb
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <span style="position: absolute; width: 20px; height: 20px; background: blue">
        <input id="f" type="range" aria-label="Seats" value="3" style="position: absolute; clip: rect(0 0 0 0); width: 100%; height: 100%">
      </span>
      """
    When the model fills "Seats" with "4"
    Then the field "f" holds "4"

  @TOOL-23a
  Scenario: The browser's reason for not sending a form is told
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <form><input id="f" aria-label="Quantity"><button>Save</button></form> <script>f.setCustomValidity('Five at most')</script>
      """
    When the model clicks "Save"
    Then the page content shows "Five at most"

  @TOOL-23a
  Scenario: A cell that holds only an icon is not read as empty
    When the model has opened this page at "https://account.example.invalid/page":
      """
      <style>i { display: inline-block; width: 12px; height: 12px; background: green }</style>
      <table><tr><td>Kettle<td><i class="bi bi-check"></i><td><i title="Sold out"></i><td><i title="Unseen" style="visibility: hidden"></i></table>
      """
    And the model observes the page
    Then the page content shows "Kettle | (check) | (Sold out)"
    And the page content does not show "Unseen"

  @TOOL-23a
  Scenario: A backdrop is named after the menu that it belongs to
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <button>Audit</button>
      <div><div style="position: fixed; inset: 0"></div><div role="menu" aria-label="Row actions" style="position: fixed; bottom: 0">Rename</div></div>
      """
    When the model clicks "Audit"
    Then the call is refused with "element_obscured"
    And the result has "page_content.covered_by.name" = `Row actions`

  @TOOL-23a
  Scenario: An empty field that is transparent inside its frame until it has the focus
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <div style="border: 1px solid"><span style="opacity: 0"><input id="f" aria-label="City"></span></div>
      """
    When the model fills "City" with "Lyon"
    Then the field "f" holds "Lyon"

  @TOOL-23a
  Scenario: A field inside a custom element takes that element's label
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <label><x-box><template shadowrootmode="open"><input type="checkbox"></template></x-box>News</label>
      <script>customElements.define('x-box', class extends HTMLElement { static formAssociated = true })</script>
      """
    When the model calls "observe" on the tab with `"include": ["elements"]`
    Then the result has "page_content.elements.0.name" = `News`

  @TOOL-23a
  Scenario: A switch of no size is pressed on its drawing, and tells the state that it declares
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <span onclick="f.ariaChecked = true"><input id="f" type="checkbox" role="switch" aria-label="Live" aria-checked="false"
        style="position: absolute; width: 0; height: 0; opacity: 0"><span style="display: inline-block; width: 40px; height: 20px; background: gray"></span></span>
      """
    When the model clicks "Live"
    Then the page content shows "checked"

  @TOOL-23a
  Scenario Outline: Options that are slotted, or drawn beside a list that is for screen readers only
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <main onclick="if (event.target.id === 'large') this.append('Large is chosen')"><markup></main>
      """
    When the model selects "Large" in "Size"
    Then the page content shows "Large is chosen"

    Examples:
      | markup                                                                                                                                                                              |
      | <div><template shadowrootmode="open"><div role="listbox" aria-label="Size"><slot></slot></div></template><p role="option" id="large">Large</p></div>                                |
      | <input role="combobox" aria-label="Size" aria-controls="l"><div id="l" style="height: 0; overflow: hidden"><p role="option">Small</div><div><p title="Large" id="large">Large</div> |

  @TOOL-23a
  Scenario: A calendar that opens under the pointer as its field takes the focus
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <style>input:not(:focus) + div { display: none }</style>
      <input aria-label="When">
      <div onpointerup="this.append('Picked')" style="position: absolute; inset: 0; background: white">Pick a day</div>
      <p style="height: 400px">Bookings</p>
      """
    When the model clicks "When"
    Then the call succeeds
    And the browser shows "Pick a day"
    And the browser does not show "Picked"

  @TOOL-23a
  Scenario: What fades in inside a shadow root is waited for
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <div id="host"><template shadowrootmode="open"><p hidden>Now shown</p></template></div>
      <button onclick="const p = host.shadowRoot.firstChild; p.hidden = false; p.animate({opacity: [0, 0, 1]}, 300)">Open</button>
      """
    When the model clicks "Open"
    Then the page content shows "Now shown"
