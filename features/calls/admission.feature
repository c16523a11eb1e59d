Feature: No call reads or works a document that is not admitted
  The calls are those of docs/spec/calls.md. Their marks and cursors date from when the site was still listed.

  Background:
    Given the profile allows "https://notes.example.invalid, https://account.example.invalid"

  @ORI-4a @ORI-4b @ORI-6b
  Scenario Outline: On a page
    Given the calls under test are "<calls>"
    And the model has opened "https://notes.example.invalid/controls"
    And the model has noted their marks and cursors
    When the profile no longer allows "https://notes.example.invalid"
    Then each call that "reads, waits, looks, points, types, edits, presses, handles, signs in, uploads" ends with "origin_not_allowed"
    And together those results show "Parcel" 0 times
    And the result has "server.origin" = `https://notes.example.invalid`
    And there is no file beneath "${root}/evidence"
    When the model calls "list_tabs"
    Then nothing of the page comes back
    And the result does not show "Controls"
    And the browser does not show "Touched"

    @core
    Examples:
      | calls |
      | core  |

    @more-tools @transfers
    Examples:
      | calls              |
      | more, names, steps |

  @ORI-4a @ORI-4b @TOOL-13c
  Scenario Outline: In a popup
    Given the calls under test are "<calls>"
    And the model has opened "https://account.example.invalid/opener"
    And the model clicks "More"
    And the model turns to its tab on "https://notes.example.invalid"
    And the model waits for the text "Parcel 120"
    And the model has noted their marks and cursors
    When the profile no longer allows "https://notes.example.invalid"
    Then each call that "reads, waits, looks, points, types, edits, presses, handles, signs in, uploads" ends with "origin_not_allowed"
    And together those results show "Parcel" 0 times
    When the model calls "list_tabs"
    Then nothing of the page comes back
    And the result does not show "Controls"
    And the browser does not show "Touched"

    @core
    Examples:
      | calls |
      | core  |

    @more-tools @transfers
    Examples:
      | calls              |
      | more, names, steps |

  @ORI-7d @ORI-7f
  Scenario Outline: In a frame
    Given the calls under test are "<calls>"
    And the model has opened "https://account.example.invalid/framed-controls"
    And the model has noted their marks and cursors
    When the profile no longer allows "https://notes.example.invalid"
    Then each call that "reads" ends with "ok"
    And together those results show "is on its way" 0 times
    And each call that "points, types, edits, presses, handles, signs in, uploads" ends with "origin_not_allowed"
    And the browser does not show "Touched"

    @core
    Examples:
      | calls |
      | core  |

    @more-tools @transfers
    Examples:
      | calls       |
      | more, steps |

  @core @ORI-7a
  Scenario: In a listed frame, once the frame around it has left the list
    Given the calls under test are "core"
    And the profile allows "https://shop.example.invalid"
    And the page "https://shop.example.invalid/middle" is:
      """
      <iframe src="https://notes.example.invalid/controls" width="700" height="400"></iframe>
      """
    And the model has opened this page at "https://account.example.invalid/outer":
      """
      <main><iframe src="https://shop.example.invalid/middle" width="760" height="460"></iframe></main>
      <script>onmessage = ({data}) => document.body.append(data)</script>
      """
    And the model has noted their marks and cursors
    When the profile no longer allows "https://shop.example.invalid"
    Then each call that "reads" ends with "ok"
    And together those results show "is on its way" 0 times
    And each call that "points, types, edits, presses, signs in" ends with "origin_not_allowed"
    And the browser does not show "Touched"

  @core @ORI-11a
  Scenario: On a local page under the open policy
    Given the calls under test are "core"
    And the policy is "open"
    And the profile allows "http://localhost"
    And the model has opened "http://localhost/controls"
    And the model has noted their marks and cursors
    When the profile no longer allows "http://localhost"
    Then each call that "reads, waits, looks, points, types, edits, presses, handles, signs in, uploads" ends with "origin_not_allowed"
    And together those results show "Parcel" 0 times
    And the browser does not show "Touched"

  @more-tools @transfers @TOOL-21d
  Scenario: In a tab that is handed over
    Given the calls under test are "core, more, names, steps"
    And the operator will leave the window open
    And the model has opened "https://notes.example.invalid/controls"
    And the model has noted their marks and cursors
    And the model calls "hand_over" on the tab with `"reason": "sign_in"`
    Then each call that "reads, looks, points, types, edits, presses, handles, signs in, uploads, answers, navigates" ends with "handed_over"
    And together those results show "Parcel" 0 times
    And the browser does not show "Touched"

  @BRO-4b @BRO-4c
  Scenario Outline: In a tab that an earlier run left
    Given the calls under test are "<calls>"
    And the model has opened "https://notes.example.invalid/controls"
    And the model has noted their marks and cursors
    When the server is killed
    And the model calls "list_tabs"
    Then the result has "server.tabs.0.previous_session" = `true`
    When the result's "server.tabs.0.tab_id" is kept as tab
    Then each call that "reads, waits, looks, points, types, edits, presses, handles, signs in, uploads, answers, navigates" ends with "tab_not_owned"
    And the browser does not show "Touched"
    And each call that "closes" ends with "ok"
    And the browser holds 0 tabs of the server's

    @core
    Examples:
      | calls |
      | core  |
