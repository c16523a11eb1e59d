@extras
Feature: The browser that the server starts is this user's alone

  Background:
    Given the profile allows "https://account.example.invalid"
    And the profile sets "browser.headless" to `true`
    And the profile leaves "browser.profile_dir" to its default

  @BRO-20 @BRO-21
  Scenario: With no port named, clients and commands share a browser that opens none
    Given the profile leaves "browser.debug_port" to its default
    When the model has opened this page at "https://account.example.invalid/page":
      """
      <script>document.cookie = 'who=first'; document.write('Automated: ' + navigator.webdriver)</script>
      """
    Then the page content shows "Automated: false"
    And the server has no listening port
    When the server is killed
    And the model has opened this page at "https://account.example.invalid/who":
      """
      <script>document.write('Signed in as ' + document.cookie.split('=')[1])</script>
      """
    Then the page content shows "Signed in as first"
    When client 2 takes its turn
    And the model has opened "https://account.example.invalid/profile"
    And the model presses "x" on "City"
    And the model clicks "Save"
    Then the site received "POST /profile"
    When the operator runs `browser`
    Then the command's output shows "no debugging port"
    When the operator runs `browser --stop`
    And the profile sets "browser.auto_start" to `false`
    And the model opens "https://account.example.invalid/"
    Then the call is refused with "browser_unreachable"

  @BRO-22
  Scenario: A browser that fails to start is reported in its own words
    Given the profile leaves "browser.debug_port" to its default
    And the profile sets "browser.executable" to `"/bin/ls"`
    When the model opens "https://account.example.invalid/"
    Then the call is refused with "browser_unreachable"
    And the message shows "--user-data-dir"

  @BRO-23
  Scenario: The encrypted directory is pulled from under the browser
    Given the encrypted directory is "open"
    And the profile leaves "browser.debug_port" to its default
    And the model has opened "https://account.example.invalid/"
    When the operator closes the encrypted directory
    And the client closes the server's input
    Then the server has no process
    And 0 files match "${home}/secrets/*"
    When the operator opens the encrypted directory
    And the model opens "https://account.example.invalid/"
    Then the page content shows "Welcome back"
    And the operator runs `browser --stop`
