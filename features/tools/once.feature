@more-tools
Feature: A thing is said once

  Background:
    Given the profile allows "https://notes.example.invalid"

  @TOOL-80
  Scenario: A menu without a landmark is folded on the next page, and still works
    Given the page "https://notes.example.invalid/beds" is:
      """
      <div><a href="/">Start</a></div><div><a href="/seeds">Seed list</a></div><div><a href="/beds">Beds</a></div>
      <p>Four are dug</p>
      """
    And the model has opened this page at "https://notes.example.invalid/seeds":
      """
      <div><a href="/">Start</a></div><div><a href="/seeds">Seed list</a></div><div><a href="/beds">Beds</a></div>
      <p>Beans and leeks</p>
      """
    When the model navigates to "https://notes.example.invalid/beds"
    Then the page content shows "Four are dug"
    And the page content does not show "Seed list"
    When the model observes the page
    Then the page content shows "Seed list"
    When the model calls "click" with `"name": "Seed list"`
    Then the page content shows "Beans and leeks"

  @TOOL-81
  Scenario: A form that comes back says what differs, and which rows it found
    Given the model has opened this page at "https://notes.example.invalid/plot":
      """
      <form><input aria-label="Owner"><input aria-label="Soil"><input aria-label="Shade"><input aria-label="Crop" name="crop">
      <button>Keep</button></form>
      <table><tr><td>Beans<td>Sown<tr><td>Onions<td>Sown<tr><td>Peas<td>Sown<tr><td>Kale<td>Sown</table>
      <script>if (location.search) document.querySelector('tr').remove()</script>
      <script>document.forms[0].crop.value = new URLSearchParams(location.search).get('crop') ?? ''</script>
      """
    When the model fills "Crop" with "Leeks"
    And the model clicks "Keep"
    Then the page content shows "Leeks"
    And the page content does not show "Soil"
    And the page content shows "Peas"

  @TOOL-82
  Scenario: A gesture after a search does not bring back what the search left out
    Given the page "https://notes.example.invalid/jobs" is:
      """
      <p><label><input type="checkbox">Water</label></p><p><label><input type="checkbox">Weed</label></p>
      """
    When the model opens "https://notes.example.invalid/jobs#:~:text=Water"
    And the model clicks the first mark of that tree
    Then the page content shows "checked"
    And the page content does not show "Weed"

  @TOOL-83 @TOOL-84 @TOOL-85 @TOOL-86
  Scenario: Long lists, hidden text, addresses and other regions cost nothing
    Given the model has opened this page at "https://notes.example.invalid/list":
      """
      <nav>Sidebar</nav>
      <main><a href="/elsewhere">Onwards</a>
      <select aria-label="Month"><option>Jan<option>Feb<option>Mar<option>Apr<option>May<option>Jun<option>Jul<option>Aug<option>Sep</select>
      <table><tr><td>Leeks<td>Sown<span hidden>${repeat:700:x}</span></table></main>
      """
    Then the page content shows "Leeks | Sown"
    And the page content does not show "Feb"
    When the model calls "read_page" with `"region": "main", "links": false`
    Then the page content shows "Onwards"
    And the page content does not show "elsewhere"
    And the page content does not show "Sidebar"
