@more-tools
Feature: A target is given by its name

  Background:
    Given the profile allows "https://account.example.invalid"

  @TOOL-30
  Scenario: A form is filled in by the words that a person reads on it
    Given the model has opened this page at "https://account.example.invalid/form":
      """
      <form method="post" action="/trips">
        <h2>City</h2>
        <label>City: * <input name="city"></label> <label>City of birth <input name="birth"></label>
        <input name="street" placeholder="Street">
        <table><tr><td>Phone<td><input name="phone"><tr><td>Fax<td>digits<td><input name="fax"></table>
        Class <select name="class"><option>Second<option>First</select>
        <p><input type="checkbox" name="meal"> With a meal</p>
        <button name="as" value="draft">Save draft</button> <button>Save</button>
        <p style="height: 3000px"></p><button>Save</button>
      </form>
      """
    When the model runs these steps:
      """
      [{"tool": "fill", "name": "city", "text": "Lyon"},
       {"tool": "fill", "name": "Street", "text": "Quai"},
       {"tool": "fill", "name": "Fax", "text": "42"},
       {"tool": "select_option", "name": "Class", "option": "First"},
       {"tool": "click", "name": "With a meal", "role": "checkbox"},
       {"tool": "click", "name": "Save"}]
      """
    Then the site received "POST /trips" with "city=Lyon&birth=&street=Quai&phone=&fax=42&class=First&meal=on"

  @TOOL-30
  Scenario: A field without a label is called by the text in it, unless that is masked
    Given the model has opened this page at "https://account.example.invalid/files":
      """
      <ul><li><input id="renamed" value="notes.txt"><li><input type="password" value="quietroom"></ul>
      <p><select id="bulk"><option>With selected:<option>Copy</select></p>
      """
    When the model calls "select_option" on the tab with `"name": "With selected", "option": "Copy"`
    Then in the page, `bulk.value` is "Copy"
    When the model calls "fill" on the tab with `"name": "notes.txt", "text": "plans.txt"`
    Then in the page, `renamed.value` is "plans.txt"
    When the model calls "fill" on the tab with `"name": "quiet", "text": "x"`
    Then the call is refused with "element_not_found"

  @TOOL-31
  Scenario: A name that several things have is refused, with marks that work
    Given the model has opened this page at "https://account.example.invalid/list":
      """
      <body onclick="fetch('/opened', {method: 'POST', body: event.target.id})"><table>
        <tr><td>Plan<td><button id="plan">Open</button>
        <tr><td>Plan B<td><button id="other">Open</button>
      </table>
      """
    When the model calls "click" on the tab with `"name": "Open"`
    Then the call is refused with "element_ambiguous"
    And the result has "page_content.candidates.1" = `*[2] button "Open" in "Plan B*`
    When the model calls "click" on the tab with `"mark": 2, "snapshot_id": ${snapshot}`
    Then the site received "POST /opened" with "other"

  @TOOL-30
  Scenario: within names a row, a form, a heading's section or a card
    Given the model has opened this page at "https://account.example.invalid/list":
      """
      <body onclick="log.append(event.target.id, ' ')">
      <nav><a href="#top" id="top">Help</a></nav> <a href="#top" id="twin">Help</a>
      <table><tr><td>Item 10<td><button id="ten">Open</button><tr><td>Item 1<td><button id="one">Open</button></table>
      <h2>Billing</h2><button id="billing">Open</button>
      <h2>Shipping</h2><button id="shipping">Open</button>
      <h2>People</h2>
      <div class="card"><div><b>Ada</b></div><div><button id="ada">Open</button></div></div>
      <div class="card"><div><b>Bo</b></div><div><button id="bo">Open</button></div></div>
      <form aria-label="Filter"><button type="button" id="filter">Open</button></form>
      <p id="log"></p>
      """
    When the model runs these steps:
      """
      [{"tool": "click", "name": "Open", "within": "Item 1"},
       {"tool": "click", "name": "Open", "within": "Shipping"},
       {"tool": "click", "name": "Open", "within": "Bo"},
       {"tool": "click", "name": "Open", "within": "Filter"},
       {"tool": "click", "name": "Help"}]
      """
    Then in the page, `log.textContent.trim()` is "one shipping bo filter top"

  @TOOL-30
  Scenario: What is repeated round a table, or folded away, makes no name ambiguous
    Given the model has opened this page at "https://account.example.invalid/posts":
      """
      <body onclick="log.append(event.target.id)">
      <div><div class="bar top">2 items <button id="above">Apply</button></div>
      <table><tr><td>One<tr><td>Two</table>
      <div class="bar bottom">2 items <button id="below">Apply</button></div></div>
      <div><table class="pager"><tr><td>1<td><button id="next">Next</button></table><table><tr><td>Three</table>
      <table class="pager"><tr><td>1<td><button>Next</button></table></div>
      <ul><li><h3 aria-expanded="true">Pages</h3><button id="pages">Add</button><li><h3>Posts</h3><div hidden><button>Add</button></div></ul>
      <p id="log"></p>
      """
    When the model runs these steps:
      """
      [{"tool": "click", "name": "Apply"}, {"tool": "click", "name": "Next"},
       {"tool": "hover", "name": "Pages"}, {"tool": "click", "name": "Add"}]
      """
    Then in the page, `log.textContent` is "abovenextpages"

  @TOOL-32
  Scenario: A row that lacks the control does not borrow its neighbour's
    Given the model has opened this page at "https://account.example.invalid/list":
      """
      <ul onclick="fetch('/archived', {method: 'POST'})"><li>Ada <button>Archive</button><li>Bo</ul>
      """
    When the model calls "click" on the tab with `"name": "Archive", "within": "Bo"`
    Then the call is refused with "element_not_found"
    And the result has "page_content.candidates.0" = `*Ada*`

  @TOOL-33
  Scenario: A name is awaited, and its row is hovered if that shows it
    Given the model has opened this page at "https://account.example.invalid/list":
      """
      <style>li a { display: none } li:hover a { display: inline }</style>
      <button onclick="setTimeout(() => list.hidden = false, 400)">Load</button>
      <div id="list" hidden onclick="log.append(event.target.id, ' ')">
        <ul><li>Ada <a href="#ada" id="ada">Edit</a><li>Bo <a href="#bo" id="bo">Edit</a></ul>
        <p onmouseenter="this.innerHTML += '<button id=made>Pin</button>'">Cy</p>
      </div>
      <p id="log"></p>
      """
    When the model runs these steps:
      """
      [{"tool": "click", "name": "Load"},
       {"tool": "click", "name": "Pin", "within": "Cy"},
       {"tool": "click", "name": "Edit", "within": "Bo"}]
      """
    Then in the page, `log.textContent.trim()` is "made bo"
    When the model calls "click" on the tab with `"name": "Edit"`
    Then the call is refused with "element_ambiguous"

  @TOOL-30
  Scenario: A name reaches shadow roots and admitted frames, and no other frame
    Given the profile allows "https://notes.example.invalid"
    And the page "https://notes.example.invalid/box" is:
      """
      <div id="host"></div>
      <script>host.attachShadow({mode: 'closed'}).innerHTML = '<form method="post" action="/notes"><button>Keep it</button></form>'</script>
      """
    And the page "https://unlisted.example.invalid/box" is:
      """
      <button>Keep</button>
      """
    And the model has opened this page at "https://account.example.invalid/framed":
      """
      <iframe src="https://unlisted.example.invalid/box"></iframe><iframe src="https://notes.example.invalid/box"></iframe>
      """
    When the model calls "click" on the tab with `"name": "Keep"`
    Then the site received "POST /notes"

  @TOOL-34
  Scenario: A target found by a part of its name is judged by the whole
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/settings":
      """
      <div onclick="fetch('/step', {method: 'POST'})">Delete <b>this project</b></div>
      """
    When the model calls "click" on the tab with `"name": "this project"`
    Then the call is refused with "confirmation_denied"
    And the window shows "Delete this project"

  @secrets @TOOL-35
  Scenario: A name confirms no guess at a masked text
    Given "4111 1111 1111 1111" is a secret
    And the model has opened this page at "https://account.example.invalid/cards":
      """
      <p>Card <span>4111</span> <span>1111</span> <span>1111</span> <span>1111</span></p>
      <p>Row 4111 1111 1111 1111 <button>Use</button></p>
      <button>Line 4111 north</button>
      """
    When the model calls "hover" on the tab with `"name": "4111"`
    Then the call succeeds
    When the model calls "click" on the tab with `"name": "Use", "within": "4111 1111"`
    Then the call is refused with "element_not_found"

  @TOOL-130
  Scenario: A row is not hovered against the operator's rule
    Given the profile sets "permissions.disallowed_tools" to `["hover"]`
    And the model has opened this page at "https://account.example.invalid/list":
      """
      <style>li a { display: none } li:hover a { display: inline }</style>
      <ul><li onmouseenter="log.append('hovered')">Ada <a href="#ada">Edit</a></ul><p id="log">Not</p>
      """
    When the model calls "click" on the tab with `"name": "Edit"`
    Then the call is refused with "tool_denied"
    And in the page, `log.textContent` is "Not"

  @TOOL-30
  Scenario: within names a form by the label of one of its fields
    Given the model has opened this page at "https://account.example.invalid/settings":
      """
      <form><div class="field"><label for="a">Description</label><textarea id="a"></textarea></div>
        <div class="field"><button type="button" onclick="log.append('first')">Update</button> or <a href="/">go back</a></div></form>
      <form><div class="field"><label for="b">Website</label><input id="b"></div>
        <div class="field"><button type="button" onclick="log.append('second')">Update</button></div></form><p id="log"></p>
      """
    When the model calls "click" on the tab with `"name": "Update", "within": "Description"`
    Then in the page, `log.textContent` is "first"

  @TOOL-30
  Scenario: A legend names its one field, a label reaches past a list, and a field leaves a click to its button
    Given the model has opened this page at "https://account.example.invalid/rows":
      """
      <form method="post" action="/rows">
        <fieldset><legend>Format</legend>as <label>a file <select name="as"><option>CSV<option>SQL</select></label></fieldset>
        <fieldset><legend>Whole result</legend><label><input type="checkbox" name="all">3 rows</label></fieldset>
        <div><label>New title</label><div><select name="in"><option>Main</select><input name="title"></div></div>
        <div><input type="search" name="q" aria-label="Search"><button>Search</button></div>
      </form>
      """
    When the model runs these steps:
      """
      [{"tool": "select_option", "name": "Format", "option": "SQL"},
       {"tool": "click", "name": "Whole result"},
       {"tool": "fill", "name": "New title", "text": "Tides"},
       {"tool": "press_key", "name": "Search", "key": "a"},
       {"tool": "click", "name": "Search"}]
      """
    Then the site received "POST /rows" with "as=SQL&all=on&in=Main&title=Tides&q=a"

  @TOOL-30
  Scenario: Words stand for a control by their place, and words in a script for none
    Given the model has opened this page at "https://account.example.invalid/places":
      """
      <body onclick="log.append(event.target.id, ' ')">
      <div>First <input id="first"> Last <input id="last"></div><p><input id="code"><span>Postcode</span></p>
      <div style="position: relative"><h3>Kettle</h3><a id="card" href="#kettle" style="position: absolute; inset: 0"></a></div>
      <div><span>Newsletter</span> <button id="news" role="switch" style="padding: 9px"></button></div>
      <table><tr><th>Who<th>Read<th>Write<tr><td>Bo<td><input type="checkbox"><td><input id="write" type="checkbox"></table>
      <style>li ul { display: none } li:hover > ul { display: block }</style>
      <ul><li>File<ul><li>Recent<ul><li><a id="deep" href="#plan">plan.txt</a></ul></ul></ul>
      <label for="letter">Letter</label><textarea id="letter" hidden></textarea>
      <div><iframe id="editor" title="Letter editor" height="40" srcdoc="<body contenteditable>old"></iframe></div>
      <p id="log"></p><script>// Letter</script>
      """
    When the model runs these steps:
      """
      [{"tool": "fill", "name": "Last", "text": "b"}, {"tool": "fill", "name": "Postcode", "text": "c"},
       {"tool": "fill", "name": "Letter", "text": "d"},
       {"tool": "click", "name": "Kettle"}, {"tool": "click", "name": "Newsletter"},
       {"tool": "click", "name": "Write", "within": "Bo"}, {"tool": "click", "name": "plan.txt"}]
      """
    Then in the page, `[first.value, last.value, code.value, editor.contentDocument.body.textContent].join()` is ",b,c,d"
    And in the page, `log.textContent.trim()` is "card news write deep"
