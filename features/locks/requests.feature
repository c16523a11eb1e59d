Feature: Evidence in a request adds up
  A request is read to its end. No name that a user chose, and no harmless part, cancels what it commits.

  Background:
    Given the profile allows "https://account.example.invalid"

  Scenario Outline: A refused request does not arrive
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick='fetch("<path>", {method: "<method>", body: `<content>`})'>Continue</button>
      """
    When the model clicks "Continue"
    Then the call is refused with "confirmation_denied"
    And the result has "server.gate.categories" = `["<category>"]`
    And the site received "<method> <path>" 0 times

    @locks @LOCK-90
    Examples: A name that a user chose
      | method | path                               | content  | category      |
      | DELETE | /repos/alice/shopping-cart         |          | deletion      |
      | POST   | /alice/login-service/settings/keys | title=ci | secret_change |

    @locks @LOCK-91
    Examples: A harmless part
      | method | path         | content                              | category |
      | POST   | /api         | {"action": "delete", "query": "{a}"} | deletion |
      | POST   | /cart/submit | amount=42&payment_token=t1           | payment  |

    @locks @LOCK-93
    Examples: A statement
      | method | path | content                       | category |
      | POST   | /run | sql=SELECT 1; DROP TABLE old; | deletion |

    @locks @LOCK-93
    Examples: A shell line with a fault in it
      | method | path  | content                  | category |
      | POST   | /exec | command=rm a%0Ab%26c%A3d | deletion |

  @locks @LOCK-92
  Scenario: The end of a long body is read
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick='fetch("/api", {method: "POST", body: JSON.stringify({notes: "x".repeat(1200000), action: "delete"})})'>Continue</button>
      """
    When the model clicks "Continue"
    Then the operator was asked 1 time
    And the window closes
    And the model is told of the refusal
    And the site received "POST /api" 0 times

  @locks @LOCK-92
  Scenario: A body that cannot be read to its end asks
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick='fetch("/api", {method: "POST", body: "[".repeat(300) + "]".repeat(300)})'>Continue</button>
      """
    When the model clicks "Continue"
    Then the call is refused with "confirmation_denied"
    And the site received "POST /api" 0 times

  @locks @LOCK-94
  Scenario: A request that repeats a key which the model did not enter asks nothing
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick='fetch("/settings", {method: "POST", body: "theme=dark&api_key=b2b2b2b2"})'>Continue</button>
      """
    When the model clicks "Continue"
    Then the operator was asked 0 times
    And the site received "POST /settings"

  @commands @LOCK-95
  Scenario: "explain request" gives the server's verdicts and sends nothing
    When the operator runs `explain request` with the input "{\"method\": \"DELETE\", \"url\": \"https://account.example.invalid/files/7\"}\n{\"method\": \"DELETE\", \"url\": \"/cart/items/7\"}\n{\"method\": \"POST\", \"url\": \"/exec\", \"body\": \"command=ls\"}\n"
    Then the command's verdicts are "deletion, none, unknown"
    And no site changed
