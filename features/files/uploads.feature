@transfers @TOOL-20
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

  Scenario Outline: An approved file reaches the site, through an input or a chooser
    Given the operator will approve
    When the model uploads "${home}/outbox/letter.txt" through "<control>"
    Then the site received "POST /attachments" with "Dear shop"
    And the operator was asked once
    And the window shows "letter.txt"

    Examples:
      | control    |
      | Attachment |
      | Browse     |

  Scenario: An upload asks even when its tool is allowed
    Given the profile sets "permissions.allowed_tools" to `["upload_file"]`
    And the operator will refuse
    When the model uploads "${home}/outbox/letter.txt" through "Attachment"
    Then the call is refused with "confirmation_denied"

  Scenario Outline: Only files inside upload_dirs are offered, and the operator is not troubled
    Given "${home}/outbox/link.txt" is made a link to "${home}/diary.txt"
    And the file "${home}/outbox-old/letter.txt" holds "Old"
    When the model uploads "<paths>" through "Attachment"
    Then the call is refused with "upload_refused"

    Examples:
      | paths                                        |
      | ${home}/diary.txt                            |
      | ${home}/outbox/../diary.txt                  |
      | ${home}/outbox/link.txt                      |
      | ${home}/outbox-old/letter.txt                |
      | ${home}/outbox/letter.txt, ${home}/diary.txt |
      | ${home}/outbox                               |

  Scenario Outline: The server's own files are never uploaded
    Given the profile sets "upload_dirs" to `["${home}"]`
    When the model uploads "<path>" through "Attachment"
    Then the call is refused with "upload_refused"

    Examples:
      | path                                                   |
      | ${root}/journal/operations.jsonl                       |
      | ${home}/.config/mcp-server-diwall-browser/profile.json |

  Scenario: A file swapped for a link while the window is up is not sent
    Given the operator will leave the window open
    And the model uploads "${home}/outbox/letter.txt" through "Attachment"
    When "${home}/outbox/letter.txt" is made a link to "${home}/diary.txt"
    And the operator approves
    Then the call is refused with "upload_refused"
    And no site changed
