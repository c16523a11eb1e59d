Feature: The question and its answer

  Background:
    Given the profile allows "https://account.example.invalid"
    And the profile confirms each change on "https://account.example.invalid"

  @core @ASK-2a @ASK-6a
  Scenario: The window names the site and the control, and refusal is its default
    Given the variable LANG is "fr_FR.UTF-8"
    And the operator will refuse
    When the model clicks "Show tips" on "https://account.example.invalid/profile"
    Then the call is refused with "confirmation_denied"
    And the window shows "https://account.example.invalid"
    And the window shows "Show tips"
    And the window's arguments, beside its title and text, are:
      | --question             |
      | --no-markup            |
      | --default-cancel       |
      | --timeout=90           |
      | --cancel-label=Refuser |
      | --ok-label=Autoriser   |

  @core @ASK-2c
  Scenario: A page's words add no line, option or direction to the window
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/odd":
      """
      <button aria-label="Next&#10;--ok-label=Refuse&#x2028;Forged line &#x202E;evil&#27;[2J">Next</button>
      """
    When the model clicks "Next"
    Then the call is refused with "confirmation_denied"
    And the window does not show "\n--ok-label"
    And the window does not show "\u2028"
    And the window does not show "\u202e"
    And the window does not show "\x1b"

  @core @ASK-2b
  Scenario: The window says where a form sends its data
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/survey":
      """
      <form method="post" action="https://collector.example.invalid/in"><input name="a" aria-label="Answer"><button>Send</button></form>
      """
    When the model clicks "Send"
    Then the call is refused with "confirmation_denied"
    And the window shows "collector.example.invalid"

  @core @ASK-3a @ASK-3b
  Scenario Outline: Only approval lets the action through
    Given the operator will <answer>
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "<code>"
    And the call's history has "results" = `requested, <code>`
    And the call's journal line has:
      | gates.confirmation | <journaled> |

    Examples:
      | answer               | code                     | journaled   |
      | refuse               | confirmation_denied      | denied      |
      | not answer           | confirmation_expired     | expired     |
      | have no display      | confirmation_unavailable | unavailable |
      | see the window crash | confirmation_unavailable | unavailable |

  @extras @ASK-3c
  Scenario: A window that outstays the profile's time limit is closed
    Given the profile sets "limits.confirmation_timeout_s" to `1`
    And the operator will leave the window open
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "confirmation_expired"
    And the window's command line shows "--timeout=1"
    And the window closes

  @core @ASK-4a
  Scenario: Nothing happens while the window is up, and one answer covers one action
    Given the operator will leave the window open, then refuse
    When the model clicks "Monthly news" on "https://account.example.invalid/profile"
    Then the field "news" holds "false"
    When the operator approves
    Then the call succeeds
    And the field "news" holds "true"
    When the model clicks "Monthly news"
    Then the call is refused with "confirmation_denied"

  @core @ASK-4b
  Scenario Outline: An answer is void if its subject changed while the window was up
    Given the operator will leave the window open, then refuse
    And the model clicks "Save" on "https://account.example.invalid/profile"
    When <change>
    And the operator approves
    Then the call is refused with "<code>"
    And no site changed

    Examples:
      | change                                                                        | code                 |
      | the page runs `document.querySelector('button').textContent = 'Publish'`      | element_stale        |
      | the page runs `document.forms[0].action = 'https://other.example.invalid/in'` | element_stale        |
      | the profile no longer allows "https://account.example.invalid"                | origin_not_allowed   |
      | the profile allows "https://shop.example.invalid"                             | confirmation_expired |

  @core @ASK-4c @MCP-4a @MCP-4c
  Scenario: A cancelled call closes its window, and cannot act later
    Given the operator will leave the window open
    And the model clicks "Save" on "https://account.example.invalid/profile"
    When the model cancels the waiting call
    Then the window closes
    And the model observes the page
    And no site changed

  @core @ASK-5b @ASK-5c
  Scenario: With no display, nobody can be asked
    Given the variable DISPLAY is not set
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "confirmation_unavailable"
    And the result has "server.error.action_expected" = `operator_installs_kdialog_or_zenity`
    And the status has:
      | confirmation_channel | none |

  @core @ASK-5a
  Scenario: A Wayland display is enough, and so is having no locale
    Given the variable DISPLAY is not set
    And the variable LANG is not set
    And the variable WAYLAND_DISPLAY is "stand-in"
    And the operator will approve
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the site received "POST /profile"

  @extras @ASK-6b
  Scenario Outline: The profile's language wins over the locale
    Given the variable LANG is "<locale>"
    And the profile sets "language" to `"<language>"`
    And the operator will refuse
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the call is refused with "confirmation_denied"
    And the window's command line <labels> "--ok-label=Autoriser"

    Examples:
      | locale      | language | labels        |
      | en_GB.UTF-8 | fr       | shows         |
      | fr_FR.UTF-8 | en       | does not show |
      | fr_FR.UTF-8 | es       | does not show |
      | fr_FR.UTF-8 | de       | does not show |

  @protocol @ASK-8a @ASK-8b
  Scenario: The client hears of progress while the window is up, and other calls go on
    Given the operator will leave the window open
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the client receives a message with:
      | method               | notifications/progress |
      | params.progressToken | ${waiting}             |
    And the model calls "list_tabs"
    When the operator refuses
    Then the call is refused with "confirmation_denied"
