package facts

import (
	"encoding/binary"
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
)

// recordSeparator ends each of SignalR's messages, and divides Socket.IO's packets.
const recordSeparator = "\x1e"

var (
	// socketIOEvent matches the start of `42["event"]`, with its attachments, namespace and number if it has them.
	socketIOEvent = regexp.MustCompile(`^(?:\d+:)?4[25](?:\d+-)?(?:/[^,]*,)?\d*\[`)
	stompSend     = regexp.MustCompile(`^SEND\r?\n(?:.+\n)*?destination:(.*)\n(?:[^\r\n].*\n)*\r?\n`)
)

// OfMessage reads a socket message. With cut, data is only its start. Plain text and unknown binary say nothing.
func OfMessage(data []byte, cut bool) *Request {
	r := newReader(http.MethodPost)
	r.isMessage = true
	cut = cut || len(data) > MaxBody
	if header, content, isKernel := kernelFrames(data); isKernel {
		r.kernel(header, content)
		r.Unread = r.Unread || cut
		return r.finish()
	}
	text := strings.TrimSpace(string(data[:min(len(data), MaxBody)]))
	r.Unread = cut && (text == "" || looksLikeJSON(text) || socketIOEvent.MatchString(text))
	r.packets(text)
	return r.finish()
}

func (r *reader) packets(text string) {
	for packet := range strings.SplitSeq(text, recordSeparator) {
		if start := socketIOEvent.FindString(packet); start != "" {
			r.list(packet[len(start)-1:], true)
		} else if frame := stompSend.FindStringSubmatch(packet); frame != nil {
			r.Route = parseRoute(strings.TrimSpace(frame[1]))
			r.add(place{}, "", strings.TrimSuffix(packet[len(frame[0]):], "\x00"))
		} else if strings.HasPrefix(packet, "[") {
			r.list(packet, false)
		} else if strings.HasPrefix(packet, "{") {
			r.object(packet)
		}
	}
}

func (r *reader) object(packet string) {
	var message struct{ Header, Content json.RawMessage }
	if json.Unmarshal([]byte(packet), &message) == nil && r.kernel(message.Header, message.Content) {
		return
	}
	r.json(place{}, "", packet)
}

// list reads a message whose meaning lies in its positions.
func (r *reader) list(packet string, isEvent bool) {
	const phoenixLength, phoenixEvent = 5, 3 // [join, reference, topic, event, payload]
	var items []json.RawMessage
	_ = json.Unmarshal([]byte(packet), &items) // What is well formed of a broken list is read below.
	first := textAt(items, 0)
	switch {
	case first == "stdin":
		r.keystrokes(textAt(items, 1))
		return
	case isEvent && isShort(first):
		r.operation(first)
	case len(items) == phoenixLength && textAt(items, phoenixEvent) != "":
		r.operation(textAt(items, phoenixEvent))
		r.liveForm(items[phoenixLength-1])
	case len(items) > 1 && isIdentifier(first) && !looksLikeJSON(first):
		r.operation(first)
	}
	r.json(place{}, "", packet)
}

func textAt(items []json.RawMessage, rank int) (text string) {
	if rank < len(items) {
		_ = json.Unmarshal(items[rank], &text) // Anything but a string is no text.
	}
	return text
}

// liveForm reads the form that a Phoenix LiveView submits. One that names a target only reports a keystroke.
func (r *reader) liveForm(payload json.RawMessage) {
	var event struct{ Type, Value string }
	if json.Unmarshal(payload, &event) == nil && event.Type == "form" && !strings.Contains(string(payload), "_target") {
		r.form(event.Value)
	}
}

// keystrokes takes the lines that a terminal is given whole. Keys that come one by one are judged as gestures.
func (r *reader) keystrokes(typed string) {
	typed = strings.NewReplacer("\r", "\n", "\x1b[200~", "", "\x1b[201~", "").Replace(typed) // The codes mark a paste.
	if lines := strings.TrimSpace(typed[:strings.LastIndex(typed, "\n")+1]); lines != "" {
		r.Scripts = append(r.Scripts, Script{Language: Shell, Text: lines})
	}
}

// kernel reads a message to a Jupyter kernel, and reports whether it is one.
func (r *reader) kernel(header, content []byte) bool {
	var kind struct {
		Type string `json:"msg_type"`
	}
	if json.Unmarshal(header, &kind) != nil || kind.Type == "" {
		return false
	}
	if kind.Type == "execute_request" {
		var cell struct{ Code string }
		r.Unread = r.Unread || json.Unmarshal(content, &cell) != nil
		r.Scripts = append(r.Scripts, Script{Language: Code, Text: cell.Code})
	}
	return true
}

// kernelFrames splits Jupyter's binary form: a count, that many offsets, then the channel, the header,
// the parent's header, the metadata and the content.
func kernelFrames(data []byte) (header, content []byte, isKernel bool) {
	const word, frames = 8, 5
	if len(data) < word*(frames+2) {
		return nil, nil, false
	}
	offset := func(rank int) uint64 { return binary.LittleEndian.Uint64(data[word*(rank+1):]) }
	if count := binary.LittleEndian.Uint64(data); count <= frames || offset(0) != word*(count+1) {
		return nil, nil, false
	}
	frame := func(rank int) []byte {
		end := min(offset(rank+1), uint64(len(data)))
		return data[min(offset(rank), end):end]
	}
	return frame(1), frame(frames - 1), true
}
