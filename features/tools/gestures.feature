@core
Feature: Clicking, filling, choosing and pressing keys

  Background:
    Given the profile allows "https://account.example.invalid, https://shop.example.invalid"

  @TOOL-12a @smoke
  Scenario: A form is filled in and sent
    Given the model has opened "https://account.example.invalid/profile"
    When the model fills "Display name" with "Zoë 語 🙂"
    And the model selects "French" in "Language"
    And the model clicks "Monthly news"
    And the model clicks "Save"
    Then the site received "POST /profile" with "name=Zoë 語 🙂&city=&language=fr&news=on"
    And the result has:
      | page_content.tree        | *Your request was received* |
      | server.gate.confirmation | none                        |
      | server.dialog_open       | false                       |

  @TOOL-12a
  Scenario: Enter in a field sends its form
    Given the model has opened "https://shop.example.invalid/"
    When the model fills "Search products" with "teapot"
    And the model presses "Enter" on "Search products"
    Then the page content shows "Glass teapot"
    And the page content does not show "Blue kettle"

  @TOOL-12a
  Scenario: Keys and chords edit the focused field
    Given the model has opened "https://account.example.invalid/profile"
    When the model presses "Control+a" on "Display name"
    And the model presses "Backspace"
    And the model presses "Shift+Z"
    Then the field "name" holds "Z"

  @TOOL-12a
  Scenario: An empty text clears a field, and a line break in a text sends no form
    Given the model has opened "https://account.example.invalid/profile"
    When the model fills "City" with "Lyon\n"
    Then the call succeeds
    When the model fills "Display name" with ""
    Then the field "name" holds ""
    And no site changed

  @TOOL-12b
  Scenario: Gestures are a person's own to the page
    Given the model has opened this page at "https://account.example.invalid/events":
      """
      <input aria-label="City"><button>Next</button>
      <select aria-label="Size"><option>S<option disabled>M<optgroup label="Big"><option>L<option selected>XL</select>
      <script>
        var seen = [];
        const note = (e) => seen.push(e.isTrusted ? e.target.value || e.type : 'untrusted');
        document.querySelector('select').onchange = document.querySelector('input').oninput = note;
        document.querySelector('button').onclick = note;
      </script>
      """
    When the model fills "City" with "X"
    And the model selects "L" in "Size"
    And the model selects "S" in "Size"
    And the model clicks "Next"
    Then in the page, `seen` is "X,L,S,click"

  @TOOL-12c @TOOL-12d
  Scenario: A gesture that does not suit its target is refused
    Given the model has opened this page at "https://account.example.invalid/kinds":
      """
      <button>Next</button><input aria-label="Fixed" readonly value="A"><input aria-label="Off" disabled>
      <select aria-label="Size"><option>Small</option><option disabled>Large</option></select>
      """
    When the model fills "Next" with "x"
    Then the call is refused with "unsupported_element"
    When the model fills "Fixed" with "x"
    Then the call is refused with "unsupported_element"
    When the model fills "Off" with "x"
    Then the call is refused with "unsupported_element"
    When the model selects "Small" in "Next"
    Then the call is refused with "unsupported_element"
    When the model selects "Medium" in "Size"
    Then the call is refused with "option_not_found"
    When the model selects "Large" in "Size"
    Then the call is refused with "option_not_found"
    When the model presses "NoSuchKey"
    Then the call is refused with "invalid_arguments"

  @TOOL-11b
  Scenario: A gesture returns what changed, not the whole page
    When the model clicks "Show tips" on "https://account.example.invalid/profile"
    Then the result has:
      | server.snapshot_id   | (present)                |
      | page_content.changes | *Short names read best.* |
    And the page content does not show "Display name"

  @TOOL-11a @TOOL-11b
  Scenario Outline: A click returns with the effect that it waits for
    Given the model has opened this page at "https://account.example.invalid/late":
      """
      <button onclick="<action>">Load</button>
      """
    When the model clicks "Load"
    Then the page content shows "<effect>"

    Examples:
      | action                                                                                          | effect       |
      | fetch('/notes.txt?_delay=300').then(r => r.text()).then(t => this.after(t))                     | Minutes of   |
      | fetch('/?_delay=200').then(() => fetch('/notes.txt?_delay=200')).then(() => this.after('Both')) | Both         |
      | location = '/profile?_delay=300'                                                                | Display name |

  @TOOL-11c
  Scenario: A page that polls for ever does not hold a click up
    Given the model has opened this page at "https://account.example.invalid/polling":
      """
      <button onclick="this.after('Clicked')">Next</button>
      <script>fetch('/endless').then(r => r.text()); setInterval(() => fetch('/notes.txt?_delay=80'), 50);</script>
      """
    When the model clicks "Next"
    Then the page content shows "Clicked"

  @TOOL-16a @TOOL-16b @smoke
  Scenario: A click that opens a dialog returns, and the dialog is read and accepted
    When the model clicks "Archive" on "https://account.example.invalid/profile"
    Then the result has "server.dialog_open" = `true`
    When the model observes the page
    Then the result has "page_content.dialog" = `{"type": "confirm", "message": "Archive the profile?"}`
    When the model accepts the dialog
    Then the site received "POST /profile/archive"

  @TOOL-16c
  Scenario: While a dialog is open, other gestures are refused and told what to do
    Given the model has opened "https://account.example.invalid/profile"
    And the model has noted "Save"
    And the model clicks "Archive"
    When the model clicks "Save"
    Then the call is refused with "element_obscured"
    And the result has "server.error.action_expected" = `handle_dialog`
    When the model dismisses the dialog
    Then no site changed

  @TOOL-16a
  Scenario: A dialog that opens as the page loads does not hang the call
    Given the model has opened this page at "https://account.example.invalid/greeting":
      """
      <script>alert('Hello')</script><p>After the greeting</p>
      """
    When the model accepts the dialog
    And the model waits for the text "After the greeting"
    Then the call succeeds

  @TOOL-16d
  Scenario: The person closed the dialog first
    Given the model has opened "https://account.example.invalid/profile"
    And the server's tab is "watched by a person"
    And the model clicks "Archive"
    When the operator dismisses the dialog
    And the model accepts the dialog
    Then the call is refused with "unsupported_element"
    And no site changed
