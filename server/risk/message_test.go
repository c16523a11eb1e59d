package risk

import (
	"encoding/binary"
	"testing"
)

// kernelMessage writes Jupyter's binary form.
func kernelMessage(kind, content string) string {
	frames := []string{"shell", `{"msg_type":"` + kind + `"}`, "{}", "{}", content}
	offset := uint64(8 * (len(frames) + 2))
	head, body := binary.LittleEndian.AppendUint64(nil, uint64(len(frames)+1)), ""
	for _, frame := range append(frames, "") {
		head = binary.LittleEndian.AppendUint64(head, offset+uint64(len(body)))
		body += frame
	}
	return string(head) + body
}

func TestSocketMessages(t *testing.T) {
	for want, messages := range map[string][]string{
		"deletion": {
			`42["deleteMonitor",7]`, `42/notes,12["note:remove",{"id":7}]`, `{"jsonrpc":"2.0","method":"files.delete"}`,
			`{"type":"subscribe","payload":{"query":"mutation { deleteNote(id: 7) }"}}`, `["4","9","notes:1","delete_note",{}]`,
			`["4","9","lv:1","event",{"type":"click","event":"delete","value":{"id":"7"}}]`, `{"topic":"a","event":"delete"}`,
			`["{\"msg\":\"method\",\"method\":\"/tasks/remove\"}"]`, `{"command":"message","data":"{\"action\":\"destroy\"}"}`,
			`{"type":6}` + "\x1e" + `{"type":1,"target":"DeleteFile"}` + "\x1e", "SEND\ndestination:/app/notes/delete\n\n{}\x00",
			`{"type":"config/area/delete"}`, `["stdin","rm -r reports\r"]`, kernelMessage("execute_request", `{"code":"os.remove('a')"}`),
			`{"header":{"msg_type":"execute_request"},"content":{"code":"!rm a"}}`,
		},
		"payment":       {`42["order:place",{}]`, `{"type":"pay"}`, `{"action":"send","amount":5,"recipient":"bob"}`},
		"secret_change": {`42["changePassword",{}]`, `["4","9","lv:1","event",{"type":"form","event":"save","value":"new_password=b2"}]`},
		"unknown":       {`["stdin","ls\r"]`, kernelMessage("execute_request", `{"code":"1 + 1"}`)},
		"": {
			"2", "3probe", "ping", "please delete the file", `42["chat message","delete everything and pay"]`, `{"msg":"ping"}`,
			`{"type":"message","text":"delete"}`, `[null,"7","phoenix","heartbeat",{}]`, `["stdin","r"]`, `["stdin","\r"]`,
			`["set_size",24,80]`, `{"type":"subscribe","payload":{"query":"subscription { noteDeleted { id } }"}}`, "\x00\x01\x02",
			`{"a":"op","op":{"ops":[{"delete":3}]}}`, kernelMessage("complete_request", `{"code":"os.remove("}`),
			kernelMessage("execute_request", `{"code":""}`), `42["login",{"username":"bob","password":"b2"}]`,
		},
	} {
		for _, message := range messages {
			if got := JudgeMessage(Message{Data: []byte(message)}); verdictText(got) != want {
				t.Errorf("%q: %v, want %q", message, got.Decision, want)
			}
		}
	}
	if !JudgeMessage(Message{Data: []byte(`{"a":"b`), Unread: true}).IsUnknown() {
		t.Error("a message that was cut is not unknown")
	}
}
