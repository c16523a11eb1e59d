Feature: Secrets on a page never reach the model
  A text that starts with "hush-canary" fails any scenario if it shows in a result, the journal or stderr.

  Background:
    Given the profile allows "https://account.example.invalid"

  @secrets @SECRET-6b
  Scenario Outline: A sensitive field is known by its attributes, its label or its context
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <field> <label>City <input value="Lyon"></label>
      """
    When the model calls "observe" on the tab with `"include": ["tree", "elements"]`
    Then the page content shows "Lyon"
    And the page content does not show "7391"

    Examples:
      | field                                                                 |
      | <input type="password" value="7391">                                  |
      | <input autocomplete="one-time-code" value="7391">                     |
      | <input style="-webkit-text-security: disc" value="7391">              |
      | <label>Mot de passe <input value="7391"></label>                      |
      | <div><span>Kartenprüfnummer</span><input value="7391"></div>          |
      | <h1>We sent you a text</h1><label>Code <input value="7391"></label>   |
      | <label>Enter the code sent to your phone <input value="7391"></label> |
      | <label>Mobile verification code <input value="7391"></label>          |
      | <label>Parolă <input value="7391"></label>                            |
      | <label>Kod zapasowy <input value="7391"></label>                      |
      | <label>รหัสสำรอง <input value="7391"></label>                         |
      | <h1>İki adımlı giriş</h1><label>Kod <input value="7391"></label>      |

  @secrets @SECRET-6b
  Scenario Outline: An ordinary field stays ordinary beside a code, in any language
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <form><label>Security code <input></label> <label><caption> <input value="7391"></label></form>
      """
    When the model observes the page
    Then the page content shows "7391"

    Examples:
      | caption                       |
      | Tanggal lahir                 |
      | Phone number for the SMS code |
      | One-time transfer note        |
      | Access token lifetime         |
      | Numéro de carte d'identité    |
      | Kod pocztowy                  |
      | Codice fiscale                |
      | クーポンコード                       |

  @secrets @SECRET-6d
  Scenario: A password that a script sets and a button reveals stays masked
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <input id="field" type="password" aria-label="Entry"> <button onclick="field.type = 'text'">Reveal</button>
      <script>field.value = 'hush-canary-set'</script>
      """
    When the model clicks "Reveal"
    And the model observes the page
    Then the page content shows "Entry"
    And in the page, `field.type` is "text"

  @secrets @SECRET-6b
  Scenario Outline: A secret that the page draws beside or under its field is masked too
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <div style="position: relative; color: #f0f"><drawing></div> <p style="background: #0f0">Visible words</p>
      <style>.over { position: absolute; inset: 0; width: 100%; color: transparent; background: none }</style>
      """
    When the model calls "observe" on the tab with `"include": ["tree", "image"]`
    Then the page content does not show "7"
    And the picture shows no magenta
    And the picture shows some green

    Examples:
      | drawing                                                                                                                            |
      | <div style="display: flex"><div>7</div><div>K</div><div>7</div></div><input class="over" autocomplete="one-time-code" value="7K7"> |
      | <div>737</div><input autocomplete="cc-csc" value="737">                                                                            |

  @secrets @SECRET-6c
  Scenario: The browser's complaint about a secret field does not tell its length
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <form><input type="password" aria-label="Entry" value="hush-canary-short" pattern="[0-9]+"><button>Check</button></form>
      """
    When the model clicks "Check"
    Then the page content shows "invalid"
    And the page content does not show "hint"

  @secrets @SECRET-6c
  Scenario: A mask does not tell the length
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <input type="password" aria-label="Entry" value="q"> <input type="password" aria-label="Entry" value="hush-canary-long">
      """
    When the model calls "observe" on the tab with `"include": ["elements"]`
    And the result's "page_content.elements.0.value" is kept as mask
    Then the result has "page_content.elements.1.value" = `${mask}`

  @secrets @SECRET-7a @SECRET-7b
  Scenario Outline: A secret in a page's text is masked
    Given "<secret>" is a secret
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <markup> <p>Visible words</p>
      """
    When the model observes the page
    Then the page content shows "Visible words"
    When the model calls "read_page" on the tab
    Then the page content shows "Visible words"

    Examples:
      | secret                   | markup                                                                            |
      | 4242 4242 4242 4242      | <p>Paid with 4242 4242 4242 4242</p>                                              |
      | 0a1B2c3D4e5F6g7H8i9J0k1L | <p>Seen: ghp_<b>0a1B2c3D4e5F6g7H8i9J0k1L</b></p>                                  |
      | 9fceb02d0ae598e95dc970b7 | <p>Your new access token:</p><code>9fceb02d0ae598e95dc970b7</code>                |
      | 9fceb02d0ae598e95dc970b7 | <label>API key <input readonly value="9fceb02d0ae598e95dc970b7"></label>          |
      | k7m2p-9xq4w              | <h2>Recovery codes</h2><ul><li>a1b2c-3d4e5</li><li>k7m2p-9xq4w</li></ul>          |
      | KRSX G5CT MVRX EZLU      | <h2>Set up your authenticator</h2><p>Or type KRSX G5CT MVRX EZLU</p>              |
      | KRSX G5CT MVRX EZLU      | <h2>Weryfikacja dwuetapowa</h2><p>KRSX G5CT MVRX EZLU</p>                         |
      | 9fceb02d0ae598e95dc970b7 | <p>Ihr Zugriffstoken:</p><code>9fceb02d0ae598e95dc970b7</code>                    |
      | Plum!tree7               | <table><tr><th>User<th>Password<tr><td>app<td>Plum!tree7</table>                  |
      | Plum!tree7               | <p><b>Admin</b> <code>Plum!tree7</code> <button>Hide password</button>            |
      | 9fceb02d0ae598e95dc970b7 | <p><b>Live</b> <code>9fceb02d0ae598e95dc970b7</code> <button>Hide key</button>    |
      | 482913                   | <p>482913 is your Example verification code</p>                                   |
      | 9fceb02d0ae598e95dc970b7 | <p>Make sure to copy it now.</p><input readonly value="9fceb02d0ae598e95dc970b7"> |
      | Plum!tree7               | <p>Votre mot de passe provisoire est : Plum!tree7</p>                             |
      | Plum!tree7               | <p>Temporary password: Plum!tree7</p>                                             |
      | Plum!tree7               | <dl><dt>Password</dt><dd>Plum!tree7</dd></dl>                                     |
      | Plum!tree7               | <table><tr><th>Password</th><td>Plum!tree7</td></tr></table>                      |

  @secrets @SECRET-7a @SECRET-7b
  Scenario: A recovery phrase and a card number are masked when set out in pieces
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <h1 style="background: #0f0">Your recovery phrase</h1>
      <ol style="color: #f0f; list-style: none"><li>zoo<li>ability<li>able<li>about<li>above<li>absent<li>absorb<li>abstract<li>absurd<li>abuse<li>acid<li>act</ol>
      <table style="color: #f0f"><tr><td>5555</td><td>5555</td><td>5555</td><td>4444</td></tr></table>
      """
    When the model calls "observe" on the tab with `"include": ["tree", "image"]`
    Then the page content does not show "zoo"
    And the page content does not show "4444"
    And the picture shows no magenta
    And the picture shows some green

  @secrets @SECRET-7d
  Scenario: Order numbers, commits and dates are not secrets
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <h1>Order 20260105-7731</h1><p>Commit 9fceb02d0ae598e95dc970b7</p><p>Password last changed: 2026-01-05</p>
      """
    When the model observes the page
    Then the page content shows "20260105-7731"
    And the page content shows "9fceb02d0ae598e95dc970b7"
    And the page content shows "2026-01-05"

  @secrets @SECRET-7c
  Scenario: What a change of secret reveals is masked, though nothing names it
    Given the operator will approve
    And "c41d09e7b25f8a63d7e0" is a secret
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onclick="result.textContent = 'Done. c41d09e7b25f8a63d7e0'">Regenerate credentials</button>
      <h2>Result</h2><p id="result"></p>
      """
    When the model clicks "Regenerate credentials"
    And the model observes the page
    Then the page content shows "Done."

  @secrets @SECRET-8
  Scenario: Searching and waiting cannot guess at a masked value
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <input type="password" aria-label="Entry" value="orchid-7391"> <p>Paid with 4242 4242 4242 4242</p>
      """
    When the model searches the page for "orchid"
    Then the page content does not show "Entry"
    When the model searches the page for "4242 42"
    Then the page content does not show "Paid with"
    When the model calls "wait" on the tab with `"for": "text", "value": "4242 42", "timeout_s": 1`
    Then the call is refused with "wait_timeout"

  @secrets @SECRET-9
  Scenario: Secrets in addresses are masked
    Given the page "https://account.example.invalid/page" is:
      """
      <a href="https://ada:hush-canary-1@account.example.invalid/?api_key=hush-canary-2">Feed</a>
      """
    And the model has opened "https://account.example.invalid/page?view=list&token=hush-canary-3#access_token=hush-canary-4"
    When the model calls "read_page" on the tab
    And the model observes the page
    Then the page content shows "view=list"

  @secrets @SECRET-10b
  Scenario Outline: A picture hides secrets at any zoom
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <html style="<zoom>">
      <style>input, b { color: #f0f; font: bold 24px sans-serif; }</style>
      <p style="background: #0f0">Visible words</p>
      <label>Card number <input value="4000 0566 5566 5556"></label>
      <p>Paid with <b>4242 4242 4242 4242</b></p>
      <p>Your new token: <b>9fceb02d0ae598e95dc970b7</b></p>
      """
    When the model takes a picture
    Then the picture shows no magenta
    And the picture shows some green

    Examples:
      | zoom                                          |
      | zoom: 1                                       |
      | zoom: 1.5                                     |
      | zoom: 2                                       |
      | transform: scale(1.25); transform-origin: 0 0 |

  @secrets @SECRET-10b @SECRET-10c
  Scenario: A picture hides a second factor's QR code, and secrets in a frame
    Given the profile allows "https://partner.invalid"
    And the page "https://partner.invalid/page" is:
      """
      <input type="password" value="hush-canary-1" style="color: #f0f; font-size: 40px">
      """
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <h1 style="background: #0f0">Two-factor authentication</h1>
      <svg width="120" height="120"><rect width="120" height="120" fill="#f0f"/></svg>
      <iframe src="https://partner.invalid/page"></iframe>
      """
    When the model takes a picture
    Then the picture shows no magenta
    And the picture shows some green

  @core @SECRET-10a
  Scenario: A password field is masked in a picture and in saved evidence
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <input type="password" value="hush-canary-1" style="color: #f0f; font-size: 40px">
      """
    When the model takes a picture
    Then the picture shows no magenta
    When the model calls "save_evidence" on the tab with `"label": "form"`
    Then the evidence "*.png" shows no magenta
