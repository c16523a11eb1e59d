@widgets @TOOL-36
Feature: What answers a pointer can be reached, though it is no control

  Background:
    Given the profile allows "https://account.example.invalid"

  Scenario: Listeners, focusability and hover styles earn a mark
    Given the model has opened this page at "https://account.example.invalid/things":
      """
      <style>i { display: inline-block; width: 16px; height: 16px; background: gray } .star:hover { cursor: pointer }</style>
      <div id="own">Listens</div>
      <div><a>Anchor</a></div>
      <ul id="files"><li>first.txt<li>second.txt</ul>
      <div><span tabindex="-1">Roving</span></div>
      <div><i class="star"></i></div>
      <div style="cursor: pointer"><i class="icon-left"></i><i class="icon-right"></i></div>
      <p>Only words</p>
      <script>for (const each of [own, files]) each.addEventListener('dblclick', () => {})</script>
      """
    Then the result has:
      | page_content.tree.0 | [1] generic "Listens"      |
      | page_content.tree.1 | [2] generic "Anchor"       |
      | page_content.tree.3 | [4] listitem "second.txt"  |
      | page_content.tree.4 | [5] generic "Roving"       |
      | page_content.tree.5 | [6] generic hint="star"    |
      | page_content.tree.8 | *[9] generic hint="right"* |
      | page_content.tree.9 | text "Only words"          |

  Scenario: Shapes, ports, drop zones and canvases are in the tree
    Given the model has opened this page at "https://account.example.invalid/board":
      """
      <svg width="200" height="40"><rect role="button" aria-label="North" width="30" height="30"/></svg>
      <svg width="200" height="40"><g style="cursor: move"><rect width="90" height="30" fill="#abc"/><text y="20">Timer</text>
        <rect class="port" x="85" y="10" width="10" height="10" style="cursor: crosshair"/></g></svg>
      <div id="done" style="width: 200px; height: 80px"></div>
      <canvas id="chart" width="300" height="100"></canvas>
      <script>done.addEventListener('drop', () => {})</script>
      """
    Then the result has:
      | page_content.tree.0 | [1] button "North"                       |
      | page_content.tree.2 | *[3] generic hint="port"*                |
      | page_content.tree.3 | [4] generic hint="done" 200x80 droppable |
      | page_content.tree.4 | [5] canvas hint="chart" 300x100          |

  Scenario: A table whose every cell listens keeps its lines, and a cell is reached by its words
    Given the model has opened this page at "https://account.example.invalid/grid":
      """
      <table><tr><td>1<td>Blue room<td>free<tr><td>2<td>Red room<td>free</table>
      <script>
        for (const cell of document.querySelectorAll('td'))
          cell.addEventListener('dblclick', () => cell.innerHTML = `<input aria-label="Row ${cell.parentNode.rowIndex + 1}">`);
      </script>
      """
    Then the result has "page_content.tree.#" = `3`
    When the model calls "click" on the tab with `"name": "free", "within": "Red room", "count": 2`
    Then the page content shows "Row 2"

  Scenario: A control with a hidden twin has one mark
    Given the model has opened this page at "https://account.example.invalid/twin":
      """
      <label><span role="radio" aria-checked="true" tabindex="0" aria-label="Daily">o</span><input type="radio" checked
        aria-hidden="true" tabindex="-1" style="position: absolute; width: 1px; height: 1px; clip-path: inset(50%)">Daily</label>
      """
    Then the page content shows "[1] radio"
    And the page content does not show "[2]"

  Scenario: A map's regions, a node under its label, a cell's icon and a rating's star are each reached
    Given the model has opened this page at "https://account.example.invalid/plan":
      """
      <svg id="land" width="200" height="40"><path id="FR" d="M0 0h60v40h-60z"><title>France</title></path><path id="DE" d="M70 0h60v40h-60z"/></svg>
      <img alt="Floor" usemap="#rooms" width="200" height="40" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
      <map name="rooms"><area id="hall" coords="150,0,200,40" href="#hall" alt="Hall"></map>
      <svg width="200" height="40">
        <g><rect id="tick" cursor="move" width="90" height="30" fill="tan"/><text x="9" y="20" pointer-events="none">Tick</text></g>
        <g><rect x="100" width="90" height="30" fill="tan"/><text x="109" y="20" pointer-events="none">Show</text></g></svg>
      <table><tr><td>a.txt<td><i id="pin" class="icon-pin" style="padding: 8px"></i></table>
      <p style="cursor: pointer"><span>★</span><span id="two">★</span><span>★</span></p><p id="log"></p>
      <script>
        land.addEventListener('click', () => {});
        addEventListener('mouseup', (event) => log.append(event.target.id, ' '));
      </script>
      """
    Then the page content shows "hint=\"DE\""
    When the model runs these steps:
      """
      [{"tool": "click", "mark": ${mark:Tick}}, {"tool": "click", "name": "Tick"}, {"tool": "click", "name": "France"},
       {"tool": "click", "name": "Hall"}, {"tool": "click", "name": "pin", "within": "a.txt"}]
      """
    Then in the page, `log.textContent.trim()` is "tick tick FR hall pin"
    When the model calls "hover" on the tab with `"name": "★"`
    Then the call is refused with "element_ambiguous"
    And the result has "page_content.candidates.#" = `3`

  Scenario: A card that is selected, and so unlike its neighbours, is still the same card
    Given the model has opened this page at "https://account.example.invalid/cards":
      """
      <div class="card">Kettle <button onclick="log.append('opened')">Open</button></div><div class="card">Cup <button>Open</button></div>
      <p id="log"></p>
      """
    And the model has noted "Open"
    When the page runs `document.querySelector('.card').classList.add('selected')`
    And the model clicks "Open"
    Then in the page, `log.textContent` is "opened"

  Scenario: A spin button takes a value, a menu is named by its opener, and a search finds a hint
    Given the model has opened this page at "https://account.example.invalid/mail":
      """
      <div id="hours" role="spinbutton" tabindex="0" aria-label="Hours" aria-valuenow="3"
        onkeydown="ariaValueNow = +ariaValueNow + (event.key === 'ArrowUp')">h</div>
      <nav><a href="#folder">Archive</a></nav><textarea name="wikitext"></textarea>
      <p><button aria-haspopup="true" aria-expanded="true">Move to</button></p>
      <ul role="menu"><li role="menuitem" onclick="hours.append(hours.ariaValueNow)">Archive</ul>
      """
    When the model calls "fill" on the tab with `"name": "Hours", "text": "5"`
    And the model calls "click" on the tab with `"name": "Archive", "within": "Move to"`
    Then in the page, `hours.textContent` is "h5"
    When the model searches the page for "wikitext"
    Then the page content shows "hint=\"wikitext\""
