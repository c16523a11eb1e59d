@more-tools
Feature: A whole task in one call

  Background:
    Given the profile allows "https://notes.example.invalid"
    And the page "https://notes.example.invalid/" is:
      """
      <h1>Notebook</h1><a href="/new">New note</a>
      """
    And the page "https://notes.example.invalid/new" is:
      """
      <h1>Write</h1>
      <form method="post" action="/notes"><label>Subject <input name="subject"></label><button>Keep</button></form>
      <form method="post" action="/notes/delete"><button>Delete all notes</button></form>
      """

  @TOOL-70 @TOOL-72 @TOOL-73 @TOOL-75
  Scenario: Steps open a tab, cross pages by names, and return the last reading alone
    When the model calls "run_steps" with `"steps": [{"tool": "navigate", "url": "https://notes.example.invalid/"}, {"tool": "click", "name": "New note"}, {"tool": "fill", "name": "Subject", "text": "Beans"}, {"tool": "press_key", "key": "Enter"}, {"tool": "read_page", "contains": "received"}]`
    Then the site received "POST /notes" with "subject=Beans"
    And the page content shows "Your request was received"
    And the page content does not show "Notebook"
    And the journal has 1 line with:
      | tool   | read_page |
      | result | ok        |
    And the status has:
      | counters.actions | 4 |
      | counters.pages   | 1 |
    When the model calls "navigate" with `"url": "https://notes.example.invalid/"`
    And the model calls "list_tabs"
    Then the result has "server.tabs.#" = `1`

  @TOOL-73 @TOOL-18a
  Scenario: A step on a later page is locked like any other
    Given the model has opened "https://notes.example.invalid/"
    And the operator will refuse
    When the model runs these steps:
      """
      [{"tool": "click", "name": "New note"}, {"tool": "click", "name": "Delete all notes"}, {"tool": "click", "name": "Keep"}]
      """
    Then the call is refused with "confirmation_denied"
    And the result has "server.steps.#" = `2`
    And no site changed

  @TOOL-75 @ORI-6a
  Scenario: A last step reads nothing of a page that is not admitted
    When the model calls "run_steps" with `"steps": [{"tool": "navigate", "url": "https://unlisted.example.invalid/"}, {"tool": "read_page"}]`
    Then the call is refused with "origin_not_allowed"
    And nothing of the page comes back

  @TOOL-76
  Scenario: A wrong guess shows the names that the page has
    When the model calls "run_steps" with `"steps": [{"tool": "navigate", "url": "https://notes.example.invalid/new"}, {"tool": "fill", "name": "Title", "text": "Beans"}, {"tool": "click", "name": "Keep"}]`
    Then the call is refused with "element_not_found"
    And the page content shows "Subject"
    And no site changed

  @TOOL-70 @TOOL-71
  Scenario: A mark needs no tab or snapshot, and names nothing on the next page
    Given the model has opened "https://notes.example.invalid/"
    When the model calls "click" with `"mark": 1`
    Then the page content shows "Subject"
    When the model calls "click" with `"mark": 1`
    Then the call is refused with "element_stale"

  @TOOL-70
  Scenario: No other tab takes the place of the one that was closed
    Given the model has opened "https://notes.example.invalid/new"
    And the model has opened "https://notes.example.invalid/"
    When the model calls "close_tab"
    And the model calls "click" with `"name": "Keep"`
    Then the call is refused with "tab_not_owned"

  @TOOL-72
  Scenario: navigate opens no tab where open_tab is denied
    Given the server is started with `--disallowed-tools open_tab`
    When the model calls "navigate" with `"url": "https://notes.example.invalid/"`
    Then the call is refused with "tool_denied"

  @TOOL-77
  Scenario: A last reading that finds nothing gives the page
    When the model calls "run_steps" with `"steps": [{"tool": "navigate", "url": "https://notes.example.invalid/"}, {"tool": "read_page", "contains": "Saved"}]`
    Then the page content shows "Notebook"

  @TOOL-78
  Scenario: A name is looked for again when the page replaces its button under the pointer
    Given the model has opened this page at "https://notes.example.invalid/late":
      """
      <p onclick="if (event.target.id) fetch('/pinned', {method: 'POST'})">
        <button onpointerover="this.outerHTML = '<a id=pin href=#>Pin</a>'">Pin</button>
      </p>
      """
    When the model calls "click" with `"name": "Pin"`
    Then the site received "POST /pinned"

  @TOOL-75 @ORI-30
  Scenario: What a last step read stays on its site
    Given the operator will refuse
    And the page "https://notes.example.invalid/plot" is:
      """
      <p>Plot number 55017731</p>
      """
    When the model calls "run_steps" with `"steps": [{"tool": "navigate", "url": "https://notes.example.invalid/plot"}, {"tool": "read_page"}]`
    And the model calls "navigate" with `"url": "https://unlisted.example.invalid/55017731"`
    Then the call is refused with "confirmation_denied"

  @TOOL-131 @TOOL-132
  Scenario: A row comes with its columns' names, and a page without a main part is read all the same
    Given the model has opened this page at "https://notes.example.invalid/rooms":
      """
      <nav>Menu</nav>
      <table><tr><th colspan="2"><th>Room<th>Seats<tr><td>a<td>b<td>Blue<td>12<tr><td>c<td>d<td>Green<td>30</table>
      """
    When the model calls "read_page" with `"contains": "Green"`
    Then the page content shows "| | | Room | Seats |"
    And the page content does not show "Blue"
    When the model calls "read_page" with `"contains": "Seats"`
    Then the page content shows "| a | b | Blue | 12 |"
    When the model calls "read_page" with `"region": "main"`
    Then the page content shows "Green"
    And the page content does not show "Menu"

  @TOOL-133
  Scenario: A name that is nearly right gives the right one, and not the page
    Given the page "https://notes.example.invalid/kinds" is:
      """
      <h2>Category</h2> <button>Add New Category</button> <a href="/all">All kinds</a>
      """
    When the model calls "run_steps" with `"steps": [{"tool": "navigate", "url": "https://notes.example.invalid/kinds"}, {"tool": "click", "name": "Add Category"}]`
    Then the call is refused with "element_not_found"
    And the result has "page_content.similar.0" = `*Add New Category*`
    And the page content does not show "All kinds"
