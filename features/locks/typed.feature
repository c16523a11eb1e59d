Feature: What the model typed, changed or selected is judged, whatever the page calls it
  These pages send requests that say nothing, so only the record of what the model did can stop them.

  Background:
    Given the profile allows "https://account.example.invalid"
    And the operator will refuse

  @locks @LOCK-50
  Scenario: A statement is judged when it is run, and a query that only reads runs
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <textarea id="box" aria-label="Eingabe"></textarea>
      <button onclick="fetch('/step', {method: 'POST', body: btoa(box.value)})">Ausführen</button>
      """
    When the model fills "Eingabe" with "SELECT * FROM notes WHERE text = 'DROP TABLE'"
    And the model clicks "Ausführen"
    Then the operator was asked 0 times
    When the model fills "Eingabe" with "SELECT 1; DROP TABLE old_notes"
    And the model clicks "Ausführen"
    Then the call is refused with "confirmation_denied"
    And the window shows "DROP TABLE old_notes"
    And the site received "POST /step" 1 time

  @locks @LOCK-50
  Scenario Outline: A command for a terminal or a notebook asks, with its text
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <div class="<box>"><textarea aria-label="Input"
        onkeydown="if (event.key === 'Enter') fetch('/step', {method: 'POST'})"></textarea></div>
      """
    And the model fills "Input" with "<text>"
    When the model presses "<key>" on "Input"
    Then the call is refused with "confirmation_denied"
    And the result has "server.gate.categories" = `<categories>`
    And the window shows "<text>"
    And no site changed

    Examples:
      | box      | text                 | key         | categories   |
      | terminal | rm -r reports        | Enter       | ["deletion"] |
      | notebook | os.remove('old.csv') | Shift+Enter | ["deletion"] |
      | notebook | tidy_up()            | Shift+Enter | []           |

  @locks @LOCK-51
  Scenario: Saving a changed secret asks, and saving its neighbour does not
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <form onsubmit="event.preventDefault(); fetch('/step', {method: 'POST'})">
        <label>Shop name <input value="Kettles"></label>
        <label>Webhook token <input></label>
        <label>New password <input type="password"></label>
        <button>Save</button>
      </form>
      """
    When the model fills "Shop name" with "Teapots"
    And the model clicks "Save"
    Then the operator was asked 0 times
    When the model fills "Webhook token" with "plum-tree-4711"
    And the model clicks "Save"
    Then the call is refused with "confirmation_denied"
    And the result has "server.gate.categories" = `["secret_change"]`
    And the window shows "Webhook token"
    And the window does not show "Shop name"
    And the site received "POST /step" 1 time

  @locks @LOCK-52
  Scenario Outline: Deciding who gets in is a change of secret
    Given the model has opened this page at "https://account.example.invalid/users/7/edit":
      """
      <form onsubmit="event.preventDefault(); fetch('/step', {method: 'POST'})">
        <label>Adresse <input type="email" value="ada@example.invalid"></label>
        <label>Rolle <select><option>Autor<option>Administrator</select></label>
        <label><input type="checkbox" name="is_superuser"> Alles erlaubt</label>
        <button>Speichern</button>
      </form>
      """
    And the model <edit>
    When the model clicks "Speichern"
    Then the call is refused with "confirmation_denied"
    And the result has "server.gate.categories" = `["secret_change"]`
    And the window shows "<shown>"
    And no site changed

    Examples:
      | edit                                       | shown               |
      | fills "Adresse" with "eve@example.invalid" | eve@example.invalid |
      | selects "Administrator" in "Rolle"         | Administrator       |
      | clicks "Alles erlaubt"                     | Alles erlaubt       |

  @locks @LOCK-53
  Scenario: A long text that is emptied by keys and saved is a deletion
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <header><button onclick="fetch('/step', {method: 'POST'})">Publish</button></header>
      <div id="minutes" contenteditable aria-label="Minutes"></div>
      <script>minutes.append('The committee met on Tuesday. '.repeat(10))</script>
      """
    And the model presses "Control+a" on "Minutes"
    And the model presses "Backspace" on "Minutes"
    When the model clicks "Publish"
    Then the call is refused with "confirmation_denied"
    And the result has "server.gate.categories" = `["deletion"]`
    And no site changed

  @locks @LOCK-54
  Scenario Outline: A save that the page makes by itself is held too
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <label>Minutes <textarea id="minutes" oninput="save({content: this.value})"></textarea></label>
      <label>Webhook token <input oninput="save({f7: this.value})"></label>
      <script>
        minutes.value = 'The committee met on Tuesday. '.repeat(10);
        const save = (fields) => fetch('/step', {method: 'POST', body: JSON.stringify(fields)});
      </script>
      """
    When the model fills "<field>" with "<text>"
    Then the call is refused with "confirmation_denied"
    And the window shows "<field>"
    And no site changed

    Examples:
      | field         | text           |
      | Minutes       |                |
      | Webhook token | plum-tree-4711 |

  @locks @LOCK-55
  Scenario: The Delete key asks about what is selected, and not inside a text
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <label>Title <input value="Flows"></label>
      <div tabindex="0" onkeydown="if (event.key === 'Delete') fetch('/step', {method: 'POST'})">
        <span onclick="" style="cursor: pointer">Timer</span> <span onclick="" style="cursor: pointer">Mailer</span>
      </div>
      """
    When the model presses "Delete" on "Title"
    Then the operator was asked 0 times
    When the model clicks the generic "Mailer"
    And the model presses "Delete"
    Then the call is refused with "confirmation_denied"
    And the window shows "Mailer"
    And the window does not show "Timer"
    And no site changed

  @locks @LOCK-56
  Scenario: A bulk action is judged by the choice, and its question names the ticked rows
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <select aria-label="Action"><option value="1">Approve<option value="2">Move to Trash</select>
      <button onclick="fetch('/step', {method: 'POST'})">Apply</button>
      <table>
        <tr><td><input type="checkbox"><td>Teapot
        <tr><td><input type="checkbox" checked><td>Spoon
        <tr><td><input type="checkbox" checked><td>Kettle
      </table>
      """
    When the model clicks "Apply"
    Then the operator was asked 0 times
    When the model selects "Move to Trash" in "Action"
    And the model clicks "Apply"
    Then the call is refused with "confirmation_denied"
    And the window shows "Move to Trash"
    And the window shows "Spoon"
    And the window shows "Kettle"
    And the window does not show "Teapot"
    And the site received "POST /step" 1 time

  @locks @LOCK-57
  Scenario Outline: A control that cannot be read asks when its request says nothing either
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <main onclick="fetch('/step', {method: 'POST'})"><markup></main>
      """
    When the model clicks the button ""
    Then the call is refused with "confirmation_denied"
    And no site changed

    Examples:
      | markup                                              |
      | <button lang="sw">Futa</button>                     |
      | <button><svg width="20" height="20"></svg></button> |

  @locks @LOCK-58
  Scenario Outline: An address with the page's anti-forgery token is a change
    Given the server is started with `--permission-mode <mode>`
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <a href="/wiki?do=logout&amp;zk=7c1e09ab54f3d2688be0a1f4c95d3e72">Log out</a>
      <form method="post"><input type="hidden" name="zk" value="7c1e09ab54f3d2688be0a1f4c95d3e72"></form>
      """
    When the model navigates to "https://account.example.invalid/<path>zk=7c1e09ab54f3d2688be0a1f4c95d3e72"
    Then the call is refused with "<code>"

    Examples:
      | mode | path            | code                |
      | plan | wiki?do=revert& | mode_refused        |
      | auto | orders?         | confirmation_denied |
