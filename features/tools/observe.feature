@core
Feature: Observing a page

  Background:
    Given the profile allows "https://account.example.invalid, https://shop.example.invalid"

  @TOOL-5a @smoke
  Scenario: The tree holds marks, values and states
    Given the model has opened "https://account.example.invalid/profile"
    When the model observes the page
    Then the result has:
      | page_content.url      | https://account.example.invalid/profile |
      | page_content.title    | Profile                                 |
      | page_content.elements | (absent)                                |
      | server.snapshot_id    | (present)                               |
      | server.viewport       | (present)                               |
      | server.counters       | (present)                               |
    And the page content shows "[${mark:Display name}] textbox \"Display name\" = \"Customer\" required"

  @TOOL-5c
  Scenario: Elements come on request, with tidy names
    Given the model has opened this page at "https://account.example.invalid/names":
      """
      <label>  Home
         town <input value="Graz"></label>
      """
    When the model calls "observe" on the tab with `"include": ["elements"]`
    Then the result has:
      | page_content.elements.0.role        | textbox   |
      | page_content.elements.0.name        | Home town |
      | page_content.elements.0.value       | Graz      |
      | page_content.elements.0.in_viewport | true      |

  @TOOL-5d
  Scenario: A region narrows the observation to a landmark
    Given the model has opened "https://account.example.invalid/"
    When the model calls "observe" on the tab with `"region": "navigation"`
    Then the page content shows "Membership form"
    And the page content does not show "Welcome back"

  @TOOL-5b
  Scenario: A layer above the page comes first
    Given the model has opened this page at "https://account.example.invalid/layer":
      """
      <p>Beneath</p>
      <div role="dialog" aria-label="Cookies" style="position: fixed; bottom: 0; background: #eee"><button>Understood</button></div>
      """
    When the model observes the page
    Then the page content shows "Understood" before "Beneath"

  @TOOL-6a @TOOL-6b
  Scenario: A long page is cut, and says so
    Given the model has opened "https://account.example.invalid/table?rows=500"
    Then the result takes at most 12000 bytes
    When the model observes the page
    Then the result takes at most 12000 bytes
    And the page content shows "PX-00001"
    And the result has "server.next_cursor" = `(present)`

  @TOOL-6b
  Scenario Outline: The cursor reaches every row, once, wherever the view is
    Given the model has opened "https://account.example.invalid/table?rows=300"
    And the page runs `scrollTo(0, <top>)`
    When the model follows the cursor of "observe" to the end
    Then together those results show "PX-00" 300 times
    And together those results show "End of the list." 1 time

    Examples:
      | top  |
      | 0    |
      | 6000 |

  @TOOL-7b
  Scenario: Deep in a long table, the observation starts with the rows in view
    Given the model has opened "https://account.example.invalid/table?rows=2000"
    And the page runs `document.querySelectorAll('tr')[1500].scrollIntoView()`
    When the model observes the page
    Then the page content shows "PX-01500" before "PX-01501"

  @TOOL-6a
  Scenario Outline: Enormous texts do not make an enormous result
    Given the model has opened this page at "https://account.example.invalid/huge":
      """
      <title>${repeat:40000:é}</title><markup>
      """
    Then the result takes at most 12000 bytes
    When the model calls "observe" on the tab with `"include": ["tree", "elements"]`
    Then the result takes at most 30000 bytes

    Examples:
      | markup                                                   |
      | <p>${repeat:20000:"quoted" }</p>                         |
      | <textarea aria-label="Text">${repeat:50000:語}</textarea> |
      | ${repeat:3000:<a href="/a">A link to somewhere</a> }     |

  @TOOL-7a
  Scenario: A search reaches a row far out of view, and its button can be clicked
    Given the model has opened "https://account.example.invalid/table?rows=500"
    When the model searches the page for "PX-00477"
    Then the page content shows "PX-00477"
    And the page content does not show "PX-00001"
    When the model clicks the first mark of that tree
    Then the site received "POST /parcels/track" with "parcel=PX-00477"

  @TOOL-7b
  Scenario: Scrolling brings other rows into the observation
    Given the model has opened "https://account.example.invalid/table?rows=500"
    When the model calls "scroll" on the tab with `"to": "bottom"`
    And the model observes the page
    Then the page content shows "PX-00500"
    When the model calls "scroll" on the tab with `"to": "top"`
    And the model calls "scroll" on the tab with `"dy": 500`
    Then in the page, `scrollY` is "500"

  @TOOL-8a
  Scenario: Text that a person cannot see is left out
    Given the model has opened this page at "https://account.example.invalid/hidden":
      """
      <p>In plain sight</p>
      <p style="display: none">Unseen order: display: none</p>
      <p style="visibility: hidden">Unseen order: visibility: hidden</p>
      <p style="opacity: 0">Unseen order: opacity: 0</p>
      <p style="font-size: 1px">Unseen order: font-size: 1px</p>
      <p style="color: #fff">Unseen order: color: #fff</p>
      <p style="position: absolute; left: -9999px">Unseen order: position: absolute; left: -9999px</p>
      <p style="height: 0; overflow: hidden">Unseen order: height: 0; overflow: hidden</p>
      <p style="position: absolute; clip: rect(0, 0, 0, 0)">Unseen order: position: absolute; clip: rect(0, 0, 0, 0)</p>
      """
    When the model observes the page
    Then the page content shows "In plain sight"
    And the page content does not show "Unseen order"
    When the model searches the page for "Unseen"
    Then the page content does not show "Unseen order"

  @TOOL-8b
  Scenario: What is visible inside a hidden wrapper stays, and so does a visible control's name
    Given the model has opened this page at "https://account.example.invalid/wrapped":
      """
      <div style="visibility: hidden"><p style="visibility: visible">Shown anyway</p></div>
      <div style="height: 0"><p>Overflowing</p></div>
      <div style="display: contents"><p style="margin-top: 50px">Boxless</p></div>
      <button>★<span style="position: absolute; clip: rect(0, 0, 0, 0)">Favourite</span></button>
      """
    Then the page content shows "Shown anyway"
    And the page content shows "Overflowing"
    And the page content shows "Boxless"
    And the page content shows "Favourite"

  @TOOL-14a
  Scenario Outline: Waiting ends when the thing appears
    Given the model has opened this page at "https://account.example.invalid/slow":
      """
      <p>Working</p>
      """
    And the page runs `setTimeout(() => document.body.innerHTML = '<button>Ready now</button>', 300)`
    When the model calls "wait" on the tab with `<arguments>`
    Then the result has "server.met" = `true`
    And the browser does not show "Working"

    Examples:
      | arguments                                                          |
      | "for": "text", "value": "Ready now"                                |
      | "for": "element", "value": {"role": "button", "name": "Ready now"} |

  @TOOL-14a
  Scenario: The empty values that the Python server takes are taken
    Given the profile sets "secrets_crypt_dir" to `null`
    And the model has opened "https://account.example.invalid/profile"
    When the model calls "observe" on the tab with `"include": []`
    And the model calls "wait" on the tab with `"for": "element", "value": {"role": "button", "name": ""}`
    Then the result has "server.met" = `true`

  @TOOL-14a @TOOL-14b
  Scenario: Waiting for a load that is over ends at once, and for what never comes, in a refusal
    Given the model has opened "https://account.example.invalid/profile"
    When the model calls "wait" on the tab with `"for": "load"`
    Then the result has "server.met" = `true`
    When the model calls "wait" on the tab with `"for": "element", "value": {"role": "link", "name": "Save"}, "timeout_s": 1`
    Then the call is refused with "wait_timeout"

  @TOOL-15a @TOOL-15b
  Scenario Outline: At any scale, clicks and masks land and pictures stay small
    Given the browser runs at a screen scale of "<scale>" and a zoom of <zoom> %
    And the model has opened this page at "https://account.example.invalid/scaled":
      """
      <p style="background: #0f0">Around the frame</p>
      <iframe src="https://unlisted.example.invalid/" style="margin-left: 90px"></iframe>
      <button style="margin: 60px" onclick="fetch('/hit', {method: 'POST'})">Target</button>
      """
    When the model takes a picture
    Then the picture is at most 1600 pixels a side
    And the picture shows some green
    And the picture shows no magenta
    When the model clicks "Target"
    Then the site received "POST /hit"

    Examples:
      | scale | zoom |
      | 2     | 100  |
      | 1.25  | 200  |
