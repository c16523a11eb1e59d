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
