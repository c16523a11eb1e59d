@modes
Feature: Reading without changing

  Background:
    Given the profile allows "https://account.example.invalid, https://shop.example.invalid"

  @MODE-30
  Scenario: In plan a plain link is followed, and its script is not run
    Given the profile sets "permissions.mode" to `"plan"`
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <a href="#" onclick="fetch('/step', {method: 'POST'})">More</a>
      <a href="/close" onclick="navigator.sendBeacon('/step')">Settings</a>
      """
    When the model clicks "More"
    Then the call is refused with "mode_refused"
    When the model clicks "Settings"
    Then the page content shows "Close your account"
    And no site changed

  @MODE-31
  Scenario: In plan a change that a load or a hover sends is failed and said
    Given the profile sets "permissions.mode" to `"plan"`
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <button onmouseenter="fetch('/notes/1', {method: 'PATCH'}).catch(() => this.after('Hover failed'))">Note</button>
      <script>fetch('/notes/2', {method: 'PUT'}).catch(() => document.body.append('Load failed'))</script>
      """
    Then the browser shows "Load failed"
    When the model calls "hover" on "Note"
    Then the result shows "request_blocked"
    And the browser shows "Hover failed"
    And no site changed

  @MODE-32
  Scenario: One site is only read while another is worked
    Given the operator runs `sites add --read-only https://shop.example.invalid`
    When the model clicks "Search" on "https://shop.example.invalid/"
    Then the call is refused with "mode_refused"
    And the call's journal line has:
      | gates.permission_mode | plan |
    And the journal shows "read_only_origins=https://shop.example.invalid"
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the site received "POST /profile"
