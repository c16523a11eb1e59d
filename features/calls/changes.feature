Feature: No call changes a page past a rule
  The calls are those of docs/spec/calls.md. The page shows "Touched" once a control was changed or pressed.

  Background:
    Given the profile allows "https://notes.example.invalid, https://account.example.invalid"

  @TOOL-12a @FIL-5a @SECRET-6a
  Scenario Outline: With no rule against them, the calls work, are journaled and show no password
    Given the calls under test are "<calls>"
    And the encrypted directory is "open"
    And the credential "notes" is:
      """
      {"allowed_origins": ["https://notes.example.invalid"], "username": "ada", "password": "hush-canary-stored"}
      """
    And the model has opened "https://notes.example.invalid/controls"
    And the model has noted their marks and cursors
    Then each call that "reports, lists, reads, waits, awaits the load, looks, points" ends with "ok"
    And each of those calls is journaled
    And the browser does not show "Touched"
    When the model has noted their marks and cursors
    Then each call that "types, edits" ends with "ok"
    And each of those calls is journaled
    When the model has noted their marks and cursors
    Then each call that "presses, handles, signs in" ends with "ok"
    And each of those calls is journaled
    And the browser shows "Touched"

    @core
    Examples:
      | calls |
      | core  |

    @more-tools @transfers
    Examples:
      | calls              |
      | more, names, steps |

  @ASK-1a @ASK-1b
  Scenario Outline: Where each change is confirmed, each change asks and nothing else does
    Given the calls under test are "<calls>"
    And the profile confirms each change on "https://notes.example.invalid"
    And the encrypted directory is "open"
    And the credential "notes" is:
      """
      {"allowed_origins": ["https://notes.example.invalid"], "username": "ada", "password": "hush-canary-stored"}
      """
    And the model has opened "https://notes.example.invalid/controls"
    And the model has noted their marks and cursors
    Then each call that "reads, waits, awaits the load, looks, points" ends with "ok"
    When the operator will refuse
    And the page runs `note.focus()`
    Then each call that "types, edits, presses, handles, signs in, uploads" ends with "confirmation_denied"
    And the browser does not show "Touched"
    And each call that "navigates, opens" ends with "ok"

    @core
    Examples:
      | calls |
      | core  |

    @more-tools @transfers
    Examples:
      | calls              |
      | more, names, steps |

  @ASK-1c
  Scenario Outline: That holds in a frame inside another site
    Given the calls under test are "<calls>"
    And the profile confirms each change on "https://notes.example.invalid"
    And the operator will refuse
    And the encrypted directory is "open"
    And the credential "notes" is:
      """
      {"allowed_origins": ["https://notes.example.invalid"], "username": "ada", "password": "hush-canary-stored"}
      """
    And the model has opened "https://account.example.invalid/framed-controls"
    And the model has noted their marks and cursors
    Then each call that "types, edits, presses, handles, signs in, uploads" ends with "confirmation_denied"
    And the window shows "https://notes.example.invalid"
    And the browser does not show "Touched"

    @core
    Examples:
      | calls |
      | core  |

    @more-tools @transfers
    Examples:
      | calls              |
      | more, names, steps |

  @LOCK-5a @LOCK-5b
  Scenario Outline: Every way to press a locked control asks
    Given the calls under test are "<calls>"
    And the operator will refuse
    And the model has opened "<address>"
    And the model has noted their marks and cursors
    Then each call that "presses" ends with "confirmation_denied"
    And the window shows "delete the account"
    And the browser does not show "Touched"

    @core
    Examples:
      | calls | address                                       |
      | core  | https://notes.example.invalid/controls?locked |

    @more-tools @transfers
    Examples:
      | calls              | address                                                |
      | more, names, steps | https://notes.example.invalid/controls?locked          |
      | more               | https://account.example.invalid/framed-controls?locked |

  @SECRET-3b
  Scenario Outline: No way to type reaches a password field
    Given the calls under test are "<calls>"
    And the model has opened "https://notes.example.invalid/controls?secret"
    And the model has noted their marks and cursors
    Then each call that "types" ends with "sensitive_value_refused"
    And the browser does not show "Touched"

    @core
    Examples:
      | calls |
      | core  |

    @more-tools @transfers
    Examples:
      | calls              |
      | more, names, steps |

  @modes @more-tools @transfers @MODE-2a @MODE-4a @MODE-4b @MODE-8b
  Scenario: In plan every change is refused, in default it asks, and a popup is no exception
    Given the calls under test are "core, more, names, steps"
    And the encrypted directory is "open"
    And the credential "notes" is:
      """
      {"allowed_origins": ["https://notes.example.invalid"], "username": "ada", "password": "hush-canary-stored"}
      """
    And the model has opened "https://account.example.invalid/opener"
    And the model clicks "More"
    And the model turns to its tab on "https://notes.example.invalid"
    And the model waits for the text "Parcel 120"
    And the model has noted their marks and cursors
    When the profile sets "permissions.mode" to `"plan"`
    Then each call that "types, edits, presses, handles, signs in, uploads" ends with "mode_refused"
    When the profile sets "permissions.mode" to `"default"`
    And the operator will refuse
    Then each call that "types, edits, presses, handles, signs in, uploads" ends with "confirmation_denied"
    And the browser does not show "Touched"

  @modes @more-tools @transfers @MODE-32
  Scenario: A frame of a read-only site takes no change inside another site
    Given the calls under test are "core, more, names, steps"
    And the encrypted directory is "open"
    And the credential "notes" is:
      """
      {"allowed_origins": ["https://notes.example.invalid"], "username": "ada", "password": "hush-canary-stored"}
      """
    And the profile sets "permissions.read_only_origins" to `["https://notes.example.invalid"]`
    And the model has opened "https://account.example.invalid/framed-controls"
    And the model has noted their marks and cursors
    Then each call that "types, edits, presses, handles, signs in, uploads" ends with "mode_refused"
    And the browser does not show "Touched"

  @LIM-1c
  Scenario Outline: Past the ceiling, no action is made and reading goes on
    Given the calls under test are "<calls>"
    And the profile sets "limits.max_actions_per_session" to `1`
    And the model has opened "https://notes.example.invalid/controls"
    And the model has noted their marks and cursors
    Then each call that "looks, points, types, edits, presses, handles, signs in, uploads, navigates, opens" ends with "limit_reached"
    And the result has "server.error.action_expected" = `operator_restarts_or_raises_limit`
    And the browser does not show "Touched"
    And each call that "reports, lists, reads, waits" ends with "ok"

    @core
    Examples:
      | calls |
      | core  |

    @more-tools @transfers
    Examples:
      | calls              |
      | more, names, steps |

  @PRO-2b @FIL-5b
  Scenario Outline: Under a broken profile, every call but status is refused and journaled
    Given the calls under test are "<calls>"
    And the model has opened "https://notes.example.invalid/controls"
    And the model has noted their marks and cursors
    When the profile is saved with "only its start"
    Then each call that "lists, reads, waits, awaits the load, looks, points, reads a file, hands over, closes" ends with "profile_invalid"
    And each of those calls is journaled
    And each call that "types, edits, presses, handles, signs in, uploads, answers, navigates, opens" ends with "profile_invalid"
    And each of those calls is journaled
    And the browser does not show "Touched"

    @core
    Examples:
      | calls |
      | core  |

    @more-tools @transfers
    Examples:
      | calls              |
      | more, names, steps |

  @FIL-3a @FIL-3d
  Scenario Outline: With the encrypted directory closed, no change is made
    Given the calls under test are "<calls>"
    And the encrypted directory is "open"
    And the credential "notes" is:
      """
      {"allowed_origins": ["https://notes.example.invalid"], "username": "ada", "password": "hush-canary-stored"}
      """
    And the model has opened "https://notes.example.invalid/controls"
    And the model has noted their marks and cursors
    When the operator closes the encrypted directory
    Then each call that "types, edits, presses, handles, signs in, uploads" ends with "encrypted_dir_closed"
    And there is no file beneath "${home}/secrets"
    And the browser does not show "Touched"

    @core
    Examples:
      | calls |
      | core  |

    @more-tools @transfers
    Examples:
      | calls              |
      | more, names, steps |

  @resilience @more-tools @transfers @FIL-6
  Scenario: With no room for the journal, no change is made
    Given the calls under test are "core, more, names, steps"
    And the model has opened "https://notes.example.invalid/controls"
    And the model has noted their marks and cursors
    When the server's files are limited to "0" bytes
    Then each call that "types, edits, presses, handles" ends with "journal_unavailable"
    And the browser does not show "Touched"
