@more-tools
Feature: Points, distances, held keys and shortcuts

  Background:
    Given the profile allows "https://account.example.invalid"

  @TOOL-50
  Scenario: checked sets a state, and tells when the page keeps another
    Given the model has opened this page at "https://account.example.invalid/form":
      """
      <form method="post" action="/options">
        <label><input type="checkbox" name="news" checked> News</label>
        <label><input type="checkbox" name="tips"> Tips</label>
        <label><input type="checkbox" name="offers" checked> Offers</label>
        <label><input type="checkbox" name="fixed" onclick="return false"> Fixed</label>
        <button>Save</button>
      </form>
      """
    When the model calls "click" on "Fixed" with `"checked": true`
    Then the call is refused with "unsupported_element"
    When the model calls "click" on "Save" with `"checked": true`
    Then the call is refused with "unsupported_element"
    When the model runs these steps:
      """
      [{"tool": "click", "name": "News", "checked": true},
       {"tool": "click", "name": "Tips", "checked": true},
       {"tool": "click", "name": "Offers", "checked": false},
       {"tool": "click", "name": "Save"}]
      """
    Then the site received "POST /options" with "news=on&tips=on"
    And the site received "POST /options" 1 time

  @TOOL-51 @TOOL-53
  Scenario: A drawing is clicked at a point, with held keys, and dragged by a distance
    Given the model has opened this page at "https://account.example.invalid/sketch":
      """
      <canvas aria-label="Sketch" width="300" height="2000" style="display: block"></canvas>
      <script>
        const sketch = document.querySelector('canvas'), seen = [];
        sketch.onpointerdown = sketch.onpointerup = (e) =>
          seen.push([e.offsetX, e.offsetY, e.shiftKey && 'shift', e.ctrlKey && 'control'].filter(Boolean).join(' '));
      </script>
      """
    When the model runs these steps:
      """
      [{"tool": "click", "name": "Sketch", "x": 20, "y": 30, "modifiers": ["Shift", "Control"]},
       {"tool": "drag", "name": "Sketch", "x": 40, "y": 1500, "dx": 100, "dy": -50}]
      """
    Then in the page, `seen.join()` is "20 30 shift control,20 30 shift control,40 1500,140 1450"
    When the model calls "click" on the tab with `"name": "Sketch", "x": 300, "y": 10`
    Then the call is refused with "unsupported_element"
    And the result has "page_content.size.width" = `300`

  @TOOL-52
  Scenario Outline: What lies at a point, or at the end of a drag, is judged
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/board":
      """
      <style>#board > * { position: absolute; top: 0; width: 100px; height: 40px; margin: 0 }</style>
      <section id="board" aria-label="Board" tabindex="0" style="position: relative; height: 200px">
        <button style="left: 0">Card</button>
        <button style="left: 200px" onpointerup="fetch('/1', {method: 'POST'})">Delete project</button>
        <div style="left: 400px; cursor: pointer" onclick="fetch('/2', {method: 'POST'})"><b>Delete</b> <i style="display: block">everything</i></div>
      </section>
      """
    When the model calls "<tool>" on the tab with `<arguments>`
    Then the call is refused with "confirmation_denied"
    And the window shows "Delete"
    And no site changed

    Examples:
      | tool  | arguments                                     |
      | click | "name": "Board", "x": 250, "y": 20            |
      | click | "name": "Delete everything", "x": 20, "y": 28 |
      | click | "name": "everything"                          |
      | drag  | "name": "Card", "dx": 200                     |

  @TOOL-52
  Scenario: A point is not judged by another control of its box
    Given the model has opened this page at "https://account.example.invalid/board":
      """
      <section aria-label="Board" tabindex="0">
        <button style="width: 100px; height: 40px" onclick="document.body.append('Opened')">Card</button>
        <button>Delete project</button>
      </section>
      """
    When the model calls "click" on the tab with `"name": "Board", "x": 50, "y": 20`
    Then the browser shows "Opened"
    And the operator was asked 0 times

  @TOOL-54
  Scenario: A pane scrolls sideways, and a map gets the wheel
    Given the model has opened this page at "https://account.example.invalid/wide":
      """
      <div id="pane" style="width: 300px; overflow-x: auto"><p style="width: 3000px"><button>Monday</button></div>
      <canvas id="map" aria-label="Map" width="300" height="200"></canvas>
      <script>map.addEventListener('wheel', (e) => { e.preventDefault(); window.turned = `${e.deltaX} ${e.deltaY}`; })</script>
      """
    When the model runs these steps:
      """
      [{"tool": "scroll", "name": "Monday", "dx": 400}, {"tool": "scroll", "dx": 100},
       {"tool": "scroll", "name": "Map", "dx": 30, "dy": -120}]
      """
    Then in the page, `pane.scrollLeft + ', ' + turned` is "500, 30 -120"

  @TOOL-55
  Scenario: Text is selected by clicks, a drag and keys
    Given the model has opened this page at "https://account.example.invalid/text":
      """
      <p style="font: 20px monospace; width: 400px">alpha beta gamma</p>
      <input aria-label="Title" value="first draft">
      """
    When the model calls "click" on the tab with `"name": "alpha beta gamma", "x": 90, "y": 10, "count": 2`
    Then in the page, `String(getSelection())` is "beta"
    When the model calls "drag" on the tab with `"name": "alpha beta gamma", "x": 1, "y": 10, "dx": 60`
    Then in the page, `String(getSelection())` is "alpha"
    When the model presses "End" on "Title"
    And the model presses "Shift+Home"
    Then in the page, `String(getSelection())` is "first draft"

  @TOOL-56
  Scenario: An application's shortcuts reach it
    Given the model has opened this page at "https://account.example.invalid/editor":
      """
      <textarea aria-label="Note"></textarea>
      <script>
        const seen = [];
        onkeydown = (e) => { if (!['Control', 'Shift'].includes(e.key)) seen.push((e.ctrlKey ? '^' : '') + e.key); };
      </script>
      """
    When the model presses "Control+s" on "Note"
    And the model presses "Control+Shift+p"
    And the model presses "F1"
    Then in the page, `seen.join()` is "^s,^P,F1"
