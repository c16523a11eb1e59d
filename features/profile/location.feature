@core
Feature: Finding the profile, and reading it on every call

  Background:
    Given the profile allows "https://account.example.invalid"

  @PRO-1c @smoke
  Scenario: Without a profile, status answers and work is refused
    Given "${profile}" is removed
    When the model opens "https://account.example.invalid/"
    Then the call is refused with "not_configured"
    And the status has:
      | configured | false |

  @PRO-1a
  Scenario: The variable names the profile
    Given the profile is moved to "${home}/elsewhere/rules.json"
    And the variable MCP_DIWALL_BROWSER_PROFILE is "${home}/elsewhere/rules.json"
    Then the status has:
      | configured               | true                            |
      | allowed_origins.0.origin | https://account.example.invalid |

  @PRO-1a @PRO-1c
  Scenario: A variable that names no file has no fallback
    Given the variable MCP_DIWALL_BROWSER_PROFILE is "${home}/missing.json"
    When the model calls "list_tabs"
    Then the call is refused with "not_configured"

  @PRO-1d
  Scenario: A relative path in the variable is refused, even if it leads to the profile
    Given the variable MCP_DIWALL_BROWSER_PROFILE is ".config/mcp-server-diwall-browser/profile.json"
    When the model calls "list_tabs"
    Then the call is refused with "profile_invalid"
    And the result has "server.reason" = `env_path_not_absolute`

  @PRO-1b
  Scenario: An absolute XDG_CONFIG_HOME holds the profile
    Given the profile is moved to "${home}/xdg/mcp-server-diwall-browser/profile.json"
    And the variable XDG_CONFIG_HOME is "${home}/xdg"
    Then the status has:
      | configured | true |

  @PRO-1b
  Scenario: A relative XDG_CONFIG_HOME is ignored
    Given the variable XDG_CONFIG_HOME is "xdg"
    Then the status has:
      | configured | true |

  @PRO-2a @smoke
  Scenario: A site added to the profile is admitted at the next call
    Given the model has opened "https://shop.example.invalid/"
    When the model observes the page
    Then the call is refused with "origin_not_allowed"
    When the profile allows "https://shop.example.invalid"
    And the model observes the page
    Then the page content shows "Blue kettle"

  @PRO-2b @PRO-2c
  Scenario: A profile caught half-written stops all work until it is whole
    Given the model has opened "https://account.example.invalid/profile"
    And the model has noted "Save"
    When the profile is saved with "only its start"
    And the model clicks "Save"
    Then the call is refused with "profile_invalid"
    And the status has:
      | profile_error | (present) |
    When the profile is saved with "all its text"
    And the model observes the page
    Then the page content shows "Display name"

  @PRO-2b
  Scenario: A removed profile leaves no last good copy
    Given the model has opened "https://account.example.invalid/"
    When "${profile}" is removed
    And the model observes the page
    Then the call is refused with "not_configured"

  @PRO-3a @PRO-3b
  Scenario Outline: A profile that others can reach is refused, with the command that mends it
    Given "${home}/.config/mcp-server-diwall-browser<path>" is given mode <mode>
    When the model calls "list_tabs"
    Then the call is refused with "profile_invalid"
    And the result has "server.reason" = `permissions`
    And the message shows "<command>"

    Examples:
      | path          | mode | command   |
      | /profile.json | 644  | chmod 600 |
      | /profile.json | 620  | chmod 600 |
      |               | 755  | chmod 700 |

  @PRO-3c
  Scenario: A link is followed, and its target is what is checked
    Given the profile is moved to "${home}/dotfiles/profile.json"
    And "${profile}" is made a link to "${home}/dotfiles/profile.json"
    Then the status has:
      | configured | true |
    When "${home}/dotfiles/profile.json" is given mode 644
    And the model calls "list_tabs"
    Then the call is refused with "profile_invalid"
    And the result has "server.reason" = `permissions`
