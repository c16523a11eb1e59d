@widgets
Feature: Pages that are built oddly are read and worked like any other

  Background:
    Given the profile allows "https://account.example.invalid"

  @TOOL-8a
  Scenario: What a person cannot see is left out
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <h1>Notes</h1>
      <details><summary>More</summary>Unseen in details</details>
      <div hidden="until-found">Unseen until found</div>
      <p style="clip-path: inset(0 100% 0 0)">Unseen by a clip path</p>
      <div style="cursor: pointer">Card<span style="opacity: 0">Unseen in a name</span></div>
      """
    Then the page content shows "Notes"
    And the page content does not show "Unseen"

  @TOOL-8b
  Scenario Outline: What a person sees is there, and can be searched for
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <markup>
      """
    When the model searches the page for "<text>"
    Then the page content shows "<text>"

    Examples:
      | text            | markup                                                                                                                               |
      | 49 EUR          | <button>Plan <span aria-hidden="true">49 EUR</span></button>                                                                         |
      | Step 2 of 5     | <div role="progressbar">Step 2 of 5</div>                                                                                            |
      | Zahlungsmethode | <p>Zahlungs&shy;methode</p>                                                                                                          |
      | 12 34           | <style>i { display: inline-block; margin: 4px }</style><p><i>12</i><i>34</i></p>                                                     |
      | Last words      | <p style="height: 9000px">First</p><div style="content-visibility: auto"><p style="height: 900px">Later</p><p>Last words</p></div>   |
      | Filter          | <form><h2>Filter</h2><input name="matches"><input name="contains"><input name="children"></form>                                     |
      | Open chat       | <div id="h"></div><script>h.attachShadow({mode: 'closed'}).innerHTML = '<button style="position: fixed">Open chat</button>'</script> |

  @TOOL-15a
  Scenario: A picture hides a frame and a card number inside a closed shadow root
    Given the page "https://partner.invalid/page" is:
      """
      <body style="background: #f0f">
      """
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <p style="background: #0f0">Notes</p><div><div id="host">Light</div></div>
      <script>
        host.attachShadow({mode: 'closed'}).innerHTML = `<div style="position: fixed">
          <input style="background: #f0f" value="4242 4242 4242 4242"><iframe src="https://partner.invalid/page"></iframe></div>`
      </script>
      """
    When the model takes a picture
    Then the picture shows no magenta
    And the picture shows some green

  @TOOL-8b
  Scenario: A card number is masked when each group has its own box
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <div style="display: flex; gap: 1em"><div>4242</div><div>4242</div><div>4242</div><div>4242</div></div><p>Notes</p>
      """
    Then the page content shows "Notes"
    And the page content does not show "4242"

  @TOOL-9b
  Scenario Outline: A reused row is another row, however deep its button lies
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <table onclick="fetch('/opened', {method: 'POST'})"><tr><td id="what">Slot 10:30<td><ul><li><button>Open</button></ul></table>
      """
    And the model has noted "Open"
    When the page runs `what.textContent = '<becomes>'`
    And the model clicks "Open"
    Then the call is refused with "element_stale"

    Examples:
      | becomes    |
      | Room 12    |
      | Slot 16:45 |

  @TOOL-10a
  Scenario: A control that moves away as the pointer arrives is aimed at again, and pressed once
    Given the model has opened this page at "https://account.example.invalid/shifting":
      """
      <p id="banner" hidden style="height: 200px; margin: 0" onclick="fetch('/banner', {method: 'POST'})">Offer of the day</p>
      <button onmouseover="banner.hidden = false" onpointerdown="fetch('/pressed', {method: 'POST'})">Next</button>
      """
    When the model clicks "Next"
    Then the call succeeds
    And the site received "POST /pressed"

  @TOOL-10a
  Scenario: A control that scrolls away as it takes the focus is aimed at again, and clicked once
    Given the model has opened this page at "https://account.example.invalid/scrolling":
      """
      <button style="margin: 300px 0 2000px" onfocus="window.scrollBy(0, 100)" onclick="this.append('d')">Save</button>
      """
    When the model clicks "Save"
    Then in the page, `document.querySelector('button').textContent` is "Saved"
    And in the page, `scrollY` is "100"

  @TOOL-10a
  Scenario: A click on a box spares the control in its middle
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <div aria-label="Report" style="text-align: center" onclick="fetch('/opened', {method: 'POST'})">
        <span onclick="event.stopPropagation(); fetch('/archived', {method: 'POST'})">Archive</span></div>
      """
    When the model clicks "Report"
    Then the site received "POST /opened"

  @TOOL-19b
  Scenario: A row whose button shows on hover can be hovered
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <style>tr:not(:hover) button { opacity: 0 }</style>
      <table><tr><td>Invoice 1<td><button>Archive</button></table>
      """
    When the model calls "hover" on the tab with `"snapshot_id": ${snapshot}, "mark": 1`
    Then the page content shows "Archive"

  @TOOL-19e
  Scenario: An unknown key leaves no modifier held down
    Given the model has opened "https://account.example.invalid/profile"
    When the model presses "Control+Return" on "City"
    Then the call is refused with "invalid_arguments"
    When the model presses "a" on "City"
    And the model presses "é" on "City"
    Then the field "city" holds "aé"

  @TOOL-18a
  Scenario: A wait among the steps keeps what the earlier ones changed
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="document.body.append('Added')">Add</button>
      """
    When the model runs these steps:
      """
      [{"tool": "click", "mark": ${mark:Add}}, {"tool": "wait", "for": "text", "value": "Added"}]
      """
    Then the page content shows "Added"

  @TOOL-19a
  Scenario: History leads away from a dialog that cannot be read
    Given the model has opened "https://account.example.invalid/profile"
    And the model navigates to "https://unlisted.example.invalid/dialog"
    And the browser has requested "https://unlisted.example.invalid/dialog-shown"
    When the model calls "navigate" on the tab with `"history": "back"`
    Then the page content shows "Display name"

  @FIL-10d
  Scenario: An earlier gesture permits no download from a site that the model then goes to
    Given the model has opened "https://account.example.invalid/profile"
    And the model fills "City" with "Cork"
    When the model navigates to "https://unlisted.example.invalid/notes.txt?_save=notes.txt"
    Then there is no file beneath "${root}/downloads"

  @FIL-10a
  Scenario: A file that a page makes is kept under a strict content policy
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <meta http-equiv="Content-Security-Policy" content="connect-src 'self'">
      <a download="made.txt" href="data:text/plain,Made">Export</a>
      """
    When the model clicks "Export"
    Then the model is told of a download that mentions "made.txt"

  @TOOL-16a
  Scenario: A secret that a dialog presents is masked
    Given "Xk3vv9Qp" is a secret
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="alert('Your password is Xk3vv9Qp')">Show</button>
      """
    When the model clicks "Show"
    Then the page content shows "Your password is"

  @TOOL-12a
  Scenario: A page that works frame by frame runs in a background tab
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <script>const step = (left) => left ? requestAnimationFrame(() => step(left - 1)) : document.body.append('Arrived')</script>
      <button onclick="step(60)">Go</button>
      """
    When the model clicks "Go"
    And the model waits for the text "Arrived"
    Then the result has "server.met" = `true`
