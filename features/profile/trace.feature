@core
Feature: A change to the profile leaves a trace

  Background:
    Given the profile allows "https://account.example.invalid"
    And the model calls "status"

  @FIL-8c @FIL-8d
  Scenario: The first profile is compared with an empty one, and becomes the baseline
    Then the journal has 1 line with:
      | event                         | profile_changed                     |
      | changes.allowed_origins.added | ["https://account.example.invalid"] |
    And the file "${root}/journal/profile-origins.json" has "allowed_origins" = `["https://account.example.invalid"]`

  @smoke @FIL-8a @FIL-8b
  Scenario: A change is journaled by the next call, and told once by status
    When the profile allows "https://shop.example.invalid"
    And the policy is "open"
    And the model calls "list_tabs"
    Then the journal has 1 line with:
      | event                         | profile_changed                          |
      | changes.allowed_origins.added | ["https://shop.example.invalid"]         |
      | changes.origin_policy         | {"added":["open"], "removed":["strict"]} |
      | client.name                   | diwall-conformance                       |
    And the status shows "profile_changed : allowed_origins +https://shop.example.invalid ; origin_policy +open -strict"
    And the status does not show "profile_changed"

  @FIL-8a @FIL-8b
  Scenario Outline: Each list is traced
    When the profile sets "<list>" to `["https://shop.example.invalid"]`
    Then the status shows "<list> +https://shop.example.invalid"

    Examples:
      | list                |
      | confirm_each_change |
      | local_model_origins |

  @FIL-8c
  Scenario: A change made between two runs is seen by the second
    When the server is restarted
    And the profile no longer allows "https://account.example.invalid"
    Then the status shows "allowed_origins -https://account.example.invalid"

  @FIL-8e
  Scenario: Another order, or a restart, is no change
    Given the profile allows "https://shop.example.invalid"
    And the model calls "status"
    When the profile sets "allowed_origins" to `["https://shop.example.invalid", "https://account.example.invalid"]`
    Then the status does not show "profile_changed"
    When the server is restarted
    Then the status does not show "profile_changed"

  @FIL-8d
  Scenario: Removing the baseline hides nothing
    When the server is restarted
    And "${root}/journal/profile-origins.json" is removed
    Then the status shows "allowed_origins +https://account.example.invalid"
