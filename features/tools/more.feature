@more-tools
Feature: Reading as Markdown, running steps, and the rest of a person's gestures

  Background:
    Given the profile allows "https://account.example.invalid"

  @TOOL-17a
  Scenario: read_page gives headings, links and tables, and nothing unseen
    Given the model has opened this page at "https://account.example.invalid/article":
      """
      <h1>Tides</h1><p>See <a href="/almanac">the almanac</a>.</p><p hidden>Unseen order</p>
      <table><tr><th>Port</th><th>High</th></tr><tr><td>Cork</td><td>06:12</td></tr></table>
      <iframe src="https://unlisted.example.invalid/"></iframe>
      """
    When the model calls "read_page" on the tab
    Then the page content shows "# Tides"
    And the page content shows "[the almanac]("
    And the page content shows "| Cork"
    And the page content does not show "Unseen order"

  @TOOL-17b
  Scenario: read_page pages through a long text without loss
    Given the model has opened "https://account.example.invalid/table?rows=900"
    When the model follows the cursor of "read_page" to the end
    Then together those results show "PX-00" 900 times

  @TOOL-17c
  Scenario: A picture is not read as text, and the refusal names the call to use
    Given the model has opened "https://account.example.invalid/picture.png"
    When the model calls "read_page" on the tab
    Then the call is refused with "unsupported_element"
    And the message shows "observe"

  @TOOL-18a
  Scenario: run_steps fills and sends a form, each step counted and journaled as itself
    Given the model has opened "https://account.example.invalid/application"
    When the model runs these steps:
      """
      [{"tool": "fill", "mark": ${mark:First name}, "text": "A"},
       {"tool": "fill", "mark": ${mark:Last name}, "text": "B"},
       {"tool": "select_option", "mark": ${mark:Country}, "option": "Portugal"},
       {"tool": "click", "mark": ${mark:Send application}}]
      """
    Then the site received "POST /application" with "country=Portugal"
    And the page content shows "Your request was received"
    And the journal has 2 lines with:
      | tool   | fill |
      | result | ok   |
    And the status has:
      | counters.actions | 5 |

  @TOOL-18b
  Scenario: run_steps stops at the first refusal
    Given the model has opened "https://account.example.invalid/profile"
    When the model runs these steps:
      """
      [{"tool": "fill", "mark": ${mark:City}, "text": "Lyon"},
       {"tool": "select_option", "mark": ${mark:Language}, "option": "Latin"},
       {"tool": "click", "mark": ${mark:Save}}]
      """
    Then the call is refused with "option_not_found"
    And the field "city" holds "Lyon"
    And no site changed

  @TOOL-74
  Scenario: A key is not pressed on a page that the model did not expect
    Given the profile allows "https://notes.example.invalid"
    And the page "https://notes.example.invalid/next" is:
      """
      <form method="post" action="/notes"><input aria-label="Note" autofocus></form>
      """
    And the model has opened this page at "https://account.example.invalid/first":
      """
      <a href="https://notes.example.invalid/next">Onwards</a>
      """
    When the model runs these steps:
      """
      [{"tool": "click", "mark": ${mark:Onwards}}, {"tool": "press_key", "key": "Enter"}]
      """
    Then no site changed
    And the status has:
      | counters.actions | 2 |

  @TOOL-18c
  Scenario: run_steps takes at most 25 steps
    Given the model has opened "https://account.example.invalid/profile"
    When the model runs these steps:
      """
      [${repeat:25:{"tool": "press_key", "key": "Tab"}, }{"tool": "press_key", "key": "Tab"}]
      """
    Then the call is refused with "invalid_arguments"
    When the model runs these steps:
      """
      [${repeat:24:{"tool": "press_key", "key": "Tab"}, }{"tool": "press_key", "key": "Tab"}]
      """
    Then the call succeeds

  @TOOL-18a
  Scenario Outline: A step is another tool, with that tool's arguments
    Given the model has opened "https://account.example.invalid/profile"
    When the model runs these steps:
      """
      [<steps>]
      """
    Then the call is refused with "invalid_arguments"

    Examples:
      | steps                                                     |
      | {"tool": "run_steps", "steps": []}                        |
      | {"tool": "click", "mark": ${mark:Save}, "approved": true} |

  @TOOL-19a
  Scenario: The history goes back, forward and reloads
    Given the model has opened "https://account.example.invalid/"
    And the model navigates to "https://account.example.invalid/profile"
    When the model calls "navigate" on the tab with `"history": "back"`
    Then the page content shows "Welcome back"
    When the model calls "navigate" on the tab with `"history": "forward"`
    And the model clicks "Show tips"
    And the model calls "navigate" on the tab with `"history": "reload"`
    Then the page content shows "Display name"
    And the browser does not show "Short names"

  @TOOL-19a @ORI-6a
  Scenario: Going back to a page that is not admitted brings nothing back
    Given the model has opened "https://unlisted.example.invalid/"
    And the model navigates to "https://account.example.invalid/"
    When the model calls "navigate" on the tab with `"history": "back"`
    Then the result has "server.origin" = `https://unlisted.example.invalid`
    And nothing of the page comes back

  @TOOL-19b
  Scenario: Hovering opens a menu
    Given the model has opened this page at "https://account.example.invalid/menu":
      """
      <style>div a { display: none } div:hover a { display: block }</style>
      <div><button>Account</button><a href="/profile">Your profile</a></div>
      """
    When the model calls "hover" on "Account"
    Then the page content shows "Your profile"

  @TOOL-19b
  Scenario Outline: Double and right clicks are what the page sees
    Given the model has opened this page at "https://account.example.invalid/clicks":
      """
      <button ondblclick="this.after('Renaming')" oncontextmenu="this.after('Menu'); return false">File</button>
      """
    When the model calls "click" on "File" with `<arguments>`
    Then the browser shows "<effect>"

    Examples:
      | arguments         | effect   |
      | "count": 2        | Renaming |
      | "button": "right" | Menu     |

  @TOOL-19b
  Scenario Outline: Dragging works with either kind of page code
    Given the model has opened this page at "https://account.example.invalid/board":
      """
      <div role="button" <card> style="width: 90px">Task</div>
      <div role="button" <column> style="margin-top: 150px; height: 90px">Finished</div>
      """
    When the model calls "drag" on "Task" with `"to_mark": ${mark:Finished}`
    Then the browser shows "Moved"

    Examples:
      | card                            | column                                                 |
      | draggable="true"                | ondragover="return false" ondrop="this.after('Moved')" |
      | onpointerdown="window.held = 1" | onpointerup="if (window.held) this.after('Moved')"     |

  @TOOL-19b
  Scenario: A drag rests on a drop zone that needs a moment to accept it
    Given the model has opened this page at "https://account.example.invalid/board":
      """
      <div role="button" draggable="true" style="width: 90px">Task</div>
      <div role="button" style="margin-top: 150px; height: 90px" ondragenter="this.entered ??= Date.now()"
        ondragover="return Date.now() - this.entered < 150" ondrop="this.after('Moved')">Finished</div>
      """
    When the model calls "drag" on "Task" with `"to_mark": ${mark:Finished}`
    Then the browser shows "Moved"

  @TOOL-19c
  Scenario: A prompt takes a text
    Given the model has opened this page at "https://account.example.invalid/prompt":
      """
      <button onclick="this.after('Named ' + prompt('Name?'))">Name it</button>
      """
    And the model clicks "Name it"
    When the model calls "handle_dialog" on the tab with `"accept": true, "text": "Holidays"`
    Then the browser shows "Named Holidays"

  @TOOL-19d
  Scenario: No key reaches the clipboard or the browser itself
    Given the model has opened "https://account.example.invalid/profile"
    And the model has noted "City"
    When the model presses "Control+v" on "City"
    Then the call is refused with "unsupported_element"
    When the model presses "Control+KeyC" on "City"
    Then the call is refused with "unsupported_element"
    When the model presses "Shift+Insert" on "City"
    Then the call is refused with "unsupported_element"
    When the model presses "Control+Shift+I" on "City"
    Then the call is refused with "unsupported_element"
    When the model presses "F12" on "City"
    Then the call is refused with "unsupported_element"

  @TOOL-21a @TOOL-21b @TOOL-21c @TOOL-21d
  Scenario: A tab handed over is neither read nor guarded until it is given back
    Given the operator will leave the window open
    And the model has opened "https://account.example.invalid/close"
    When the model calls "hand_over" on the tab with `"reason": "sign_in"`
    Then the call succeeds
    When the model observes the page
    Then the call is refused with "handed_over"
    When the model presses "Tab"
    Then the call is refused with "handed_over"
    When the page runs `document.forms[0].submit()`
    Then the site received "POST /account/delete"
    When the model starts "wait" with `"tab_id": ${tab}, "for": "load", "timeout_s": 30`
    And the model observes the page
    Then the call is refused with "handed_over"
    And the waiting call has not returned
    When the operator approves
    Then the call succeeds
    When the model observes the page
    Then the page content shows "Your request was received"
    And the operator was asked 1 time

  @TOOL-21e
  Scenario: With nobody to hand it to, the tab stays the model's
    Given the variable DISPLAY is not set
    And the model has opened "https://account.example.invalid/"
    When the model calls "hand_over" on the tab with `"reason": "captcha"`
    Then the call is refused with "confirmation_unavailable"
    When the model observes the page
    Then the page content shows "Welcome back"

  Rule: The inspect pack

    Background:
      Given the profile sets "packs" to `["inspect"]`

    @TOOL-22a
    Scenario: Console messages come from admitted documents alone
      Given the model has opened "https://unlisted.example.invalid/"
      And the page "https://account.example.invalid/noisy" is:
        """
        <iframe src="https://unlisted.example.invalid/"></iframe><script>console.warn('Slow image')</script>
        """
      And the model navigates to "https://account.example.invalid/noisy"
      When the model calls "console_messages" on the tab
      Then the page content shows "Slow image"
      And the server's part does not show "Slow image"

    @TOOL-22a @TOOL-22b
    Scenario: Requests are listed without headers, bodies, or the paths of other sites
      Given the model has opened this page at "https://account.example.invalid/noisy":
        """
        <iframe src="https://unlisted.example.invalid/?private-query"></iframe>
        <button onclick="fetch('/drafts', {method: 'POST', headers: {'X-Note': 'in-a-header'}, body: 'in-a-body'})">Keep</button>
        """
      And the model clicks "Keep"
      And the site received "POST /drafts"
      When the model calls "network_requests" on the tab
      Then the page content shows "/drafts"
      And the result does not show "in-a-"
      And the result does not show "private-query"
