package cdp

import (
	"bytes"
	"encoding/json"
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
	for i, want := range []int{6 << 20, 3 << 20, 0} {
		if !bytes.Equal(read.Entries[i].Bytes, part.Bytes[:want]) {
			t.Errorf("entry %d has %d bytes, want its first %d", i, len(read.Entries[i].Bytes), want)
		}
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
