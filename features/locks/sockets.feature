@locks
Feature: A socket message is held like a request

  Background:
    Given the profile allows "https://account.example.invalid"
    And the page "https://account.example.invalid/talk.js" is:
      """
      const remove = '{"jsonrpc":"2.0","id":1,"method":"files.delete","params":{"id":7}}';
      const talk = (message, show) => {
        const socket = new WebSocket('wss://account.example.invalid/live'), heard = [];
        socket.onopen = () => ['hello', message, 'please delete my old comment', 'bye'].forEach((data) => socket.send(data));
        socket.onmessage = ({data}) => {
          heard.push(typeof data == 'string' ? data.split(' ')[0] : 'bytes');
          if (data == 'bye') show(heard.join(' '));
        };
      };
      onconnect = ({ports}) => talk(remove, (text) => ports[0].postMessage(text));
      if (self.DedicatedWorkerGlobalScope) talk(remove, (text) => postMessage(text));
      """

  @LOCK-70 @LOCK-71
  Scenario Outline: A refused message is dropped, and the others keep their order
    Given the operator will refuse
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <script src="/talk.js"></script><script>const show = (text) => document.body.append(text.data ?? text)</script>
      <button onclick="<send>">Continue</button>
      """
    When the model clicks "Continue"
    Then the model is told of the refusal
    And the browser shows "hello please bye"
    And the operator was asked 1 time
    And the site received "MESSAGE /live" 3 times

    Examples:
      | send                                               |
      | talk(remove, show)                                 |
      | talk(new Blob([remove]), show)                     |
      | new Worker('/talk.js').onmessage = show            |
      | new SharedWorker('/talk.js').port.onmessage = show |

  @LOCK-70 @LOCK-71
  Scenario: An approved message arrives once, in its place
    Given the operator will approve
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <script src="/talk.js"></script>
      <button onclick="talk(new TextEncoder().encode(remove), (text) => document.body.append(text))">Continue</button>
      """
    When the model clicks "Continue"
    Then the browser shows "hello bytes please bye"
    And the operator was asked 1 time
    And the site received "MESSAGE /live" 4 times

  @LOCK-74 @LOCK-75
  Scenario: After the server has gone, messages are judged until a person uses the tab
    Given the model has opened this page at "https://account.example.invalid/page":
      """
      <script src="/talk.js"></script><script>const show = (text) => document.body.append('[' + text + ']')</script><body>
      """
    When the client closes the server's input
    And the page runs `talk(remove, show)`
    Then the browser shows "[hello please bye]"
    When the server's tab is "used by a person"
    Then the server has no process
    When the page runs `talk(new Blob([remove]), show)`
    Then the browser shows "[hello bytes please bye]"
    And the site received "MESSAGE /live" 7 times
