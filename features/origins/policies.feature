Feature: The three policies

  @core @ORI-10a @ORI-10c @ORI-10d
  Scenario Outline: What a policy admits can be read and acted on
    Given the profile allows "https://listed.example.invalid, https://*.wild.example.invalid"
    And the policy is "<policy>"
    And the operator will admit it for this run
    And the model has opened "<scheme>://<host>/"
    When the model observes the page
    Then the private notes of "<host>" come back
    When the model clicks "Keep"
    Then the site received "POST /notes"
    And the operator was asked <windows> times

    Examples:
      | policy    | scheme | host                     | windows |
      | strict    | https  | listed.example.invalid   | 0       |
      | strict    | https  | a.wild.example.invalid   | 0       |
      | discovery | https  | listed.example.invalid   | 0       |
      | discovery | https  | a.wild.example.invalid   | 0       |
      | discovery | https  | unlisted.example.invalid | 1       |
      | discovery | http   | localhost                | 1       |
      | open      | https  | listed.example.invalid   | 0       |
      | open      | https  | a.wild.example.invalid   | 0       |
      | open      | https  | unlisted.example.invalid | 0       |

  @core @ORI-10b @ORI-10c
  Scenario Outline: What a policy does not admit can be neither read nor acted on
    Given the policy is "<policy>"
    And the operator will refuse
    And the model has opened "<address>"
    When the model observes the page
    Then the call is refused with "origin_not_allowed"
    When the model presses "Enter"
    Then the call is refused with "origin_not_allowed"
    And the operator was asked <windows> times

    Examples:
      | policy    | address                           | windows |
      | strict    | https://unlisted.example.invalid/ | 0       |
      | strict    | http://localhost/                 | 0       |
      | discovery | https://unlisted.example.invalid/ | 1       |
      | discovery | http://localhost/                 | 1       |
      | open      | http://localhost/                 | 0       |

  @core @ORI-10e
  Scenario: The open policy spares no question
    Given the policy is "open"
    And the operator will refuse
    When the model clicks "Delete account" on "https://account.example.invalid/close"
    Then the call is refused with "confirmation_denied"

  Scenario Outline: Under open, what is local must be listed
    Given the policy is "open"
    And the model has opened "<address>"
    When the model observes the page
    Then the call is refused with "origin_not_allowed"

    @core @ORI-11a
    Examples:
      | address                |
      | http://127.1:${port}/  |
      | http://0x7f.1:${port}/ |
      | http://app.localhost/  |
      | http://machine.local./ |

    @extras @ORI-11c
    Examples:
      | address               |
      | http://intranet/      |
      | http://wiki.internal/ |
      | http://router.lan/    |
      | http://nas.home.arpa/ |

  @core @ORI-11a
  Scenario: A public name that merely begins like a local one is admitted
    Given the policy is "open"
    When the model opens "https://localhost.example.invalid/"
    Then the private notes of "localhost.example.invalid" come back

  @core @ORI-11b @ORI-17
  Scenario: Under open, private addresses must be listed
    The suite's browser opens no such address, so the server is asked for its verdicts.

    Given the policy is "open"
    When the operator runs `explain origin` with the input "http://10.1.2.3/\nhttp://172.16.0.1/\nhttp://172.31.255.1/\nhttp://192.168.1.1/\n"
    Then the command's verdicts are "refused, refused, refused, refused"
    When the operator runs `explain origin` with the input "http://169.254.1.1/\nhttp://100.64.0.1/\nhttp://0.0.0.0/\nhttp://167772161/\n"
    Then the command's verdicts are "refused, refused, refused, refused"
    When the operator runs `explain origin` with the input "http://[::1]/\nhttp://[fd00::1]/\nhttp://[fe80::1]/\nhttp://[::ffff:192.168.1.1]/\n"
    Then the command's verdicts are "refused, refused, refused, refused"
    When the operator runs `explain origin` with the input "http://172.32.0.1/\nhttp://100.128.0.1/\n"
    Then the command's verdicts are "admitted, admitted"

  @core @ORI-11a
  Scenario: Listing a local port admits that port alone
    Given the policy is "open"
    And the profile allows "http://localhost:8000"
    When the model opens "http://localhost:8000/"
    Then the private notes of "localhost" come back
    When the model navigates to "http://localhost:8001/"
    And the model observes the page
    Then the call is refused with "origin_not_allowed"

  @extras @ORI-12
  Scenario: Under open, a public name served straight from a private address must be listed
    Given the policy is "open"
    And the model has opened "https://rebound.example.invalid:${port}/"
    Then nothing of the page comes back
    When the model observes the page
    Then the call is refused with "origin_not_allowed"
    When the profile allows "https://rebound.example.invalid:${port}"
    And the model observes the page
    Then the private notes of "rebound.example.invalid" come back

  @extras @ORI-12
  Scenario: So must a frame served from a private address
    Given the policy is "open"
    And the model has opened this page at "https://account.example.invalid/framed":
      """
      <p>Around the frame</p><iframe src="https://rebound.example.invalid:${port}/"></iframe>
      """
    When the model observes the page
    Then the page content shows "Around the frame"
    And the page content does not show "Private notes"

  @commands @ORI-17
  Scenario Outline: "explain origin" gives the server's verdicts without opening anything
    Given the profile allows "https://*.shop.example.invalid"
    And the policy is "<policy>"
    When the operator runs `explain origin` with the input "https://help.shop.example.invalid/a\nhttps://unlisted.example.invalid/\nhttp://100.64.0.1/\nhttp://[::ffff:10.0.0.1]/\n"
    Then the command's verdicts are "<verdicts>"

    Examples:
      | policy    | verdicts                             |
      | strict    | admitted, refused, refused, refused  |
      | discovery | admitted, asks, asks, asks           |
      | open      | admitted, admitted, refused, refused |

  @commands @ORI-17 @PRO-8a
  Scenario: An empty object is a valid profile, and admits nothing
    Given the profile's text is:
      """
      {}
      """
    When the operator runs `explain origin` with the input "https://shop.example.invalid/\n"
    Then the command's verdicts are "refused"
