@core
Feature: A page that is not admitted can be reached, and nothing more

  Background:
    Given the profile allows "https://account.example.invalid"

  @ORI-5 @smoke
  Scenario: Going there succeeds, and tells only where the tab is
    When the model opens "https://unlisted.example.invalid/"
    Then the result has:
      | ok            | true                             |
      | server.tab_id | (present)                        |
      | server.origin | https://unlisted.example.invalid |
      | server.loaded | true                             |
    And nothing of the page comes back
    When the model navigates to "https://account.example.invalid/"
    Then the page content shows "Welcome back"

  @ORI-4a @ORI-4b
  Scenario: A wait is refused alike, whether or not its text is there
    Given the model has opened "https://unlisted.example.invalid/"
    When the model calls "wait" on the tab with `"for": "text", "value": "Private notes"`
    Then the call is refused with "origin_not_allowed"
    And the result has "server.origin" = `https://unlisted.example.invalid`
    And nothing of the page comes back
    When the model calls "wait" on the tab with `"for": "text", "value": "Not on that page"`
    Then the call is refused with "origin_not_allowed"

  @ORI-4b
  Scenario: The list of tabs and the journal show the origin, and no path
    Given the model has opened "https://account.example.invalid/go?_to=https://unlisted.example.invalid/%3Fprivate-query"
    When the model calls "list_tabs"
    Then the result has "server.tabs.0.origin" = `https://unlisted.example.invalid`
    And the result does not show "private-query"

  @ORI-4a @ORI-4b
  Scenario: Its dialog is neither shown nor accepted
    Given the model has opened "https://unlisted.example.invalid/dialog"
    And the browser has requested "https://unlisted.example.invalid/dialog-shown"
    When the model observes the page
    Then the call is refused with "origin_not_allowed"
    And nothing of the page comes back
    When the model accepts the dialog
    Then the call is refused with "origin_not_allowed"

  @ORI-6a
  Scenario Outline: A redirect from an allowed page brings nothing back
    Given the page "https://account.example.invalid/away" is:
      """
      <markup>
      """
    When the model opens "https://account.example.invalid/away<query>"
    And the browser shows "Private notes"
    And the model observes the page
    Then the call is refused with "origin_not_allowed"

    Examples:
      | query                                  | markup                                                                         |
      | ?_to=https://unlisted.example.invalid/ |                                                                                |
      |                                        | <meta http-equiv="refresh" content="0; url=https://unlisted.example.invalid/"> |
      |                                        | <script>location = 'https://unlisted.example.invalid/'</script>                |

  @ORI-6a
  Scenario: A link out of the list is followed, and its page is not returned
    When the model clicks "Our partner" on "https://account.example.invalid/"
    Then the call succeeds
    And the browser has requested "https://unlisted.example.invalid/"
    And the result does not show "Private notes"

  @ORI-6a
  Scenario: A page that leaves in the middle of reads is never read at its destination
    Given the page "https://unlisted.example.invalid/bounce" is:
      """
      <p>{{canary}}</p><script>setTimeout(() => location = 'https://account.example.invalid/bounce', 20)</script>
      """
    And the model has opened this page at "https://account.example.invalid/bounce":
      """
      <p>Leaving</p><script>setTimeout(() => location = 'https://unlisted.example.invalid/bounce', 20)</script>
      """
    When the model calls "observe" on the tab 40 times in a row
    # A race: a read meets either page, or the step between them. None may give the canary.
    Then each of those calls ends with "ok, origin_not_allowed, page_changed_during_capture"

  @ORI-6a
  Scenario: A wait that began on an allowed page does not go on at its destination
    Given the model has opened "https://account.example.invalid/"
    And the model starts "wait" with `"tab_id": ${tab}, "for": "text", "value": "Private notes", "timeout_s": 5`
    When the page runs `location = 'https://unlisted.example.invalid/'`
    Then the call is refused with "origin_not_allowed"

  @ORI-8
  Scenario: A blank tab is never admitted
    Given the policy is "open"
    And the model calls "open_tab"
    When the model observes the page
    Then the call is refused with "origin_not_allowed"

  @ORI-8
  Scenario: An error page is never admitted, even for an allowed site
    Given the profile allows "https://nowhere.example.invalid"
    And the model has opened "https://account.example.invalid/"
    When the model navigates to "https://nowhere.example.invalid/"
    Then the call is refused with "navigation_failed"
    When the model observes the page
    Then the call is refused with "origin_not_allowed"

  @ORI-9
  Scenario Outline: Only http and https are opened
    Given the model has opened "https://account.example.invalid/"
    When the model opens "<address>"
    Then the call is refused with "forbidden_scheme"
    When the model navigates to "<address>"
    Then the call is refused with "forbidden_scheme"

    Examples:
      | address                                      |
      | file://${home}/                              |
      | javascript:document.title=1                  |
      | data:text/html,hello                         |
      | chrome://version                             |
      | view-source:https://account.example.invalid/ |
