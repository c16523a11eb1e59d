@protocol
Feature: MCP over stdio

  Background:
    Given the profile allows "https://account.example.invalid"

  @MCP-1
  Scenario Outline: Each revision lists the tools, reads a page and journals its client
    Given the client speaks revision "<revision>"
    When the client lists the tools
    Then the server has agreed to that revision
    And the tools include "status, observe, click"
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

  @MCP-2
  Scenario: The tools are listed with no profile, in a form that every client takes
    Given there is no profile
    When the client lists the tools
    Then the instructions and each description take at most 2048 bytes
    And each input schema is a plain object that takes no unknown argument

  @MCP-3
  Scenario Outline: A bad line gets a JSON-RPC error, and the server goes on
    When the client sends the line `<line>`
    Then the client receives a JSON-RPC error
    When the model asks for the status
    Then the call succeeds

    Examples:
      | line                                                                                  |
      | not JSON                                                                              |
      | {"jsonrpc": "2.0", "id": 900, "method": "tools/call", "params": {"name": "sta         |
      | {"jsonrpc": "2.0", "id": 900, "method": "no/such/method"}                             |
      | {"jsonrpc": "2.0", "id": 900, "method": "tools/call", "params": {"name": "evaluate"}} |
      | {"jsonrpc": "2.0", "id": 900, "method": "tools/call", "params": 7}                    |
      | ${repeat:100000:[}                                                                    |

  @MCP-3 @LIM-4
  Scenario: A line of more than 1 MiB gets a JSON-RPC error, and the server goes on
    When the client sends the line `{"jsonrpc": "2.0", "id": 900, "method": "tools/list", "params": {"pad": "${repeat:1048576:x}"}}`
    Then the client receives a JSON-RPC error
    When the model asks for the status
    Then the call succeeds

  @MCP-3
  Scenario: Blank lines, unknown notifications and stray cancellations do no harm
    When the client sends the line ``
    And the client sends the line `{"jsonrpc": "2.0", "method": "notifications/unheard_of"}`
    And the client sends the line `{"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 777}}`
    And the model asks for the status
    Then the call succeeds

  @MCP-4 @MCP-20
  Scenario: A cancelled wait frees its tab
    Given the model has opened "https://account.example.invalid/profile"
    And the model starts "wait" with `"tab_id": ${tab}, "for": "text", "value": "Never", "timeout_s": 60`
    When 100 ms pass
    And the model cancels the waiting call
    And the model clicks "Show tips"
    Then the browser shows "Short names read best."
    And the cancelled call is not answered

  @MCP-4
  Scenario: A click cancelled while it waits its turn is never made
    Given the model has opened "https://account.example.invalid/profile"
    And the model has noted "Save"
    And the profile sets "limits.min_action_delay_ms" to `60000`
    And the model starts "click" with `"tab_id": ${tab}, "mark": ${mark:Save}, "snapshot_id": ${snapshot}`
    When 200 ms pass
    And the model cancels the waiting call
    Then the journal has 1 line with:
      | tool | click |
    And no site changed

  @MCP-5
  Scenario: A long wait on one tab does not hold up another
    Given the model has opened "https://account.example.invalid/"
    And the model starts "wait" with `"tab_id": ${tab}, "for": "text", "value": "Never", "timeout_s": 60`
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the site received "POST /profile"
    And the waiting call has not returned
    And the model cancels the waiting call

  @MCP-5
  Scenario: Clicks sent at once on one tab each happen once
    Given the model has opened this page at "https://account.example.invalid/counter":
      """
      <button onclick="clicks++">One more</button><script>var clicks = 0</script>
      """
    When the model starts "click" 12 times at once with `"tab_id": ${tab}, "mark": ${mark:One more}, "snapshot_id": ${snapshot}`
    Then 12 of those calls end with "ok"
    And those calls have different operation ids
    And in the page, `clicks` is "12"
