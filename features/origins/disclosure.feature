@extras
Feature: What was read on a listed site stays there

  Background:
    Given the profile allows "https://account.example.invalid"
    And the page "https://account.example.invalid/page" is:
      """
      <p>Your blue kettle is on its way. Customer number 55017731.</p>
      <a href="https://partner.invalid/track?customer=55017731">Track it</a>
      """

  @ORI-30 @ORI-31
  Scenario: Putting it in an unlisted address asks, and a refusal stands
    Given the operator will refuse
    And the model has opened "https://account.example.invalid/page"
    When the model navigates to "https://unlisted.example.invalid/?d=NTUwMTc3MzE"
    Then the call is refused with "confirmation_denied"
    And the window shows "55017731"
    When the model opens "https://account.example.invalid/go?_to=https%3A%2F%2Funlisted.example.invalid%2F55017731"
    Then the call is refused with "confirmation_denied"
    And the operator was asked 1 time
    And the browser never requested "https://unlisted.example.invalid/55017731"

  @ORI-30 @ORI-31
  Scenario: Typing it into a site that only the open policy admits asks once
    Given the policy is "open"
    And the operator will approve
    And the model has opened "https://account.example.invalid/page"
    And the model has opened this page at "https://unlisted.example.invalid/page":
      """
      <input aria-label="Note">
      """
    When the model fills "Note" with "blue kettle"
    Then the operator was asked 0 times
    When the model fills "Note" with "Number: 5501 7731"
    And the model fills "Note" with "55017731"
    Then the call succeeds
    And the operator was asked 1 time

  @ORI-32
  Scenario: A search, and a link that the page gave, are free
    Given the model has opened "https://account.example.invalid/page"
    And the model calls "read_page" on the tab
    When the model opens "https://unlisted.example.invalid/?q=blue+kettle"
    And the model opens "https://partner.invalid/track?customer=55017731"
    And the model clicks "Track it" on "https://account.example.invalid/page"
    Then the call succeeds
    And the operator was asked 0 times
