@core
Feature: Each frame is judged by its own origin and its ancestors'

  Background:
    Given the profile allows "https://account.example.invalid"

  @smoke @ORI-7d @ORI-7e
  Scenario: A frame that is not admitted is one line, and is masked in the picture
    Given the model has opened this page at "https://account.example.invalid/framed":
      """
      <p style="background: #0f0">Around the frame</p>
      <iframe src="https://unlisted.example.invalid/?private-query" width="500" height="300"></iframe>
      """
    When the model calls "observe" on the tab with `"include": ["tree", "elements", "image"]`
    Then the page content shows "https://unlisted.example.invalid"
    And the result does not show "private-query"
    And the picture shows some green
    And the picture shows no magenta
    And the page content does not show "Keep"
    When the model calls "save_evidence" on the tab with `"label": "framed"`
    Then the evidence "*.png" shows no magenta

  @ORI-7d
  Scenario: Waiting cannot probe a frame that is not admitted
    Given the model has opened this page at "https://account.example.invalid/framed":
      """
      <iframe src="https://unlisted.example.invalid/"></iframe>
      """
    When the model calls "wait" on the tab with `"for": "text", "value": "Private notes", "timeout_s": 1`
    Then the call is refused with "wait_timeout"

  @ORI-7f
  Scenario: A key does not reach a frame that is not admitted, even when it has the focus
    Given the model has opened this page at "https://account.example.invalid/framed":
      """
      <iframe src="https://unlisted.example.invalid/"></iframe>
      """
    And the page runs `document.querySelector('iframe').focus()`
    When the model presses "Enter"
    Then the call is refused with "origin_not_allowed"
    And no site changed

  @ORI-7a
  Scenario: Admitted frames are read and acted on, however they nest
    Given the profile allows "https://shop.example.invalid"
    And the page "https://shop.example.invalid/middle" is:
      """
      <h1>Middle</h1><iframe src="https://account.example.invalid/profile" width="600" height="400"></iframe>
      """
    And the model has opened this page at "https://account.example.invalid/framed":
      """
      <h1>Outer</h1><iframe src="https://shop.example.invalid/middle" width="800" height="600" style="margin: 30px; border: 9px solid"></iframe>
      """
    When the model fills "City" with "Ghent"
    And the model clicks "Save"
    Then the site received "POST /profile" with "city=Ghent"

  @ORI-7a @ORI-7e
  Scenario: An allowed frame inside one that is not admitted stays closed
    Given the profile allows "https://notes.example.invalid"
    And the page "https://unlisted.example.invalid/middle" is:
      """
      <iframe src="https://notes.example.invalid/"></iframe>
      """
    And the model has opened this page at "https://account.example.invalid/framed":
      """
      <iframe src="https://unlisted.example.invalid/middle" width="600" height="400"></iframe>
      """
    When the model calls "observe" on the tab with `"include": ["tree", "image"]`
    Then the page content does not show "Private notes"
    And the picture shows no magenta

  @ORI-7a
  Scenario: A frame is judged by where it is now, not by its src
    Given the model has opened this page at "https://account.example.invalid/framed":
      """
      <iframe src="/go?_to=https://unlisted.example.invalid/"></iframe>
      """
    When the model observes the page
    Then the page content does not show "Private notes"
    And the page content shows "https://unlisted.example.invalid"

  @ORI-7b
  Scenario Outline: A document that a page makes takes that page's origin
    Given the model has opened this page at "https://account.example.invalid/framed":
      """
      <iframe id="f"></iframe><script><making></script>
      """
    When the model waits for the text "Made here"
    Then the result has "server.met" = `true`

    Examples:
      | making                                                                   |
      | f.srcdoc = 'Made ' + 'here'                                              |
      | f.contentDocument.body.textContent = 'Made ' + 'here'                    |
      | f.src = URL.createObjectURL(new Blob(['Made here'], {type:'text/html'})) |

  @ORI-7c
  Scenario Outline: A frame with an opaque origin is never admitted
    Given the model has opened this page at "https://account.example.invalid/framed":
      """
      <p>Around the frame</p><iframe <attributes>></iframe>
      """
    When the model observes the page
    Then the page content shows "Around the frame"
    And the page content does not show "Display name"

    Examples:
      | attributes                        |
      | sandbox src="/profile"            |
      | src="data:text/html,Display name" |
