@widgets @TOOL-23
Feature: The habits of popular component libraries

  Background:
    Given the profile allows "https://account.example.invalid"

  Scenario: An option that is chosen as the button is released, and then disappears
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <div role="listbox" aria-label="Size"><div role="option" onpointerup="parentNode.replaceWith('Large is chosen')">Large</div></div>
      """
    When the model clicks "Large"
    Then the page content shows "Large is chosen"

  Scenario: A read-only combobox that only a key opens
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <input role="combobox" aria-label="Size" aria-controls="sizes" readonly onkeydown="sizes.hidden = event.key !== 'ArrowDown'">
      <div id="sizes" role="listbox" hidden><div role="option" onclick="parentNode.replaceWith('Large is chosen')">Large</div></div>
      """
    When the model selects "Large" in "Size"
    Then the page content shows "Large is chosen"

  Scenario: A dialog that comes in after its backdrop
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="enter(backdrop).then(() => enter(sheet)).then(() => sheet.append('Ready to edit'))">Edit</button>
      <div id="backdrop">…</div> <div id="sheet">…</div>
      <script>const enter = (box) => box.animate({opacity: [0, 1]}, 150).finished</script>
      """
    When the model clicks "Edit"
    Then the page content shows "Ready to edit"

  Scenario: A toast that takes its place first, and fades in on a timer
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="toast.hidden = false; setTimeout(() => toast.style.opacity = 1, 100)">Save</button>
      <p id="toast" hidden style="opacity: 0; transition: opacity .15s">Note saved</p>
      """
    When the model clicks "Save"
    Then the page content shows "Note saved"

  Scenario: A slider whose field is clipped away inside its thumb
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <span style="position: absolute; width: 20px; height: 20px; background: blue">
        <input id="f" type="range" aria-label="Seats" value="3" style="position: absolute; clip: rect(0 0 0 0); width: 100%; height: 100%">
      </span>
      """
    When the model fills "Seats" with "4"
    Then the field "f" holds "4"

  Scenario: The browser's reason for not sending a form is told
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <form><input id="f" aria-label="Quantity"><button>Save</button></form> <script>f.setCustomValidity('Five at most')</script>
      """
    When the model clicks "Save"
    Then the page content shows "Five at most"

  Scenario: A cell that holds only an icon is not read as empty
    When the model has opened this page at "https://account.example.invalid/page":
      """
      <style>i { display: inline-block; width: 12px; height: 12px; background: green }</style>
      <table><tr><td>Kettle<td><i class="bi bi-check"></i><td><i title="Sold out"></i><td><i title="Unseen" style="visibility: hidden"></i></table>
      """
    And the model observes the page
    Then the page content shows "Kettle | (check) | (Sold out)"
    And the page content does not show "Unseen"

  Scenario: A backdrop is named after the menu that it belongs to
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <button>Audit</button>
      <div><div style="position: fixed; inset: 0"></div><div role="menu" aria-label="Row actions" style="position: fixed; bottom: 0">Rename</div></div>
      """
    When the model clicks "Audit"
    Then the call is refused with "element_obscured"
    And the result has "page_content.covered_by.name" = `Row actions`
