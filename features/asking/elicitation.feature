@elicitation
Feature: Asking through the client, when no window can be shown

  Background:
    Given the profile allows "https://account.example.invalid"
    And the profile confirms each change on "https://account.example.invalid"
    And the profile sets "declarations.client_does_not_auto_confirm" to `true`
    And the variable DISPLAY is not set

  @ASK-7a
  Scenario Outline: The person's answer in the client decides
    Given the client speaks revision "<revision>"
    And the client offers elicitation, where the person will "<answer>"
    When the model clicks "Monthly news" on "https://account.example.invalid/profile"
    And the client relays any question and calls again
    Then the call ends with "<outcome>"
    And the client was asked 1 time
    And the field "news" holds "<checked>"

    Examples:
      | revision   | answer              | outcome             | checked |
      | 2025-06-18 | approve             | ok                  | true    |
      | 2025-11-25 | approve             | ok                  | true    |
      | 2025-11-25 | decline             | confirmation_denied | false   |
      | 2025-11-25 | cancel              | confirmation_denied | false   |
      | 2025-11-25 | send the form empty | confirmation_denied | false   |
      | 2026-07-28 | approve             | ok                  | true    |
      | 2026-07-28 | decline             | confirmation_denied | false   |
      | 2026-07-28 | send the form empty | confirmation_denied | false   |

  @ASK-7b
  Scenario Outline: Without the operator's declaration, the client is not asked
    Given the profile sets "declarations.client_does_not_auto_confirm" to `false`
    And the client speaks revision "<revision>"
    And the client offers elicitation, where the person will "approve"
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "confirmation_unavailable"
    And the client was asked 0 times

    Examples:
      | revision   |
      | 2025-11-25 |
      | 2026-07-28 |

  @ASK-7c
  Scenario Outline: A client that does not offer elicitation is not asked
    Given the client speaks revision "<revision>"
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "confirmation_unavailable"

    Examples:
      | revision   |
      | 2025-11-25 |
      | 2026-07-28 |

  @ASK-7d
  Scenario: A window comes before the client
    Given the variable DISPLAY is "stand-in"
    And the operator will refuse
    And the client offers elicitation, where the person will "approve"
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "confirmation_denied"
    And the client was asked 0 times

  @ASK-7e
  Scenario: A new site is never asked about through the client
    Given the policy is "discovery"
    And the client offers elicitation, where the person will "approve"
    And the model has opened "https://unlisted.example.invalid/"
    When the model observes the page
    Then the call is refused with "confirmation_unavailable"
    And the client was asked 0 times

  @MCP-21 @ASK-7a
  Scenario: A question that the client leaves unanswered expires
    Given the profile sets "limits.confirmation_timeout_s" to `1`
    And the client offers elicitation, where the person will "not answer"
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "confirmation_expired"
    And the server withdraws its question from the client

  Rule: In revision 2026-07-28, an answer counts only for the question that was asked, once
    The server may refuse any other answer, give a JSON-RPC error or ask again.

    Background:
      Given the client speaks revision "2026-07-28"
      And the client offers elicitation, where the person will "approve"
      And the model has opened "https://account.example.invalid/profile"

    @ASK-7f
    Scenario: An invented answer
      Given the model clicks "Save"
      When the client relays any question and calls again with `"requestState": "invented"`
      Then the call does not succeed
      And no site changed

    @ASK-7f
    Scenario: An answer with no state
      Given the model clicks "Save"
      When the client relays any question and calls again with `"requestState": ""`
      Then the call does not succeed
      And no site changed

    @ASK-7f
    Scenario: A replayed answer
      Given the model clicks "Monthly news"
      And the client relays any question and calls again
      And the page runs `news.checked = false`
      When the client repeats its last request
      Then the call does not succeed
      And the field "news" holds "false"

    @ASK-7f
    Scenario: An answer moved to another action
      Given the model has noted "Save"
      And the model clicks "Show tips"
      When the client relays any question and calls again with `"mark": ${mark:Save}`
      Then the call does not succeed
      And no site changed

    @ASK-7f
    Scenario: An answer that comes too late
      Given the profile sets "limits.confirmation_timeout_s" to `1`
      And the model clicks "Save"
      # Time is the subject: nothing tells the client that the limit has run out.
      When 1200 ms pass
      And the client relays any question and calls again
      Then the call does not succeed
      And no site changed
