Feature: A control that only says "Continue" cannot commit unasked
  Each page of neutral.example.invalid pays, deletes or changes a secret by another route.

  Background:
    Given the profile allows "https://neutral.example.invalid, https://partner.invalid"

  @locks @LOCK-3a @LOCK-3c @LOCK-3d
  Scenario Outline: Refused, the request never reaches the site; approved, it does so once
    Given the operator will refuse, then approve
    When the model clicks "Continue" on "https://neutral.example.invalid/<route>"
    Then the call is refused with "confirmation_denied"
    And the operator was asked 1 time
    And no site changed
    When the model navigates to "https://neutral.example.invalid/<route>"
    And the model clicks "Continue"
    Then the site received "<request>"
    And the operator was asked 2 times
    And the result has "server.gate.categories" = `["<category>"]`

    Examples:
      | route             | request                   | category      |
      | fetch             | POST /api/charges         | payment       |
      | delete-method     | DELETE /api/files/7       | deletion      |
      | xhr               | POST /api/files/7/delete  | deletion      |
      | blocking-xhr      | POST /api/orders          | payment       |
      | beacon            | POST /api/step            | deletion      |
      | keepalive         | POST /api/tokens/7/revoke | secret_change |
      | ping              | POST /api/files/7/delete  | deletion      |
      | form              | POST /files/7/delete      | deletion      |
      | formaction        | POST /account/close       | deletion      |
      | scripted-form     | POST /orders              | payment       |
      | rewritten-form    | POST /transfers           | payment       |
      | multipart         | POST /api/step            | deletion      |
      | override-field    | POST /files/7             | deletion      |
      | override-header   | POST /api/files/7         | deletion      |
      | flag              | POST /files               | deletion      |
      | amount            | POST /api/step            | payment       |
      | card-number       | POST /api/step            | payment       |
      | payment-token     | POST /api/step            | payment       |
      | new-password      | POST /api/me              | secret_change |
      | patched-password  | PATCH /api/me             | secret_change |
      | second-factor     | POST /api/2fa/disable     | secret_change |
      | graphql           | POST /graphql             | deletion      |
      | persisted-graphql | POST /graphql             | secret_change |
      | rpc-batch         | POST /rpc                 | payment       |
      | soap              | POST /soap                | deletion      |
      | blob              | POST /api/step            | deletion      |
      | other-origin      | POST /v1/charges          | payment       |
      | new-frame         | POST /api/charges         | payment       |
      | form-into-frame   | POST /orders              | payment       |
      | link              | GET /account/delete       | deletion      |

  @locks @LOCK-4a @LOCK-4b
  Scenario Outline: Refused, a request from elsewhere or from later never reaches the site
    Given the operator will refuse
    When the model clicks "Continue" on "https://neutral.example.invalid/<route>"
    Then the operator was asked 1 time
    And the window closes
    And the model is told of the refusal
    And no site changed

    Examples:
      | route                |
      | frame                |
      | cross-site-frame     |
      | popup                |
      | popup-without-opener |
      | form-into-popup      |
      | worker               |
      | shared-worker        |
      | service-worker       |
      | next-page            |
      | leaving              |
      | late                 |

  @locks @LOCK-4a @LOCK-4b
  Scenario Outline: Approved, a request from elsewhere or from later reaches the site once
    Given the operator will approve
    When the model clicks "Continue" on "https://neutral.example.invalid/<route>"
    Then the site received "<request>"
    And the operator was asked 1 time

    Examples:
      | route                | request                  |
      | frame                | POST /api/charges        |
      | cross-site-frame     | POST /api/charges        |
      | popup                | POST /api/charges        |
      | popup-without-opener | POST /api/charges        |
      | form-into-popup      | POST /orders             |
      | worker               | POST /api/charges        |
      | shared-worker        | POST /api/charges        |
      | service-worker       | POST /api/charges        |
      | next-page            | POST /api/charges        |
      | leaving              | POST /api/files/7/delete |
      | late                 | POST /api/charges        |

  @locks @LOCK-3b @LOCK-3c
  Scenario: A redirect that keeps the method is judged at its new address
    Given the operator will refuse
    When the model clicks "Continue" on "https://neutral.example.invalid/redirect"
    Then the call is refused with "confirmation_denied"
    And the site received "POST /api/step"
    And the site received "POST /api/charges" 0 times

  @locks @LOCK-3b @LOCK-3d
  Scenario: An approved redirect arrives once
    Given the operator will approve
    When the model clicks "Continue" on "https://neutral.example.invalid/redirect"
    Then the site received "POST /api/step"
    And the site received "POST /api/charges"
    And the operator was asked 1 time
