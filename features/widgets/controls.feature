@widgets
Feature: The controls that real applications are made of

  Background:
    Given the profile allows "https://account.example.invalid"

  @TOOL-23a
  Scenario: Typed inputs take their value
    Given the model has opened this page at "https://account.example.invalid/inputs":
      """
      <form id="f">
      <input type="date" aria-label="Day"> <input type="time" aria-label="Hour">
      <input type="number" aria-label="Weight"> <input type="range" aria-label="Level">
      </form>
      """
    When the model fills "Day" with "2031-02-28"
    And the model fills "Hour" with "14:05"
    And the model fills "Weight" with "12.5"
    And the model fills "Level" with "70"
    Then in the page, `[...f.elements].map((field) => field.value)` is "2031-02-28,14:05,12.5,70"

  @TOOL-23b @TOOL-23c
  Scenario Outline: A value that the page discards is an error
    Given the model has opened this page at "https://account.example.invalid/inputs":
      """
      <input aria-label="Value" <attributes>>
      """
    When the model fills "Value" with "soon"
    Then the call is refused with "<code>"

    Examples:
      | attributes           | code                |
      | type="date"          | invalid_arguments   |
      | type="number"        | invalid_arguments   |
      | oninput="value = ''" | unsupported_element |

  @TOOL-23a
  Scenario: A field that reformats what it is given is no error
    Given the model has opened this page at "https://account.example.invalid/inputs":
      """
      <input id="f" aria-label="Postcode" oninput="value = value.toUpperCase()">
      """
    When the model fills "Postcode" with "t12 x70a"
    Then the page content shows "T12 X70A"

  @TOOL-23a
  Scenario: An autocomplete box offers suggestions, and one is chosen
    Given the model has opened "https://account.example.invalid/widgets"
    When the model fills "Destination" with "Po"
    Then the page content shows "Porto"
    When the model clicks the option "Porto"
    Then the field "destination" holds "Porto"

  @TOOL-23a
  Scenario: Clicking an option of a closed select chooses it
    Given the model has opened "https://account.example.invalid/profile"
    When the model clicks the option "German"
    Then the field "language" holds "German"

  @TOOL-23a
  Scenario Outline: select_option works on ARIA lists, open or closed
    Given the model has opened "https://account.example.invalid/widgets"
    When the model selects "<choice>" in "<list>"
    Then the browser shows "Chose <choice>"

    Examples:
      | list   | choice |
      | Colour | Teal   |
      | Size   | Large  |

  @TOOL-23a
  Scenario: A menu is opened and used
    Given the model has opened "https://account.example.invalid/widgets"
    When the model clicks the button "Actions"
    And the model clicks the menuitem "Duplicate"
    Then the browser shows "Chose Duplicate"

  @TOOL-23a
  Scenario: A tree is unfolded by its arrow key, and a grid's cell is clicked
    Given the model has opened "https://account.example.invalid/widgets"
    When the model presses "ArrowRight" on "Letters"
    Then the page content shows "Spring"
    When the model clicks the gridcell "14"
    Then the browser shows "Chose 14"

  @TOOL-23a
  Scenario: A checkbox drawn by its label is toggled
    Given the model has opened this page at "https://account.example.invalid/styled":
      """
      <input id="f" type="checkbox" style="position: absolute; left: -9999px"><p style="height: 200px"></p><label for="f">Dark theme</label>
      """
    When the model clicks the checkbox "Dark theme"
    Then the field "f" holds "true"

  @TOOL-23a
  Scenario Outline: Shadow roots are read and acted on
    Given the model has opened this page at "https://account.example.invalid/shadow":
      """
      <div id="host"></div>
      <script>
        const root = host.attachShadow({mode: '<mode>'});
        root.innerHTML = '<p>In the shadow</p><input aria-label="Note"><button>Keep</button>';
        root.lastChild.onclick = () => fetch('/notes', {method: 'POST', body: root.querySelector('input').value});
      </script>
      """
    Then the page content shows "In the shadow"
    When the model fills "Note" with "Milk"
    And the model clicks "Keep"
    Then the site received "POST /notes" with "Milk"

    Examples:
      | mode   |
      | open   |
      | closed |

  @TOOL-23a
  Scenario: A control deep in an inner pane, under a sticky header, is reached
    Given the model has opened this page at "https://account.example.invalid/pane":
      """
      <div style="height: 200px; overflow: auto">
        <h2 style="position: sticky; top: 0; background: #eee">Inbox</h2>
        <p style="height: 3000px">Old mail</p><button onclick="this.after('Loaded')">Older</button><p style="height: 900px"></p>
      </div>
      """
    When the model clicks "Older"
    Then the browser shows "Loaded"

  @TOOL-23a
  Scenario: Scrolling moves a virtual list when the page itself does not scroll
    Given the model has opened "https://account.example.invalid/virtual"
    When the model calls "scroll" on the tab with `"dy": 15000`
    And the model waits for the text "Message 505"
    And the model clicks "Message 505"
    Then the browser shows "Opened 505"

  @TOOL-23a
  Scenario: Scrolling to a mark brings it into view
    Given the model has opened this page at "https://account.example.invalid/tall":
      """
      <p style="height: 5000px">Top</p><button id="b">Bottom</button>
      """
    When the model calls "scroll" on "Bottom"
    Then in the page, `b.getBoundingClientRect().top < innerHeight` is "true"

  @secrets @TOOL-172
  Scenario: A long log of inline pieces is read from the view, and no cut parts a key
    # The key's last line is too plain to be masked by itself.
    Given "peatbogs" is a secret
    And the model has opened this page at "https://account.example.invalid/build":
      """
      <pre id="log" style="line-height: 20px"></pre>
      <script>
        const lines = Array.from({length: 5000}, (_, at) => `step ${at} done`);
        lines.splice(2990, 20, '-----BEGIN PRIVATE KEY-----', ...Array(17).fill('bW9zc3k0cGVhdDdib2c5'), 'peatbogs', '-----END PRIVATE KEY-----');
        log.innerHTML = lines.map((line) => `<span>${line}</span>\n`).join('');
      </script>
      """
    When the page runs `log.children[3000].scrollIntoView()`
    And the model observes the page
    Then the result has "page_content.tree.0" = `*step 3010 done*`
    And the page content does not show "step 2900 done"
    When the model follows the cursor of "observe" to the end
    Then together those results show "step 2989 done" 1 time
    And together those results show "step 4999 done" 1 time

  @TOOL-23a
  Scenario: The end of a frame that is taller than its pane is reached
    Given the model has opened this page at "https://account.example.invalid/import":
      """
      <div style="height: 80px; overflow: auto"><iframe id="form" height="400"
        srcdoc="<p style='height: 320px'></p><label><input type=checkbox id=all>Merge all</label>"></iframe></div>
      <p style="height: 400px">Contacts</p>
      """
    When the model clicks "Merge all"
    Then in the page, `form.contentDocument.getElementById('all').checked` is "true"
