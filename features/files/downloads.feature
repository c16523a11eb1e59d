@transfers
Feature: Downloads

  Background:
    Given the profile allows "https://account.example.invalid"

  @FIL-10a @FIL-10b
  Scenario Outline: A download that a click starts is kept under that operation
    Given the model has opened this page at "https://account.example.invalid/files":
      """
      <a <attributes>>Minutes</a>
      """
    When the model clicks "Minutes"
    And the result's "server.operation_id" is kept as operation
    Then the model is told of a download that mentions "<name>"
    And the file "${root}/downloads/${operation}/<name>" shows "<content>"
    And everything beneath "${root}/downloads" is private
    And there is no file beneath "${downloads}"

    Examples:
      | attributes                                                                                     | name       | content    |
      | href="/notes.txt?_save=m.txt"                                                                  | m.txt      | Minutes of |
      | href="https://cdn.example.invalid/notes.txt?_save=m.txt"                                       | m.txt      | Minutes of |
      | href="/notes.txt?_save=m.txt" target="_blank"                                                  | m.txt      | Minutes of |
      | href="#" download="m.txt" onclick="href = window.URL.createObjectURL(new Blob(['Made here']))" | m.txt      | Made here  |
      | href="#" onclick="setTimeout(() => location = '/notes.txt?_save=m.txt', 2000)"                 | m.txt      | Minutes of |
      | href="/report.pdf"                                                                             | report.pdf | %PDF       |

  @FIL-10b
  Scenario: A download is reported with its size
    Given the page "https://account.example.invalid/big.txt" is:
      """
      ${repeat:54321:x}
      """
    And the model has opened this page at "https://account.example.invalid/files":
      """
      <a href="/big.txt" download>Export</a>
      """
    When the model clicks "Export"
    Then the model is told of a download that mentions "54321"

  @FIL-10c
  Scenario: A file's name cannot lead out of its folder
    Given the model has opened this page at "https://account.example.invalid/files":
      """
      <a href="/notes.txt?_save=../../../escaped.txt">Minutes</a>
      """
    When the model clicks "Minutes"
    Then the model is told of a download that mentions "escaped"
    And 1 file matches "${root}/downloads/*/*escaped.txt"

  @FIL-10d
  Scenario: A download from a page that is not admitted is cancelled, and not named
    When the model opens "https://unlisted.example.invalid/download"
    And the browser has requested "https://unlisted.example.invalid/notes.txt"
    And a later request has reached the site
    And the model navigates to "https://account.example.invalid/"
    Then there is no file beneath "${root}/downloads"
    And there is no file beneath "${downloads}"

  @BRO-2e @FIL-10a
  Scenario: The operator's own download keeps its folder and its name
    Given the model has opened "https://account.example.invalid/"
    And the operator has a tab on "https://notes.example.invalid/"
    When the operator's tab runs `location = '/notes.txt?_save=mine.txt'`
    Then 1 file matches "${downloads}/mine.txt"
    And there is no file beneath "${root}/downloads"
