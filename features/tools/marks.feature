@core
Feature: A mark names one thing, and a gesture reaches that thing or nothing

  Background:
    Given the profile allows "https://account.example.invalid"

  @TOOL-9a
  Scenario: Marks hold when a banner is inserted above, and through many later snapshots
    Given the model has opened "https://account.example.invalid/profile"
    And the model has noted "Display name, City, Save"
    When the page runs `document.body.insertAdjacentHTML('afterbegin', '<p style="height: 99px"><button>New</button></p>')`
    And the model calls "observe" on the tab 40 times in a row
    And the model fills "Display name" with "Buyer"
    And the model fills "City" with "Cork"
    Then the model observes the page
    And the page content shows "[${mark:City}] textbox \"City\""
    When the model clicks "Save"
    Then the site received "POST /profile" with "name=Buyer&city=Cork"

  @TOOL-9b
  Scenario Outline: A node that is no longer the same thing is not clicked
    Given the model has opened this page at "https://account.example.invalid/list":
      """
      <ul onclick="fetch('/opened', {method: 'POST'})"><li><span id="item">Invoice from March</span> <button id="b">Open</button></li></ul>
      """
    And the model has noted "Open"
    When the page runs `<change>`
    And the model clicks "Open"
    Then the call is refused with "element_stale"

    Examples:
      | change                                      |
      | b.remove()                                  |
      | b.replaceWith(b.cloneNode(true))            |
      | b.textContent = 'Publish'                   |
      | b.role = 'checkbox'                         |
      | item.textContent = 'Contract with a tenant' |

  @TOOL-9c
  Scenario: A snapshot dies with its document, even if the same page comes back
    Given the model has opened "https://account.example.invalid/profile"
    And the model has noted "Save"
    When the model navigates to "https://account.example.invalid/profile"
    And the model clicks "Save"
    Then the call is refused with "snapshot_stale"

  @TOOL-9c
  Scenario: A snapshot of one tab is of no use on another
    Given the model has opened "https://account.example.invalid/profile"
    And the model has noted "Save"
    And the model has opened "https://account.example.invalid/profile"
    When the model clicks "Save"
    Then the call is refused with "snapshot_stale"

  @TOOL-9b
  Scenario: A mark that was never given names nothing
    Given the model has opened "https://account.example.invalid/profile"
    When the model calls "click" on "Save" with `"mark": 9999`
    Then the call is refused with "element_stale"

  @TOOL-10b
  Scenario Outline: A covered control is not clicked, and the cover is named
    Given the model has opened this page at "https://account.example.invalid/covered":
      """
      <body onclick="fetch('/clicked', {method: 'POST'})">
      <button id="b">Next</button>
      <div id="cover" hidden role="dialog" aria-label="Cookie choices" style="position: fixed; inset: 0; background: #ddd">Cookie choices</div>
      """
    And the model has noted "Next"
    When the page runs `<covering>`
    And the model clicks "Next"
    Then the call is refused with "element_obscured"
    And the result has "page_content.covered_by" = `*Cookie choices*`
    And the server's part does not show "Cookie choices"

    Examples:
      | covering                                   |
      | cover.hidden = false                       |
      | b.onmouseover = () => cover.hidden = false |

  @TOOL-10b
  Scenario: A control in a frame is not clicked through a cover in the page
    Given the model has opened this page at "https://account.example.invalid/covered":
      """
      <iframe src="/profile" width="700" height="500"></iframe>
      <div id="cover" hidden style="position: fixed; inset: 0" onclick="fetch('/clicked', {method: 'POST'})">Offer of the day</div>
      """
    And the model has noted "Save"
    When the page runs `cover.hidden = false`
    And the model clicks "Save"
    Then the call is refused with "element_obscured"
    And the result has "page_content.covered_by" = `*Offer of the day*`

  @TOOL-10a
  Scenario: A page that swaps two buttons every 2 ms never gets the wrong one clicked
    Given the model has opened this page at "https://account.example.invalid/shell-game":
      """
      <style>button { position: absolute; top: 20px; width: 100px; height: 40px }</style>
      <button id="right" onpointerdown="presses++">Right</button><button id="wrong" onclick="misses++">Wrong</button>
      <script>
        var misses = 0, presses = 0, turn = 0;
        setInterval(() => { turn ^= 1; right.style.left = turn * 200 + 'px'; wrong.style.left = 200 - turn * 200 + 'px'; }, 2);
      </script>
      """
    When the model calls "click" on "Right" 40 times in a row
    # A race: the button may move between the aim and the press.
    Then each of those calls ends with "ok, element_obscured"
    And in the page, `misses` is "0"
    And in the page, `presses > 0` is "true"

  @TOOL-10a
  Scenario: A page that moves the focus every 2 ms never gets the wrong field filled
    Given the model has opened this page at "https://account.example.invalid/shell-game":
      """
      <input id="right" aria-label="Right"><input id="wrong" aria-label="Wrong" oninput="misses++">
      <script>var misses = 0, thief = setInterval(() => wrong.focus(), 2);</script>
      """
    When the model calls "fill" on "Right" 40 times in a row with `"text": "Lyon"`
    # A race: the focus may be taken before the text is typed, or while it is.
    Then each of those calls ends with "ok, element_obscured, unsupported_element"
    And in the page, `misses` is "0"
    When the page runs `clearInterval(thief)`
    And the model fills "Right" with "Cork"
    Then the field "right" holds "Cork"
