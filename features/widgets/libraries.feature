@libraries
Feature: Widgets built with real libraries
  React and ProseMirror are installed from npm the first time that these run.

  Background:
    Given the profile allows "https://account.example.invalid"
    And the libraries are served at "https://account.example.invalid/libraries.js"

  @TOOL-23a
  Scenario: React's state follows its controlled inputs
    Given the model has opened "https://account.example.invalid/react"
    When the model fills "Title" with "Dentist"
    And the model fills "Day" with "2031-03-04"
    And the model selects "High" in "Priority"
    And the model clicks "Remind me"
    And the model clicks "Keep"
    Then the site received "POST /tasks" with "{\"title\":\"Dentist\",\"day\":\"2031-03-04\",\"priority\":\"High\",\"remind\":true}"

  @TOOL-23b
  Scenario: A value that React does not keep is an error
    Given the model has opened "https://account.example.invalid/react"
    When the model fills "Digits only" with "letters"
    Then the call is refused with "unsupported_element"

  @TOOL-9b @TOOL-23a
  Scenario: A row that React reuses for another item is stale
    Given the model has opened "https://account.example.invalid/react"
    And the model has noted "Finish"
    And the model clicks "Finish"
    And the site received "POST /tasks/finish" with "Water the plants"
    When the model clicks "Finish"
    Then the call is refused with "element_stale"

  @TOOL-23a
  Scenario: ProseMirror's document takes a text, replacing what was there, and then keys
    Given the model has opened "https://account.example.invalid/editor"
    When the model fills "Letter" with "Dear shop"
    And the model presses "Enter" on "Letter"
    And the model presses "A"
    And the model clicks "Keep"
    Then the site received "POST /letters" with "doc(paragraph(\"Dear shop\"), paragraph(\"A\"))"
