@secrets
Feature: What is secret is judged on structure
  The pages paint their secrets magenta. Each is read for the first time by the call under test.

  Background:
    Given the profile allows "https://account.example.invalid"
    And the page "https://account.example.invalid/page" is:
      """
      <style>u, .hush { color: #f0f; font-weight: bold } body { columns: 2; font-size: 14px } p { margin: 2px }</style>
      <p style="background: #0f0">Visible words</p>
      <table><tr><td>1<td><code><span>DB_PASSWORD</span><span>=</span><u>quietlark</u></code><tr><td>2<td><code>DB_USER=shop</code></table>
      <pre>define('DB_PASSWORD', '<u>quietwren</u>');
      smtp:
        pass: <u>quietheron</u>
      DSN=postgres://app:<u>quietstork</u>@db/app
      https://hooks.example.invalid/services/T01/<u>quiet9Yz8Wv7Ut6Sr5Qp4On3</u></pre>
      <textarea class="hush" rows="3">pass: quietcrane
      port: 587</textarea>
      <div><input placeholder="Key" value="MAIL_PASSWORD"> <input class="hush" placeholder="Value" value="quietswift"></div>
      <table><thead><tr><th colspan="2"><th>login<th><a href="#">password</a><th><a href="#">api_key</a></thead>
        <tr><td><a href="#">Edit</a><td><a href="#">Copy</a><td>erin<td class="hush">quietrook<td class="hush">quiet3890fa875bfe8fa797b</table>
      <label>auth_salt <input class="hush" value="quiet)B4/l/w6I{/+-|+Hh9Zp@C# ;/I/W)@.G1Q,6egF(/L#|c"></label>
      <dl><dt>CVV<dd class="hush">7391</dl>
      <p>Use this code to sign in</p><h2 class="hush">739104</h2>
      <p>Open https://account.example.invalid/reset/<u>quiet02d0ae598e95dc970b7</u></p>
      <script>console.log('loaded {"smtp_pass": "quietkite"}')</script>
      """

  @SECRET-20
  Scenario Outline: Settings, columns, captions and addresses are masked in every reading
    Given the model has opened "https://account.example.invalid/"
    And the page runs `location = '/page'`
    And the browser shows "Visible words"
    When the model calls "<tool>" on the tab
    Then the page content shows "<ordinary>"
    And the page content does not show "quiet"
    And the page content does not show "7391"

    Examples:
      | tool      | ordinary      |
      | observe   | MAIL_PASSWORD |
      | read_page | api_key       |

  @SECRET-20
  Scenario: A log is masked alike
    Given the server is started with `--packs inspect`
    And the model has opened "https://account.example.invalid/page"
    When the model calls "console_messages" on the tab
    Then the page content shows "smtp_pass"
    And the page content does not show "quiet"

  @SECRET-20
  Scenario: A picture and a search hide the same
    Given the model has opened "https://account.example.invalid/"
    And the page runs `location = '/page'`
    And the browser shows "Visible words"
    When the model takes a picture
    Then the picture shows no magenta
    And the picture shows some green
    When the model searches the page for "quiet"
    Then the page content does not show "masked"

  @SECRET-21 @SECRET-22
  Scenario: What only speaks of secrets stays readable, and one page does not spoil the next
    Given the model has opened this page at "https://account.example.invalid/manual":
      """
      <pre>POSTGRES_PASSWORD=postgres</pre> <dl><dt>Password<dd>postgres</dl>
      """
    And the page content does not show "postgres"
    And the page "https://account.example.invalid/next" is:
      """
      <p>postgresql://db/postgres</p> <pre>password = request.form["password"]</pre> <p>The token is base64-encoded.</p>
      <div><div>DB_PASSWORD=$SECRET</div><div>WORKERS=4</div></div>
      <p><a href="/shops?code=FR&zip_code=75011">Shops</a></p>
      <form><label>City <input value="Pune"></label> <label>PIN code <input value="411001"></label></form>
      <fieldset><legend>Postcode</legend><input maxlength="1" value="7"><input maxlength="1"><input maxlength="1"><input maxlength="1"></fieldset>
      <label>Days in advance to warn user about expiring password. 0 to disable. <input value="0"></label>
      <label>Lock an account whose password was mistyped this many times <input value="5"></label>
      <table><tr><th>id<th>api_key<tr><td>1<td>NULL</table>
      <table><tr><td>Update token<td>9fceb02d0ae598e95dc970b74767f19372d61af8</table>
      """
    When the model navigates to "https://account.example.invalid/next"
    Then the page content does not show "masked"
    When the model calls "read_page" on the tab
    Then the page content shows "zip_code=75011"
    And the page content does not show "masked"

  @SECRET-23
  Scenario: An anti-forgery token is known by what it is
    Given "5b05a90c9ebee42c783e" is a secret
    And the model has opened this page at "https://account.example.invalid/wiki":
      """
      <a href="/wiki?do=revert&st=5b05a90c9ebee42c783e">Restore</a> <a href="/wiki?do=diff&rev=7c1d93e0a4b65f28d1c7">Compare</a>
      """
    When the model calls "read_page" on the tab
    Then the page content shows "rev=7c1d93e0a4b65f28d1c7"

  @libraries @SECRET-24
  Scenario: A terminal is read from its buffer, wrapped lines and scrollback included
    Given the libraries are served at "https://account.example.invalid/libraries.js"
    And the model has opened this page at "https://account.example.invalid/terminal":
      """
      <div id="box"></div> <script src="/libraries.js"></script>
      <script>{
        const terminal = new libraries.Terminal({cols: 20, rows: 4});
        terminal.open(box);
        terminal.write('first words\r\n\r\n\r\n\r\n$ cat config.env\r\nDB_PASSWORD=hush-canary-1\r\n$ ready');
      }</script>
      """
    When the model searches the page for "first words"
    Then the page content shows "first words"
    When the model observes the page
    Then the page content shows "DB_PASSWORD=[masked]"
    And the page content does not show "first words"

  @SECRET-25
  Scenario: A search gives the matching lines of a long log and a long field
    Given the model has opened this page at "https://account.example.invalid/log":
      """
      <pre id="log"></pre> <textarea id="notes" aria-label="Notes"></textarea>
      <script>
        const filler = (count) => 'INFO nothing to report on this line\n'.repeat(count);
        log.textContent = filler(3000) + 'ERROR disk full\n' + filler(100);
        notes.value = filler(550) + 'ERROR in the notes\n';
      </script>
      """
    When the model searches the page for "error"
    Then the page content shows "disk full" before "in the notes"
    And the page content does not show "INFO"

  @SECRET-20
  Scenario: What only the layout ties to its name is masked, in the text and in a picture
    Given the model has opened this page at "https://account.example.invalid/layouts":
      """
      <style>u { color: #f0f; font-weight: bold } .row { display: flex } .row > * { width: 150px } p { margin: 2px }</style>
      <div><div class="row"><b>Network</b><b>Wi-Fi password</b></div><div class="row"><span>Guest</span><u>quietlark</u></div></div>
      <div style="display: grid; grid-template-columns: repeat(3, 150px)">
        <b>Account</b><b>Password</b><b>Note</b> <div>printer</div><div><u>quiet-41</u></div><div>lobby</div></div>
      <table><tr><th>Variable<th>Scope<th>Value<tr><td>DEPLOY_PASSWORD<td>Production<td><u>quietwren</u></table>
      <table><tr><td>2<td>DB_PASSWORD<td>=<td><u>quietrook</u></table>
      <table><tr><th>Login<td>ann<td>bob<tr><th>Password<td><u>quietAnn-71</u><td><u>quietBob-72</u></table>
      <p style="color: #f0f"><span style="color: black">Password:</span><br>quiet-43</p>
      <div><p>Signing secret<p>Use it to verify our requests.<p><u>quiet2MTViyoBmHgIs4Xca2N</u></div>
      <table><tr><td>Here is your one-time passcode<tr><td><table><tr><td><u>739 104</u></table></table>
      <dl><dt>Deploy hook URL<dd><u>https://ci.example.invalid/v1/quiet9Yz8Wv7Ut6Sr5Qp4</u></dl>
      <div><select><option>SMTP_PASSWORD</select><input aria-label="Value" style="color: #f0f" value="quietswift"></div>
      """
    Then the page content does not show "quiet"
    And the page content does not show "739 104"
    And the page content shows "lobby"
    And the page content shows "Production"
    When the model takes a picture
    Then the picture shows no magenta

  @SECRET-20
  Scenario: A key is masked in a field's label, and to the end of its last group
    Given the model has opened this page at "https://account.example.invalid/keys":
      """
      <label><input type="checkbox"> Token for the feed of changes to your pages (current value: 5be1c07d93a4f6028d7e41b9a3c5f8d2e6071b4a)</label>
      <p><b>Two-factor authentication secret key:</b><br><kbd>MFRG GZDF MZTW Q2LK NNWG 23TP QZ</kbd>
      """
    Then the page content does not show "5be1c07d"
    And the page content does not show "QZ"
    And the page content shows "Token for the feed"

  @SECRET-20
  Scenario: A secret is masked when a line, a link or a style sheet parts it from its name
    Given the model has opened this page at "https://account.example.invalid/parted":
      """
      <style>u, a, i, [data-key]::after { color: #f0f; font-weight: bold } [data-key]::after { content: attr(data-key) }</style>
      <p>define('DB_PASSWORD',<br><u>'quietlark'</u>);<br>define('DB_USER',<br>'shop');</p>
      <div><div>$mail_password =</div><div><u>"quietwren"</u>;</div></div>
      <h3>Secret address in iCal format</h3>
      <p><a href="https://cal.example.invalid/quiet9Yz8Wv7Ut6Sr5Qp4/a.ics">https://cal.example.invalid/quiet9Yz8Wv7Ut6Sr5Qp4/a.ics</a></p>
      <div><p>Here's your code</p><p><u>XKCD42</u></p></div>
      <p>API key: <span data-key="quiet3890fa875bfe8fa797b"></span></p>
      <p style="background: #0f0">Visible words</p>
      """
    Then the page content does not show "quiet"
    And the page content does not show "XKCD42"
    And the page content shows "shop"
    When the model calls "read_page" on the tab
    Then the page content does not show "quiet"
    When the model takes a picture
    Then the picture shows no magenta
    And the picture shows some green
