package cdp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type entry struct {
	Bytes []byte `json:"bytes"`
}

type pausedEvent struct {
	Method   string  `json:"method"`
	URL      string  `json:"url"`
	PostData string  `json:"postData"`
	Entries  []entry `json:"postDataEntries"`
	Session  string  `json:"sessionId"`
}

func readBack(t rapid.TB, sent pausedEvent) (read pausedEvent) {
	sent.Method, sent.Session = "Fetch.requestPaused", "last"
	whole, _ := json.Marshal(sent)
	message, err := ReadMessage(bytes.NewReader(whole))
	if err == nil {
		err = json.Unmarshal(message, &read)
	}
	if err != nil || read.Session != "last" || read.URL != sent.URL || read.PostData != "" {
		t.Fatalf("read %.200q: %v", message, err)
	}
	return read
}

func TestALongBodyKeepsItsStartAndTheRestOfItsMessage(t *testing.T) {
	part := entry{bytes.Repeat([]byte("abc"), 2<<20)}
	read := readBack(t, pausedEvent{PostData: "abc", Entries: []entry{part, part, part}})
	if want := []entry{{part.Bytes[:48<<10]}, {[]byte(CutMark)}}; !reflect.DeepEqual(read.Entries, want) {
		t.Errorf("got %d entries, the first of %d bytes", len(read.Entries), len(read.Entries[0].Bytes))
	}
	within := []entry{part, {part.Bytes[:2<<20]}}
	if read := readBack(t, pausedEvent{Entries: within}); !reflect.DeepEqual(read.Entries, within) {
		t.Error("a body of 8 MiB was changed")
	}
}

func TestAStreamIsReadAMessageAtATime(t *testing.T) {
	long := `{"id":1,"result":"` + strings.Repeat("a", 3*shortMessage) + `"}`
	stream := bufio.NewReaderSize(strings.NewReader("{}\n"+long+"\n{}\n"+long), shortMessage)
	for _, want := range []string{"{}", long, "{}"} {
		if got, err := ReadUntil(stream, '\n'); string(got) != want || err != nil {
			t.Fatalf("got %d bytes, want %d: %v", len(got), len(want), err)
		}
	}
	if _, err := ReadUntil(stream, '\n'); err == nil {
		t.Error("a message that breaks off is taken")
	}
}

func TestQuotesAndBackslashesDoNotEndAString(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{
		`"`, `\`, `"postData":"`, `,{"bytes":"`, "a", strings.Repeat(`\`, shortMessage/2), strings.Repeat("a", shortMessage-1),
	}))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(pieces.Draw(t, "pieces"), "")
		read := readBack(t, pausedEvent{URL: text, PostData: strings.Repeat("a", shortMessage) + text, Entries: []entry{{[]byte("x")}}})
		if string(read.Entries[0].Bytes) != "x" {
			t.Fatalf("the body became %q", read.Entries[0].Bytes)
		}
	})
}
