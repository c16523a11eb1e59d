Feature: A stored credential is typed for the model, only where it belongs

  Background:
    Given the profile allows "https://account.example.invalid"
    And the encrypted directory is "open"
    And the credential "account" is:
      """
      {"allowed_origins": ["https://account.example.invalid"], "username": "ada", "password": "hush-canary p&ss", "totp": "JBSWY3DPEHPK3PXP"}
      """
    And "JBSWY3DPEHPK3PXP" is a secret

  @core @SECRET-1a
  Scenario: The model signs in without seeing the password
    Given the model has opened "https://account.example.invalid/sign-in"
    When the model fills "User name" with the stored username
    And the model fills "Password" with the stored password
    And the model clicks "Sign in"
    Then the site received "POST /login" with "user=ada&password=hush-canary p&ss"
    And the operator was asked 0 times

  @secrets @SECRET-1b
  Scenario: The second factor is typed as its current code
    Given the model has opened "https://account.example.invalid/sign-in"
    When the model fills "Verification code" with the stored totp
    And the model observes the page
    Then the field "code" holds a current code of the seed "JBSWY3DPEHPK3PXP"

  @core @SECRET-2a
  Scenario Outline: A credential is bound to its exact origin
    Given the profile allows "<origin>"
    And the model has opened "<origin>/sign-in"
    When the model fills "Password" with the stored password
    Then the call is refused with "credential_not_bound"
    And the field "password" holds ""
    And the operator was asked 0 times

    Examples:
      | origin                               |
      | https://account.example.invalid:8443 |
      | http://account.example.invalid       |
      | https://www.account.example.invalid  |

  @core @SECRET-2b
  Scenario: A frame does not borrow its parent's credential
    Given the profile allows "https://pay.example.invalid"
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <iframe src="https://pay.example.invalid/sign-in" width="600" height="400"></iframe>
      """
    When the model fills "Password" with the stored password
    Then the call is refused with "credential_not_bound"

  @core @SECRET-3a
  Scenario Outline: A password or a code enters only a sensitive field
    Given the model has opened "https://account.example.invalid/sign-in"
    When the model fills "User name" with the stored <key>
    Then the call is refused with "sensitive_value_refused"
    And the field "user" holds ""

    Examples:
      | key      |
      | password |
      | totp     |

  @core @SECRET-4a
  Scenario: Two credentials for one site must be told apart
    Given the credential "second" is:
      """
      {"allowed_origins": ["https://account.example.invalid"], "username": "grace"}
      """
    And the model has opened "https://account.example.invalid/sign-in"
    When the model fills "User name" with the stored username
    Then the call is refused with "credential_ambiguous"
    When the model calls "fill" on "User name" with `"credential_ref": {"key": "username", "name": "second"}`
    Then the field "user" holds "grace"

  @secrets @SECRET-4b @SECRET-4c
  Scenario: One broken file leaves the others working, and doctor names it
    Given the file "${root}/credentials/torn.json" holds "{\"password\": \"hush-canary-torn"
    And the model has opened "https://account.example.invalid/sign-in"
    When the model fills "Password" with the stored password
    Then the field "password" holds "hush-canary p&ss"
    When the operator runs `doctor`
    Then the command's output shows "torn"

  @core @SECRET-5a
  Scenario: A stored secret is masked wherever a page repeats it, however encoded
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <title>hush-canary p&ss</title>
      <p>Visible words</p>
      <script>
        const typed = 'hush-canary p&ss';
        const hex = [...typed].map((letter) => letter.charCodeAt(0).toString(16)).join('');
        document.body.append(`${hex} / ${hex.toUpperCase()} / `);
        document.body.append([typed, encodeURIComponent(typed), btoa(typed), 'JBSWY3DPEHPK3PXP', 'jbsw y3dp ehpk 3pxp'].join(' / '));
      </script>
      """
    When the model observes the page
    Then the page content shows "Visible words"
    And the page content does not show "y3dp"
    And the page content does not show "68757368"

  @secrets @SECRET-5b
  Scenario Outline: A very short password leaves marks and words whole
    Given the credential "short" is:
      """
      {"allowed_origins": ["https://shop.example.invalid"], "password": "<password>"}
      """
    And the model has opened "https://account.example.invalid/sign-in"
    When the model observes the page
    Then the page content shows "button \"Sign in\""
    And the page content shows "[1]"

    Examples:
      | password |
      | shows    |
      | 1        |
