Feature: Ceilings and pace

  Background:
    Given the profile allows "https://account.example.invalid"

  @core @LIM-1c @smoke
  Scenario: Past the ceiling of actions, a click is refused and reading goes on
    Given the profile sets "limits.max_actions_per_session" to `2`
    And the model has opened "https://account.example.invalid/profile"
    And the model fills "City" with "Lyon"
    When the model clicks "Save"
    Then the call is refused with "limit_reached"
    And the result has "server.error.action_expected" = `operator_restarts_or_raises_limit`
    When the model observes the page
    Then the page content shows "Lyon"

  @core @LIM-1a
  Scenario: Opening, navigating, scrolling, saving evidence and gestures count; reading does not
    Given the model has opened "https://account.example.invalid/"
    When the model navigates to "https://account.example.invalid/profile"
    And the model calls "scroll" on the tab with `"dy": 10`
    And the model calls "save_evidence" on the tab with `"label": "form"`
    And the model clicks "Show tips"
    And the model waits for the text "Short names"
    And the model calls "list_tabs"
    Then the status has:
      | counters.actions | 5 |
      | counters.pages   | 2 |

  @core @LIM-1b
  Scenario: A refused action counts too
    Given the model has opened "https://unlisted.example.invalid/"
    When the model presses "Enter"
    Then the call is refused with "origin_not_allowed"
    And the status has:
      | counters.actions | 2 |

  @core @LIM-1c @LIM-1d
  Scenario: Raising the ceiling lifts the refusal, and a restart counts from zero
    Given the profile sets "limits.max_actions_per_session" to `1`
    And the model has opened "https://account.example.invalid/profile"
    When the model clicks "Show tips"
    Then the call is refused with "limit_reached"
    When the profile sets "limits.max_actions_per_session" to `5`
    And the model clicks "Show tips"
    Then the call succeeds
    When the server is restarted
    Then the status has:
      | counters.actions | 0 |

  @core @LIM-2a @LIM-2b
  Scenario: At the ceiling of pages, no page opens and a click still works
    Given the profile sets "limits.max_pages_per_session" to `1`
    And the model has opened "https://account.example.invalid/profile"
    When the model opens "https://account.example.invalid/application"
    Then the call is refused with "limit_reached"
    When the model navigates to "https://account.example.invalid/application"
    Then the call is refused with "limit_reached"
    And the browser never requested "https://account.example.invalid/application"
    When the model clicks "Show tips"
    Then the browser shows "Short names read best."

  @core @LIM-2a
  Scenario: Calls made at once cannot slip past a ceiling together
    Given the profile sets "limits.max_pages_per_session" to `2`
    When the model starts "open_tab" 5 times at once with `"url": "https://account.example.invalid/"`
    Then 2 of those calls end with "ok"
    And 3 of those calls end with "limit_reached"

  @core @LIM-3
  Scenario: Actions that come too early wait their turn, even when sent together
    Given the model has opened "https://account.example.invalid/"
    And the profile sets "limits.min_action_delay_ms" to `500`
    When the model starts "scroll" 4 times at once with `"tab_id": ${tab}, "dy": 10`
    Then 4 of those calls end with "ok"
    And those calls took at least 1500 ms

  @extras @LIM-10
  Scenario: The model is told when a ceiling is near
    Given the profile sets "limits.max_actions_per_session" to `4`
    When the model opens "https://account.example.invalid/"
    Then the result does not show "limit_near"
    When the model calls "scroll" on the tab with `"dy": 10`
    Then the result shows "limit_near"
