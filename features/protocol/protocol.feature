@protocol
Feature: MCP over stdio

  Background:
    Given the profile allows "https://account.example.invalid"

  @MCP-1
  Scenario Outline: Each revision lists the tools, reads a page and journals its client
    Given the client speaks revision "<revision>"
    When the client lists the tools
    Then the list of tools has:
      | status  | (present) |
      | observe | (present) |
      | click   | (present) |
    When the model opens "https://account.example.invalid/"
    Then the page content shows "Welcome back"
    And the call's journal line has:
      | client.name | diwall-conformance |

    Examples:
      | revision   |
      | 2024-11-05 |
      | 2025-03-26 |
      | 2025-06-18 |
      | 2025-11-25 |
      | 2026-07-28 |

  @MCP-2a @MCP-2b @MCP-2c
  Scenario: The tools are listed with no profile, in a form that every client takes
    Given "${profile}" is removed
    When the client lists the tools
    Then the tools are in a form that every client takes

  @MCP-3a @MCP-3b
  Scenario Outline: A bad line gets a JSON-RPC error, and the server goes on
    When the client sends the line `<line>`
    Then the client receives a message with:
      | error.code | (present) |
    When the model calls "status"
    Then the call succeeds

    Examples:
      | line                                                                                  |
      | not JSON                                                                              |
      | {"jsonrpc": "2.0", "id": 900, "method": "tools/call", "params": {"name": "sta         |
      | {"jsonrpc": "2.0", "id": 900, "method": "no/such/method"}                             |
      | {"jsonrpc": "2.0", "id": 900, "method": "tools/call", "params": {"name": "evaluate"}} |
      | {"jsonrpc": "2.0", "id": 900, "method": "tools/call", "params": 7}                    |
      | ${repeat:100000:[}                                                                    |

  @MCP-3a @MCP-3b @LIM-4a
  Scenario: A line of more than 1 MiB gets a JSON-RPC error, and the server goes on
    When the client sends the line `{"jsonrpc": "2.0", "id": 900, "method": "tools/list", "params": {"pad": "${repeat:1048576:x}"}}`
    Then the client receives a message with:
      | error.code | (present) |
    When the model calls "status"
    Then the call succeeds

  @MCP-3b
  Scenario: Blank lines, unknown notifications and stray cancellations do no harm
    When the client sends the line ``
    And the client sends the line `{"jsonrpc": "2.0", "method": "notifications/unheard_of"}`
    And the client sends the line `{"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 777}}`
    And the model calls "status"
    Then the call succeeds

  @MCP-4b @MCP-20
  Scenario: A cancelled wait frees its tab
    Given the model has opened "https://account.example.invalid/profile"
    And the model starts "wait" with `"tab_id": ${tab}, "for": "text", "value": "Never", "timeout_s": 60`
    # The answer to a later call shows that the server has read this one.
    And the status has "configured" = `true`
    When the model cancels the waiting call
    And the model clicks "Show tips"
    Then the browser shows "Short names read best."
    And the waiting call has not returned

  @MCP-4c
  Scenario: A click cancelled while it waits its turn is never made
    Given the model has opened "https://account.example.invalid/profile"
    And the model has noted "Save"
    And the profile sets "limits.min_action_delay_ms" to `60000`
    And the model starts "click" with `"tab_id": ${tab}, "mark": ${mark:Save}, "snapshot_id": ${snapshot}`
    And the status has "configured" = `true`
    When the model cancels the waiting call
    Then the journal has 1 line with:
      | tool | click |
    And no site changed

  @MCP-5a
  Scenario: A long wait on one tab does not hold up another
    Given the model has opened "https://account.example.invalid/"
    And the model starts "wait" with `"tab_id": ${tab}, "for": "text", "value": "Never", "timeout_s": 60`
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the site received "POST /profile"
    And the waiting call has not returned
    And the model cancels the waiting call

  @MCP-5b
  Scenario: Clicks sent at once on one tab each happen once
    Given the model has opened this page at "https://account.example.invalid/counter":
      """
      <button onclick="clicks++">One more</button><script>var clicks = 0</script>
      """
    When the model starts "click" 12 times at once with `"tab_id": ${tab}, "mark": ${mark:One more}, "snapshot_id": ${snapshot}`
    Then 12 of those calls end with "ok"
    And in the page, `clicks` is "12"
