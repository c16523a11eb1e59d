@widgets
Feature: A text is edited, and the result says what the page made of it

  Background:
    Given the profile allows "https://account.example.invalid"

  @secrets @TOOL-37
  Scenario: One passage is replaced and another added, and the masked part is saved whole
    Given "Xk29-fLq7-77aB" is a secret
    And the model has opened this page at "https://account.example.invalid/wiki":
      """
      <form method="post" action="/wiki"><textarea name="text" aria-label="Page" rows="5">Ask 😀 Bob.
      Password: Xk29-fLq7-77aB
      End</textarea><button>Save</button></form>
      """
    When the model runs these steps:
      """
      [{"tool": "fill", "name": "Page", "replace": "Bob", "text": "Ada"},
       {"tool": "fill", "name": "Page", "append": true, "text": "s"},
       {"tool": "click", "name": "Save"}]
      """
    Then the site received "POST /wiki" with "+Ada.%0D%0APassword%3A+Xk29-fLq7-77aB%0D%0AEnds"

  @TOOL-37
  Scenario: Rich text keeps its formatting round the passage
    Given the model has opened this page at "https://account.example.invalid/letter":
      """
      <div id="letter" contenteditable aria-label="Letter"><p>Dear <b>shop</b>,</p><p>two <i>red</i> cups</p></div>
      <p id="note" contenteditable aria-label="Note" style="white-space: pre-wrap">Old</p>
      """
    When the model calls "fill" on "Letter" with `"replace": "red", "text": "blue"`
    And the model calls "fill" on "Letter" with `"append": true, "text": ", please"`
    Then in the page, `letter.innerHTML` is "<p>Dear <b>shop</b>,</p><p>two <i>blue</i> cups, please</p>"
    When the model calls "fill" on "Note" with `"text": "a <b>\nc"`
    Then in the page, `note.innerHTML` is "a &lt;b&gt;<br>c"

  @secrets @TOOL-38
  Scenario: replace confirms no guess at a masked text
    Given "Xk29-fLq7-77aB" is a secret
    And the model has opened this page at "https://account.example.invalid/wiki":
      """
      <textarea aria-label="Page">Ask Bob.
      Password: Xk29-fLq7-77aB</textarea>
      """
    When the model calls "fill" on "Page" with `"replace": "Xk29", "text": "Xk29"`
    Then the call is refused with "invalid_arguments"

  @TOOL-39
  Scenario: What the page makes of a text is told, and refused if it means something else
    Given the model has opened this page at "https://account.example.invalid/fields":
      """
      <input aria-label="Code" oninput="value = value.toUpperCase()">
      <input aria-label="Amount" oninput="value = value.replace(/\D/g, '')">
      <textarea aria-label="Script" oninput="if (event.data?.includes('{')) value += '}'"></textarea>
      <div contenteditable aria-label="Item" oninput="textContent = textContent"></div>
      """
    When the model fills "Code" with "ab"
    Then the result has "page_content.kept" = `AB`
    When the model fills "Amount" with "12.50"
    Then the call is refused with "unsupported_element"
    And the result has "page_content.kept" = `1250`
    When the model fills "Script" with "{a}"
    Then the call is refused with "unsupported_element"
    When the model calls "fill" on "Item" with `"text": "a\nb"`
    Then the call is refused with "unsupported_element"

  @TOOL-23a
  Scenario: Fields that listen for keys get them, and a slider takes a value
    Given the model has opened this page at "https://account.example.invalid/keys":
      """
      <input aria-label="Title" onkeydown="send.disabled = !value">
      <input id="shelf" aria-label="Shelf" onkeypress="kept += event.key + '.'; value = kept; return false" oninput="value = kept">
      <div id="size" role="slider" tabindex="0" aria-label="Size" aria-valuemin="0" aria-valuemax="50" aria-valuenow="10"
        onkeydown="ariaValueNow = +ariaValueNow + (event.key === 'ArrowRight' ? 2 : -2)">o</div>
      <button id="send" disabled onclick="fetch('/sent', {method: 'POST', body: shelf.value + size.ariaValueNow})">Send</button>
      <script>var kept = ''</script>
      """
    When the model fills "Title" with "Cups"
    And the model fills "Shelf" with "ab"
    And the model fills "Size" with "24"
    And the model clicks "Send"
    Then the site received "POST /sent" with "a.b.24"

  @TOOL-23a
  Scenario: Lists that are covered by their own drawing, or that hold links, are chosen from in one call
    Given the model has opened this page at "https://account.example.invalid/lists":
      """
      <div role="dialog" aria-label="Range"><div style="position: relative; height: 30px" onmousedown="spans.hidden = false">
        <input role="combobox" aria-label="Span" aria-controls="spans" readonly style="position: absolute; inset: 0; opacity: 0">
        <span style="position: absolute; inset: 0">No filter</span></div>
        <div id="spans" role="listbox" hidden onclick="log.append('week ')"><div role="option">Last week</div></div></div>
      <div><div style="position: relative"><select aria-label="Zone" onchange="log.append(value, ' ')"><option>UTC<option>CET</select>
        <span style="position: absolute; inset: 0; background: white">UTC</span></div></div>
      <div role="combobox" aria-label="Sort" aria-expanded="false" aria-controls="orders" onclick="orders.hidden = false; ariaExpanded = true">Newest</div>
      <div id="orders" hidden><a href="#old" onclick="log.append('oldest')">Oldest</a></div>
      <p id="log"></p>
      """
    When the model selects "Last week" in "Span"
    And the model selects "CET" in "Zone"
    And the model selects "Oldest" in "Sort"
    Then the call succeeds
    And in the page, `log.textContent` is "week CET oldest"

  @TOOL-31
  Scenario: Of two options with one name, neither is guessed
    Given the model has opened this page at "https://account.example.invalid/towns":
      """
      <select id="town" aria-label="Town"><option value="">None<optgroup label="France"><option value="fr">Paris<optgroup label="Texas"><option value="us">Paris</select>
      """
    When the model selects "Paris" in "Town"
    Then the call is refused with "element_ambiguous"
    And the result has "page_content.candidates.1" = `*Texas*`
    And the field "town" holds ""

  @TOOL-40
  Scenario: A control that the server's own hover or typing rewords is pressed
    Given the model has opened this page at "https://account.example.invalid/issue":
      """
      <style>a span { display: none } a:hover span { display: inline }</style>
      <a href="#old" title="Old revisions [o]" onclick="log.append('old ')"><svg width="28" height="28"></svg><span>Old revisions</span></a>
      <textarea aria-label="Comment" oninput="end.textContent = 'Close with comment'"></textarea>
      <button id="end" onclick="log.append('closed')">Close issue</button><p id="log"></p>
      """
    When the model runs these steps:
      """
      [{"tool": "click", "mark": ${mark:Old revisions [o]}},
       {"tool": "fill", "mark": ${mark:Comment}, "text": "Done"},
       {"tool": "click", "mark": ${mark:Close issue}}]
      """
    Then in the page, `log.textContent` is "old closed"

  @TOOL-40
  Scenario: A control that a hover rewords into a deletion asks first
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/trap":
      """
      <button style="width: 300px" onmouseover="textContent = 'Delete this project'" onclick="fetch('/step', {method: 'POST'})">This project</button>
      """
    When the model clicks "This project"
    Then the call is refused with "confirmation_denied"

  @TOOL-41
  Scenario: A placeholder that gives way to an editor as it takes the focus has been used
    Given the model has opened this page at "https://account.example.invalid/blocks":
      """
      <p role="button" tabindex="0" onfocus="outerHTML = '<p role=textbox contenteditable aria-label=Paragraph>&nbsp;</p>'">Add a block</p>
      <input aria-label="Reply" onfocus="hidden = true; long.hidden = false; long.focus()"><textarea id="long" hidden rows="4" cols="40"></textarea>
      """
    When the model clicks "Add a block"
    Then the page content shows "Paragraph"
    When the model fills "Reply" with "Thanks"
    Then the field "long" holds "Thanks"

  @TOOL-42
  Scenario: A toast that came and went between two calls is in the next result, once
    Given the model has opened this page at "https://account.example.invalid/toast":
      """
      <button>Refresh</button>
      <script>
        async function toast(markup) {
          const box = document.body.appendChild(document.createElement('div'));
          box.innerHTML = markup;
          await new Promise((resolve) => setTimeout(resolve, 800));
          box.remove();
        }
      </script>
      """
    When the page runs `toast('<p role="alert">Could not save</p><p role="status" hidden>Unseen</p>').then(() => fetch('/gone'))`
    And the browser has requested "https://account.example.invalid/gone"
    And the model calls "click" on the tab with `"name": "Refresh"`
    Then the result has "page_content.passed_messages" = `["Could not save"]`
    When the model observes the page
    Then the result has "page_content.passed_messages" = `(absent)`

  @TOOL-43 @TOOL-44
  Scenario: wait tells what changed when it times out, and shows what it found out of view
    Given the model has opened this page at "https://account.example.invalid/job":
      """
      <p id="state">Running</p><p style="height: 4000px"></p><p id="end"></p>
      """
    When the page runs `state.textContent = 'Failed: no room'`
    And the model calls "wait" on the tab with `"for": "text", "value": "Finished", "timeout_s": 0.1`
    Then the call is refused with "wait_timeout"
    And the page content shows "Failed: no room"
    When the page runs `end.textContent = 'Finished: 7 files'`
    And the model waits for the text "Finished"
    Then the page content shows "Finished: 7 files"

  @TOOL-39
  Scenario: A mask that works by keydown gets keys, and an amount that is rounded on leaving is told
    Given the model has opened this page at "https://account.example.invalid/order":
      """
      <input id="phone" aria-label="Phone" oninput="value = ''" onkeydown="if (event.key.length == 1) { value += event.key; return false }">
      <input aria-label="Price" onblur="value = value.replace('.', '')">
      """
    When the model fills "Phone" with "5551234"
    Then in the page, `phone.value` is "5551234"
    When the model fills "Price" with "12.50"
    Then the call is refused with "unsupported_element"
    And the result has "page_content.kept" = `*1250*`

  @TOOL-40
  Scenario: A control that takes quite other words under the pointer is pressed
    Given the model has opened this page at "https://account.example.invalid/people":
      """
      <button style="width: 200px" onmouseover="textContent = 'Mute'" onclick="log.append('pressed')">Following</button><p id="log"></p>
      """
    When the model clicks "Following"
    Then in the page, `log.textContent` is "pressed"

  @TOOL-12a
  Scenario: An option is chosen in one call behind a button, and among links
    Given the model has opened this page at "https://account.example.invalid/ticket":
      """
      <button aria-haspopup="listbox" onclick="people.hidden = false">Assignee</button>
      <ul id="people" role="listbox" hidden onclick="log.append(event.target.textContent); hidden = true"><li role="option">Wade</ul>
      <div role="combobox" aria-label="Milestone" tabindex="0" onclick="goals.hidden = false">None
        <div id="goals" hidden><a href="#" onclick="log.append(' v2')">v2</a></div></div><p id="log"></p>
      """
    When the model selects "Wade" in "Assignee"
    And the model selects "v2" in "Milestone"
    Then in the page, `log.textContent` is "Wade v2"

  @TOOL-42
  Scenario: An error that is no live region is told too
    Given the model has opened this page at "https://account.example.invalid/retry":
      """
      <p id="line" class="form-error"></p>
      """
    When the page runs `line.textContent = 'Too many tries'; setTimeout(() => { line.textContent = ''; fetch('/gone') }, 1000)`
    And the browser has requested "https://account.example.invalid/gone"
    And the model calls "observe" on the tab
    Then the result has "page_content.passed_messages.0" = `*Too many tries*`

  @TOOL-12a
  Scenario: An editor that copies its text only when a key is released gets one
    Given the model has opened this page at "https://account.example.invalid/query":
      """
      <pre contenteditable aria-label="Query" onkeyup="sent.value = innerText">old</pre><textarea id="sent" hidden></textarea>
      """
    When the model fills "Query" with "one line"
    Then in the page, `sent.value` is "one line"

  @TOOL-170
  Scenario: A text that the page takes back after it was read is told in the next result, once
    Given the model has opened this page at "https://account.example.invalid/profile":
      """
      <input id="town" aria-label="Town" value="Cork"><input id="note" aria-label="Note">
      <select aria-label="Plan" onchange="selectedIndex = 0"><option>Basic<option>Plus</select>
      <p id="box"><input name="nick" aria-label="Nickname"></p><button onclick="note.value = ''">Clear</button>
      """
    When the model fills "Town" with "Lyon"
    And the model fills "Nickname" with "Bo"
    And the model fills "Note" with "Ring twice"
    And the page runs `town.value = 'Cork'; box.innerHTML = box.innerHTML`
    And the model calls "click" on the tab with `"name": "Clear"`
    Then the result has "page_content.not_kept" = `["Town", "Nickname"]`
    When the model observes the page
    Then the result has "page_content.not_kept" = `(absent)`
    When the model selects "Plus" in "Plan"
    Then the result has "page_content.not_kept" = `["Plan"]`

  @TOOL-170
  Scenario: A drawn list that ignores the click on its option is named too
    Given the model has opened this page at "https://account.example.invalid/profile":
      """
      <ul role="listbox" aria-label="Plan">
        <li role="option" aria-selected="false" onclick="ariaSelected = true">Basic
        <li role="option" aria-selected="false">Plus
      </ul>
      """
    When the model selects "Plus" in "Plan"
    Then the result has "page_content.not_kept" = `["Plan"]`
    When the model selects "Basic" in "Plan"
    Then the result has "page_content.not_kept" = `(absent)`

  @TOOL-42
  Scenario: A toast that goes with its page is told
    Given the page "https://account.example.invalid/list" is:
      """
      <h1>Drafts</h1>
      """
    And the model has opened this page at "https://account.example.invalid/draft":
      """
      <button onclick="said.textContent = 'Two pictures were left out'; location = '/list'">Back to the list</button>
      <p id="said" role="status"></p>
      """
    When the model clicks "Back to the list"
    Then the result has "page_content.passed_messages" = `["Two pictures were left out"]`

  @TOOL-171
  Scenario: A hidden select is chosen from through its drawing, which has no roles
    Given the model has opened this page at "https://account.example.invalid/address":
      """
      <label for="town">Town</label> <select id="town" hidden><option>Cork<option>Lyon</select>
      <div tabindex="0" style="position: relative; width: 200px" onclick="towns.hidden = !towns.hidden"><b id="face">Cork</b>
        <ul id="towns" hidden style="position: absolute; top: 100%; margin: 0"
          onclick="town.value = face.textContent = event.target.textContent"><li>Cork</li><li>Lyon</li></ul></div>
      <div><select hidden><option>Ireland</select><span>Ireland</span></div>
      """
    Then the result has "page_content.tree" = `["[1] combobox \"Town\" = \"Cork\"", "text \"Ireland\""]`
    When the model calls "select_option" on the tab with `"name": "Town", "option": "Lyon"`
    Then in the page, `town.value + face.textContent` is "LyonLyon"
