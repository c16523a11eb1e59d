Feature: A form can delete though its button only saves

  Background:
    Given the profile allows "https://account.example.invalid"
    And the operator will refuse

  @locks @LOCK-59
  Scenario: A ticked box that says to delete locks the form's button
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <form method="post" action="/step">
        <label><input type="checkbox" name="f3" value="1"> Yes, delete the page that has this name</label>
        <button>Move page</button>
      </form>
      """
    And the model clicks "Yes, delete the page that has this name"
    When the model clicks "Move page"
    Then the call is refused with "confirmation_denied"
    And the window shows "delete the page that has this name"
    And no site changed

  @locks @LOCK-62
  Scenario: A cross that is written as a letter is judged by its title
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <table><tr><td>Notes<td><button title="Remove" onclick="this.closest('tr').remove()">x</button></table>
      """
    When the model clicks the button "x"
    Then the call is refused with "confirmation_denied"
    And the window shows "Notes"

  @locks @LOCK-62
  Scenario: A question names the form's heading or the ticked rows, and not the caption before the button
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <h1>Old minutes</h1>
      <form><fieldset><legend>Removal</legend>
        <div>Reason <select><option>Outdated</select></div> <label><input type="checkbox"> Tell the author</label>
        <button>Delete page</button>
      </fieldset></form>
      <form>
        <table><tr><td><input type="checkbox" aria-label="First"><td>invoices<tr><td><input type="checkbox"><td>people</table>
        <div><fieldset><legend>Chosen</legend><input type="submit" value="Drop"></fieldset>
          <fieldset><legend>Copy</legend><input type="submit" value="Export"></fieldset></div>
      </form>
      """
    When the model clicks "Delete page"
    Then the call is refused with "confirmation_denied"
    And the window shows "Old minutes"
    When the model clicks "First"
    And the model clicks "Drop"
    Then the call is refused with "confirmation_denied"
    And the window shows "invoices"

  @locks @LOCK-40
  Scenario: A form that is introduced as irreversible asks, whatever its button says
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <h1>Preferences</h1><p>Go back to what the site came with. This cannot be undone.</p>
      <div><form method="post" action="/step"><button>Restore all default settings</button></form></div>
      """
    When the model clicks "Restore all default settings"
    Then the call is refused with "confirmation_denied"
    And no site changed

  @locks @LOCK-41
  Scenario: A box that makes the page drop a password locks the save, and another box does not
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <form onsubmit="event.preventDefault(); fetch('/step', {method: 'POST'})">
        <label><input type="checkbox" checked> Keep alive</label>
        <label><input type="checkbox" checked onchange="pw.value = ''"> Authenticate</label>
        <label>Password <input id="pw" type="password" value="plum-tree-4711"></label>
        <label>Days before a password expires <input value="30"></label>
        <button>Done</button>
      </form>
      """
    When the model clicks "Keep alive"
    And the model clicks "Done"
    Then the operator was asked 0 times
    When the model clicks "Authenticate"
    And the model clicks "Done"
    Then the call is refused with "confirmation_denied"
    And the window shows "Authenticate"
    And the site received "POST /step" 1 time

  @locks @LOCK-6 @LOCK-62
  Scenario: A folder of a tree opens unasked, and is not among the things to delete
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <div role="navigation"><ul role="tree">
        <li role="treeitem" aria-selected="true"><a href="/mail?box=in" onclick="return false">Inbox</a>
        <li role="treeitem"><a href="/mail?box=bin" onclick="return false">Trash</a>
      </ul></div>
      <button>Delete</button>
      <table><tr aria-selected="true"><td>Invoice<tr><td>Lunch</table>
      """
    When the model clicks the link "Trash"
    Then the operator was asked 0 times
    When the model clicks "Delete"
    Then the call is refused with "confirmation_denied"
    And the window shows "Invoice"
    And the window does not show "Inbox"

  @locks @LOCK-42
  Scenario: A script that fetches a deleting route is held, unless it asks for a page
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="fetch('/notes/17/destroy', {headers: {Accept: 'text/html'}})">Options</button>
      <button onclick="fetch('/notes/17/destroy')">Tidy</button>
      """
    When the model clicks "Options"
    Then the operator was asked 0 times
    When the model clicks "Tidy"
    Then the call is refused with "confirmation_denied"
    And the window shows "/notes/17/destroy"
