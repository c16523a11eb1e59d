@core
Feature: Where the server keeps its files

  Background:
    Given the profile allows "https://account.example.invalid"

  @FIL-1a @FIL-1b @FIL-9a
  Scenario: Without an encrypted directory, files go to a private state directory
    Given the model has opened "https://account.example.invalid/"
    When the model calls "save_evidence" on the tab with `"label": "overview"`
    Then the result has "server.evidence_path" = `*evidence/*`
    And 1 file matches "${home}/.local/state/mcp-server-diwall-browser/evidence/????-??-??/*/*.png"
    And everything beneath "${root}" is private

  @FIL-1a
  Scenario: XDG_STATE_HOME moves that directory
    Given the variable XDG_STATE_HOME is "${home}/state"
    When the model has opened "https://account.example.invalid/"
    Then 1 file matches "${home}/state/mcp-server-diwall-browser/journal/operations.jsonl"
    And there is no file beneath "${home}/.local/state"

  @FIL-9b
  Scenario: A label cannot steer evidence out of its folder
    Given the model has opened "https://account.example.invalid/"
    When the model calls "save_evidence" on the tab with `"label": "../../../../escaped"`
    Then the call succeeds
    And 0 files match "${home}/.local/state/*escaped*"
    And 0 files match "${root}/*escaped*"

  @FIL-2a
  Scenario: An open encrypted directory holds everything
    Given the encrypted directory is "open"
    When the model clicks "Save" on "https://account.example.invalid/profile"
    Then the site received "POST /profile"
    And the status has:
      | encrypted_directory.state | mounted |
    And the journal shows "click"
    And everything beneath "${root}" is private
    And there is no file beneath "${home}/.local/state"

  @FIL-2a @FIL-2b @FIL-3a
  Scenario Outline: In any other state, changes are refused and nothing is written
    Given the model has opened "https://account.example.invalid/profile"
    And the model has noted "Save"
    And the encrypted directory is "<condition>"
    When the model clicks "Save"
    Then the call is refused with "<code>"
    And the status has:
      | encrypted_directory.state | <state> |
    And there is no file beneath "${home}/secrets"

    Examples:
      | condition                 | state             | code                       |
      | closed                    | closed            | encrypted_dir_closed       |
      | never initialised         | never_initialized | encrypted_dir_undetermined |
      | closed, with no crypt_dir | closed_or_absent  | encrypted_dir_undetermined |
      | open and empty            | mounted           | project_root_missing       |

  @FIL-2a @FIL-2b
  Scenario: A mount of another kind is not taken for the encrypted directory
    Given the model has opened "https://account.example.invalid/profile"
    And the model has noted "Save"
    And the encrypted directory is "another kind of mount"
    When the model clicks "Save"
    Then the call is refused with "mount_not_gocryptfs"
    And the status has:
      | encrypted_directory.state | not_gocryptfs |

  @FIL-3a @FIL-3b
  Scenario: A closed directory has no fallback, and opening it lifts the refusal
    Given the encrypted directory is "open"
    And the model has opened "https://account.example.invalid/profile"
    And the model has noted "Save"
    When the operator closes the encrypted directory
    And the model clicks "Save"
    Then the call is refused with "encrypted_dir_closed"
    And the result has "server.error.action_expected" = `operator_opens_directory`
    And there is no file beneath "${home}/secrets"
    And there is no file beneath "${home}/.local/state"
    When the operator opens the encrypted directory
    And the model clicks "Save"
    Then the site received "POST /profile"

  @FIL-3a @FIL-3d
  Scenario: The directory is pulled away while a question is up
    Given the encrypted directory is "open"
    And the operator will leave the window open
    And the model clicks "Delete account" on "https://account.example.invalid/close"
    When the operator closes the encrypted directory
    And the operator approves
    Then the call is refused with "encrypted_dir_closed"
    And no site changed
    And there is no file beneath "${home}/secrets"

  @FIL-3c
  Scenario: No browser is started on a closed directory
    Given the encrypted directory is "closed"
    And the browser is killed
    And the profile leaves "browser.profile_dir" to its default
    When the model opens "https://account.example.invalid/"
    Then the call is refused with "encrypted_dir_closed"
    And there is no file beneath "${home}/secrets"

  @FIL-8f
  Scenario: A change to the profile while the directory is closed is written once it opens
    Given the encrypted directory is "closed"
    And the model calls "status"
    When the operator opens the encrypted directory
    And the model calls "status"
    Then the journal has 1 line with:
      | changes.allowed_origins.added | ["https://account.example.invalid"] |

  @FIL-4a
  Scenario Outline: No link is followed inside the directory
    Given the model has opened "https://account.example.invalid/profile"
    And the model has noted "Save"
    And "${home}/outside" is made a folder
    And "${root}/<path>" is made a link to "${home}/<target>"
    When the model <action>
    Then the call is refused with "volume_path_refused"
    And there is no file beneath "${home}/outside"

    Examples:
      | path                     | target       | action                                               |
      | journal                  | outside      | clicks "Save"                                        |
      | journal/operations.jsonl | outside/file | clicks "Save"                                        |
      | evidence                 | outside      | calls "save_evidence" on the tab with `"label": "a"` |

  @FIL-4b
  Scenario: A directory that others can read is not used
    Given the model has opened "https://account.example.invalid/profile"
    And the model has noted "Save"
    And "${root}" is given mode 755
    When the model clicks "Save"
    Then the call is refused with "volume_path_refused"
