@transfers
Feature: Downloads are whole or absent, and can be read

  Background:
    Given the profile allows "https://account.example.invalid"

  @FIL-60 @FIL-61
  Scenario Outline: A download that is cut is said, and not kept
    Given the model has opened this page at "https://account.example.invalid/files":
      """
      <a href="/export?_save=export.pdf&_cut=<how>">Export</a>
      """
    When the model clicks "Export"
    Then the result shows "navigation_failed"
    And there is no file beneath "${root}/downloads"

    Examples:
      | how     |
      | sized   |
      | unsized |

  @resilience @FIL-60
  Scenario: A download during which the server ends never has its name
    Given the model has opened this page at "https://account.example.invalid/files":
      """
      <a href="/export?_save=export.pdf&_cut=stall" id="link">Export</a>
      """
    When the page runs `link.click()`
    Then 1 file matches "${root}/downloads/*/*"
    And 0 files match "${root}/downloads/*/export.pdf"
    When the client closes the server's input
    Then there is no file beneath "${root}/downloads"

  @FIL-62 @FIL-63
  Scenario Outline: A PDF is read, masked, however the page shows it
    Given the model has opened this page at "https://account.example.invalid/files":
      """
      <meta http-equiv="Content-Security-Policy" content="connect-src 'self'">
      <button onclick="<showing>">Invoice</button> <iframe id="frame"></iframe>
      <script>const made = async () => URL.createObjectURL(await (await fetch('/invoice.pdf')).blob())</script>
      """
    When the model clicks "Invoice"
    Then the model is told of a download that mentions ".pdf"
    When the result's "page_content.downloads.0.path" is kept as file
    And the model calls "read_page" on the tab with `"download": "${file}"`
    Then the page content shows "Invoice 1042"

    Examples:
      | showing                              |
      | location = '/invoice.pdf'            |
      | frame.src = '/invoice.pdf'           |
      | made().then((at) => frame.src = at)  |
      | made().then((at) => location = at)   |
      | made().then((at) => window.open(at)) |

  @FIL-62
  Scenario: The PDF of a frame that is not admitted is not saved
    When the model has opened this page at "https://account.example.invalid/files":
      """
      <iframe src="https://unlisted.example.invalid/invoice.pdf"></iframe> <a href="/notes.txt?_save=notes.txt">Notes</a>
      """
    And the browser has requested "https://unlisted.example.invalid/invoice.pdf"
    And the model clicks "Notes"
    Then the model is told of a download that mentions "notes.txt"
    And 0 files match "${root}/downloads/*/*.pdf"

  @FIL-63 @FIL-64
  Scenario: A table is read by pages and searched, and no other file is read
    Given the model has opened this page at "https://account.example.invalid/files":
      """
      <a download="users.csv" id="link">Export</a>
      <script>
        const rows = Array.from({length: 900}, (_, n) => 'user' + n + ',quietlark\n');
        link.href = URL.createObjectURL(new Blob(['login,password\n', ...rows]));
      </script>
      """
    When the model clicks "Export"
    And the result's "page_content.downloads.0.path" is kept as file
    And the model calls "read_page" on the tab with `"download": "${file}"`
    And the result's "server.next_cursor" is kept as cursor
    And the model calls "read_page" on the tab with `"cursor": "${cursor}"`
    Then the page content shows "user899"
    And the page content does not show "quietlark"
    When the model calls "read_page" on the tab with `"download": "${file}", "contains": "user777"`
    Then the page content shows "login,password"
    And the page content shows "user777,[masked]"
    And the page content does not show "user778"
    Given the file "${root}/downloads/mine.txt" holds "Private"
    When the model calls "read_page" on the tab with `"download": "${root}/downloads/mine.txt"`
    Then the call is refused with "invalid_arguments"
    Given the profile no longer allows "https://account.example.invalid"
    When the model calls "read_page" on the tab with `"download": "${file}"`
    Then the call is refused with "origin_not_allowed"

  @FIL-65
  Scenario: A broken PDF is refused
    Given the model has opened this page at "https://account.example.invalid/files":
      """
      <a download="broken.pdf" href="data:application/pdf,%25PDF-1.4 and no more">Invoice</a>
      """
    When the model clicks "Invoice"
    And the result's "page_content.downloads.0.path" is kept as file
    And the model calls "read_page" on the tab with `"download": "${file}"`
    Then the call is refused with "unsupported_element"
