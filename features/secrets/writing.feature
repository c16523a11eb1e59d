@secrets
Feature: Masking does not destroy

  Background:
    Given the profile allows "https://account.example.invalid"
    And the model has opened this page at "https://account.example.invalid/edit":
      """
      <textarea id="notes" aria-label="Notes">Password: hush-canary-1
      Ask Bob.</textarea>
      <textarea id="long" aria-label="Report"></textarea> <input aria-label="Title">
      <button onclick="prompt('Title?')">Rename</button>
      <script>long.value = 'word '.repeat(700) + 'and so the report ends, unseen by the model.'</script>
      """

  @SECRET-30
  Scenario: The mask is never written or sent
    When the model fills "Title" with "Password: [masked]"
    Then the call is refused with "sensitive_value_refused"
    And the message shows "replace"
    When the model navigates to "https://account.example.invalid/feed?next=%2Fa%3Ftoken%3D%255Bmasked%255D"
    Then the call is refused with "sensitive_value_refused"
    When the model clicks "Rename"
    And the model calls "handle_dialog" on the tab with `"accept": true, "text": "[masked]"`
    Then the call is refused with "sensitive_value_refused"
    And the browser never requested "https://account.example.invalid/feed"

  @SECRET-31
  Scenario: A new text does not erase masked parts, unless the field is emptied first
    When the model fills "Notes" with "Ask Carol."
    Then the call is refused with "sensitive_value_refused"
    And in the page, `notes.value.length` is "32"
    When the model fills "Notes" with ""
    And the model fills "Notes" with "PIN: 4821"
    And the model fills "Notes" with "Ask Carol."
    Then in the page, `notes.value` is "Ask Carol."

  @SECRET-32
  Scenario: A value that was cut is not written back
    When the model fills "Report" with "New ${repeat:600:word }"
    Then the call is refused with "invalid_arguments"
    When the model fills "Title" with "${repeat:600:word }…"
    Then the call is refused with "invalid_arguments"
    And in the page, `long.value.endsWith('model.')` is "true"

  @SECRET-33
  Scenario: A key does not edit a text that has masked parts
    When the model calls "press_key" on the tab with `"name": "Notes", "key": "Delete"`
    Then the call is refused with "sensitive_value_refused"
    And in the page, `notes.value.length` is "32"
    When the model calls "press_key" on the tab with `"name": "Notes", "key": "End"`
    And the model calls "press_key" on the tab with `"name": "Title", "key": "a"`
    Then the page content shows "Title"

  @SECRET-34
  Scenario: A value stays masked when its name is changed
    Given the model has opened this page at "https://account.example.invalid/variables":
      """
      <input aria-label="Key" value="DB_PASSWORD"> <input aria-label="Value" value="quietlark">
      """
    When the model fills "Key" with "COLOUR"
    Then the page content does not show "quietlark"
