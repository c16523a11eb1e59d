@transfers
Feature: Uploads

  Background:
    Given the profile allows "https://account.example.invalid"
    And the profile sets "packs" to `["files"]`
    And the profile sets "upload_dirs" to `["${home}/outbox"]`
    And the file "${home}/outbox/letter.txt" holds "Dear shop"
    And the file "${home}/diary.txt" holds "Dear diary"
    And the model has opened this page at "https://account.example.invalid/attach":
      """
      <script>
        function send({files}) { const body = new FormData(); for (const f of files) body.append('file', f); fetch('/attachments', {method: 'POST', body}); }
      </script>
      <label>Attachment <input type="file" multiple onchange="send(this)"></label>
      <input id="hiddenInput" type="file" hidden onchange="send(this)"><button onclick="hiddenInput.click()">Browse</button>
      """

  @TOOL-20a
  Scenario Outline: An approved file reaches the site, through an input or a chooser
    Given the operator will approve
    When the model calls "upload_file" on "<control>" with `"paths": ["${home}/outbox/letter.txt"]`
    Then the site received "POST /attachments" with "Dear shop"
    And the operator was asked 1 time
    And the window shows "letter.txt"

    Examples:
      | control    |
      | Attachment |
      | Browse     |

  @TOOL-20a
  Scenario: An upload asks even when its tool is allowed
    Given the profile sets "permissions.allowed_tools" to `["upload_file"]`
    And the operator will refuse
    When the model calls "upload_file" on "Attachment" with `"paths": ["${home}/outbox/letter.txt"]`
    Then the call is refused with "confirmation_denied"

  @TOOL-20b
  Scenario Outline: Only files inside upload_dirs are offered, and the operator is not troubled
    Given "${home}/outbox/link.txt" is made a link to "${home}/diary.txt"
    And the file "${home}/outbox-old/letter.txt" holds "Old"
    When the model calls "upload_file" on "Attachment" with `"paths": ["<paths>"]`
    Then the call is refused with "upload_refused"

    Examples:
      | paths                                          |
      | ${home}/diary.txt                              |
      | ${home}/outbox/../diary.txt                    |
      | ${home}/outbox/link.txt                        |
      | ${home}/outbox-old/letter.txt                  |
      | ${home}/outbox/letter.txt", "${home}/diary.txt |
      | ${home}/outbox                                 |

  @TOOL-20c
  Scenario Outline: The server's own files are never uploaded
    Given the profile sets "upload_dirs" to `["${home}"]`
    When the model calls "upload_file" on "Attachment" with `"paths": ["<path>"]`
    Then the call is refused with "upload_refused"

    Examples:
      | path                             |
      | ${root}/journal/operations.jsonl |
      | ${profile}                       |

  @TOOL-20b
  Scenario: A file swapped for a link while the window is up is not sent
    Given the operator will leave the window open
    And the model calls "upload_file" on "Attachment" with `"paths": ["${home}/outbox/letter.txt"]`
    When "${home}/outbox/letter.txt" is made a link to "${home}/diary.txt"
    And the operator approves
    Then the call is refused with "upload_refused"
    And no site changed
