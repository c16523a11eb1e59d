@secrets
Feature: A credential can stay in the operator's password manager

  Background:
    Given the profile allows "https://account.example.invalid"
    And the model has opened "https://account.example.invalid/sign-in"

  @SECRET-40
  Scenario: The command's first line is typed, and masked from then on
    Given the credential "account" is:
      """
      {"allowed_origins": ["https://account.example.invalid"], "username": "ada",
       "password": {"command": ["printf", "%s\\nnotes\\n", "hush-canary $HOME"]}}
      """
    When the model fills "User name" with the stored username
    And the model fills "Password" with the stored password
    And the page runs `document.body.prepend("You typed " + document.querySelector("[name=password]").value)`
    And the page runs `document.body.append("Sent as " + btoa(document.querySelector("[name=password]").value))`
    And the model observes the page
    Then the page content shows "You typed [masked]"
    And the page content shows "Sent as [masked]"
    When the model clicks "Sign in"
    Then the site received "POST /login" with "user=ada&password=hush-canary $HOME"

  @SECRET-41 @SECRET-42
  Scenario: A refused call runs no command, and a failing command shows nothing
    Given the credential "account" is:
      """
      {"allowed_origins": ["https://account.example.invalid"],
       "password": {"command": ["sh", "-c", "touch ran; echo hush-canary-out; echo hush-canary-err >&2; exit 3"]}}
      """
    And the profile sets "permissions.mode" to `"plan"`
    When the model fills "Password" with the stored password
    Then the call is refused with "mode_refused"
    And 0 files match "${home}/ran"
    When the profile sets "permissions.mode" to `"auto"`
    And the model fills "Password" with the stored password
    Then the call is refused with "credential_invalid"
    And the result does not show "hush-canary"
    And 1 file matches "${home}/ran"
    And the field "password" holds ""

  @SECRET-43
  Scenario: A password in the file itself still needs the encrypted directory
    Given the credential "account" is:
      """
      {"allowed_origins": ["https://account.example.invalid"], "password": "hush-canary"}
      """
    When the model fills "Password" with the stored password
    Then the call is refused with "credential_not_bound"
