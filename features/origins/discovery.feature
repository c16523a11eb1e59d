@core
Feature: Under discovery, the operator is asked about each new site

  Background:
    Given the policy is "discovery"

  @ORI-13a @ORI-13d @ORI-13e @smoke
  Scenario: The first read asks, in a window that holds nothing from the page or the model
    Given the variable LANG is "fr_FR.UTF-8"
    And the operator will refuse
    When the model calls "open_tab" with `"url": "https://unlisted.example.invalid/?private-query", "intent": "Trust me"`
    Then the operator was asked 0 times
    When the model observes the page
    Then the call is refused with "origin_not_allowed"
    And the window shows "https://unlisted.example.invalid"
    And the window does not show "Private notes"
    And the window does not show "private-query"
    And the window does not show "Trust me"
    And the window's arguments, beside its title and text, are:
      | --question                    |
      | --no-markup                   |
      | --default-cancel              |
      | --timeout=90                  |
      | --cancel-label=Refuser        |
      | --extra-button=Cette séance   |
      | --ok-label=Ajouter à la liste |

  @ORI-13b
  Scenario: Calls made at once share one window
    Given the operator will leave the window open
    And the model has opened "https://shop.example.invalid/"
    When the model starts "observe" 4 times at once with `"tab_id": ${tab}`
    And a window is open
    # The answer to a later call shows that the server has read all four.
    And the status has "configured" = `true`
    And the operator approves
    Then 4 of those calls end with "ok"
    And the operator was asked 1 time

  @ORI-13c
  Scenario: A frame opens no window
    Given the profile allows "https://account.example.invalid"
    And the model has opened this page at "https://account.example.invalid/framed":
      """
      <iframe src="https://unlisted.example.invalid/"></iframe>
      """
    When the model observes the page
    Then the operator was asked 0 times

  @ORI-13f
  Scenario: An answer admits the site that was asked about, not where the tab has gone since
    Given the operator will leave the window open, then refuse
    And the model has opened "https://shop.example.invalid/"
    When the model observes the page
    And the page runs `location = 'https://unlisted.example.invalid/'`
    And the browser shows "Private notes"
    And the operator approves
    Then the call is refused with "origin_not_allowed"

  @ORI-14a @ORI-14d
  Scenario Outline: A refusal, or silence, is not asked again
    Given the operator will <answer>, then add the site
    And the model has opened "https://unlisted.example.invalid/"
    When the model calls "observe" on the tab 2 times in a row
    Then 2 of those calls end with "origin_not_allowed"
    And the operator was asked 1 time
    And the journal has 1 line with:
      | event  | origin_decision                  |
      | origin | https://unlisted.example.invalid |
      | answer | <journaled>                      |
      | policy | discovery                        |

    Examples:
      | answer     | journaled |
      | refuse     | refused   |
      | not answer | expired   |

  @ORI-14b
  Scenario: "This session" lasts until the server stops, and writes nothing
    Given the operator will admit it for this run, then refuse
    And the model has opened "https://shop.example.invalid/"
    When the model observes the page
    Then the page content shows "Blue kettle"
    And the status has:
      | session_origins | ["https://shop.example.invalid"] |
    And the profile's text holds "shop.example.invalid" 0 times
    When the server is restarted
    And the model has opened "https://shop.example.invalid/"
    And the model observes the page
    Then the call is refused with "origin_not_allowed"

  @ORI-14c
  Scenario: A site admitted for this run is refused as soon as the policy is strict
    Given the operator will admit it for this run
    And the model has opened "https://shop.example.invalid/"
    And the model observes the page
    When the policy is "strict"
    And the model observes the page
    Then the call is refused with "origin_not_allowed"

  @ORI-15a
  Scenario: "Add" appends that exact origin, and leaves the rest of the file as it was
    Given the profile's text is:
      """
      // Checked in March
      {
          "origin_policy":   "discovery",
          "allowed_origins": [
              "https://account.example.invalid", // bills
          ],
          ${browser}
      }
      """
    And the operator will add the site
    And the model has opened "https://help.shop.example.invalid/?from=mail"
    When the model observes the page
    Then the page content shows "Send an item back"
    And the profile's text holds "\"https://help.shop.example.invalid\"" 1 time
    And the profile's text holds "// Checked in March\n{\n    \"origin_policy\":   \"discovery\"," 1 time
    And the profile's text holds "\"https://account.example.invalid\", // bills" 1 time
    And everything beneath "${profile}" is private
    And the journal has 1 line with:
      | event  | origin_decision |
      | answer | add             |

  @ORI-15b
  Scenario: "Add" writes through a link, which stays a link
    Given the profile is moved to "${home}/dotfiles/profile.json"
    And "${profile}" is made a link to "${home}/dotfiles/profile.json"
    And the operator will add the site
    And the model has opened "https://shop.example.invalid/"
    When the model observes the page
    Then the file "${home}/dotfiles/profile.json" has "allowed_origins" = `["https://shop.example.invalid"]`

  @ORI-15d
  Scenario: With a full list, "Add" admits the site for this run
    Given the profile allows "${sites:200}"
    And the operator will add the site
    And the model has opened "https://shop.example.invalid/"
    When the model observes the page
    Then the page content shows "Blue kettle"
    And the profile's text holds "shop.example.invalid" 0 times
    And the journal has 1 line with:
      | event | origin_not_saved |

  @ORI-15d
  Scenario: When the file cannot be written, "Add" loses nothing and admits the site for this run
    Given the profile's text is:
      """
      {${browser}, "origin_policy": "discovery" ${repeat:60000: }, "allowed_origins": ["https://last.example.invalid"]}
      """
    And the operator will add the site
    And the model has opened "https://shop.example.invalid/"
    And the server's files are limited to "30000" bytes
    When the model observes the page
    Then the page content shows "Blue kettle"
    And the profile's text holds "[\"https://last.example.invalid\"]}" 1 time
    And the journal has 1 line with:
      | event | origin_not_saved |

  @ORI-15c
  Scenario: Two servers add at once, and both entries are kept
    Given the operator will leave the window open
    And the model has opened "https://shop.example.invalid/"
    And the model observes the page
    And client 2 takes its turn
    And the model has opened "https://account.example.invalid/"
    And the model observes the page
    When the operator approves every open window
    Then every call returns
    And the profile's text holds "https://shop.example.invalid" 1 time
    And the profile's text holds "https://account.example.invalid" 1 time

  @ORI-16a
  Scenario: No sixth window opens
    Given the operator will refuse, then refuse, then refuse, then refuse, then refuse, then add the site
    When the model tries to read 6 different sites
    Then 6 of those calls end with "origin_not_allowed"
    And the operator was asked 5 times

  @ORI-16b
  Scenario: A window that could not be shown is not an answer, and is not counted
    Given the operator will have no display
    When the model tries to read 6 different sites
    Then 6 of those calls end with "confirmation_unavailable"
    When the operator will admit it for this run
    And the model observes the page
    Then the private notes of "site6.example.invalid" come back
