package cdp

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime/debug"
)

const (
	// shortMessage is the size up to which a message is taken as it comes.
	shortMessage = 64 << 10
	// longMessage is the size from which a message gets all the room that it may need at once.
	longMessage = 1 << 20
	// mostBodyChars is 9 MiB in base64, which is more than is ever judged. Of a longer body only startChars are kept.
	mostBodyChars = 12 << 20
	startChars    = shortMessage
	// CutMark ends a body of which only the start was kept.
	CutMark = "\x00cut by the server\x00"
)

// bodyEvents begin the messages in which Chromium repeats a request's whole body, twice.
var bodyEvents = [][]byte{[]byte(`{"method":"Fetch.requestPaused"`), []byte(`{"method":"Network.requestWillBeSent"`)}

// ReadMessage reads one message of the browser's to its end. Its memory is bounded, however long a request's body is.
func ReadMessage(from io.Reader) ([]byte, error) {
	message, withBody, err := ReadUnlessBody(from)
	if withBody == nil {
		return message, err
	}
	return cutBody(withBody, mostBodyChars)
}

// ReadUnlessBody reads a message, unless it may hold a long body: then it returns a reader of all of it.
func ReadUnlessBody(from io.Reader) (whole []byte, withBody io.Reader, err error) {
	var message bytes.Buffer
	if _, err := message.ReadFrom(io.LimitReader(from, shortMessage)); err != nil || message.Len() < shortMessage {
		return message.Bytes(), nil, err
	}
	for _, event := range bodyEvents {
		if bytes.HasPrefix(message.Bytes(), event) {
			return nil, io.MultiReader(&message, from), nil
		}
	}
	_, err = message.ReadFrom(from)
	return message.Bytes(), nil, err
}

// Skim reads a message to its end, and keeps only the start of a request's body.
func Skim(withBody io.Reader) ([]byte, error) { return cutBody(withBody, startChars) }

// ReadUntil reads the next message of a stream, as ReadMessage does, and drops the byte that ends it.
func ReadUntil(from *bufio.Reader, end byte) ([]byte, error) {
	start, err := from.ReadSlice(end)
	if start = bytes.Clone(start); err == nil {
		return start[:len(start)-1], nil
	} else if !errors.Is(err, bufio.ErrBufferFull) {
		return nil, err
	}
	return ReadMessage(io.MultiReader(bytes.NewReader(start), &restOfMessage{from: from, end: end}))
}

// restOfMessage reads a stream up to the next end.
type restOfMessage struct {
	from    *bufio.Reader
	end     byte
	isEnded bool
}

func (r *restOfMessage) Read(into []byte) (int, error) {
	if r.isEnded {
		return 0, io.EOF
	}
	if _, err := r.from.Peek(1); err != nil {
		return 0, io.ErrUnexpectedEOF
	}
	ready, _ := r.from.Peek(min(len(into), r.from.Buffered()))
	end := bytes.IndexByte(ready, r.end)
	if r.isEnded = end >= 0; r.isEnded {
		_, err := r.from.Discard(end + 1)
		return copy(into, ready[:end]), err
	}
	return r.from.Read(into[:len(ready)])
}

// makeRoom spares a long message the copies of growing. It collects first, so that the message takes the place of the
// last one: left to its own pace, the collector lets several lie side by side.
func makeRoom(message []byte) []byte {
	if len(message) < longMessage || cap(message) >= mostBodyChars {
		return message
	}
	debug.FreeOSMemory()
	return append(make([]byte, 0, mostBodyChars+shortMessage), message...)
}

// cutBody copies JSON. It empties the body's copy as text, and cuts its entries if they exceed mostChars.
func cutBody(whole io.Reader, mostChars int) ([]byte, error) {
	from := bufio.NewReaderSize(whole, shortMessage)
	var message []byte
	for bodyAt := 0; ; {
		between, err := from.ReadBytes('"')
		if message = append(message, between...); errors.Is(err, io.EOF) {
			return message, nil
		} else if err != nil {
			return nil, err
		}
		switch {
		case bytes.HasSuffix(message, []byte(`"postData":"`)):
			message, err = appendString(message, from, 0)
		case bytes.HasSuffix(message, []byte(`[{"bytes":"`)), bytes.HasSuffix(message, []byte(`,{"bytes":"`)):
			bodyAt = cmp.Or(bodyAt, len(message))
			message, err = appendString(message, from, max(0, bodyAt+mostChars-len(message)))
			if err == nil && len(message) >= bodyAt+mostChars {
				return endBody(message, bodyAt, from)
			}
		default:
			message, err = appendString(message, from, math.MaxInt)
		}
		if err != nil {
			return nil, err
		}
		message = append(message, '"')
	}
}

// endBody keeps the start of the first entry, puts CutMark in place of the others, and reads the rest of the message.
func endBody(message []byte, bodyAt int, from *bufio.Reader) ([]byte, error) {
	start, _, _ := bytes.Cut(message[bodyAt:bodyAt+startChars], []byte(`"`))
	mark := base64.StdEncoding.EncodeToString([]byte(CutMark))
	message = fmt.Appendf(nil, `%s%s"},{"bytes":"%s"}]`, message[:bodyAt], start, mark)
	_, err := from.ReadSlice(']') // No entry holds this sign.
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = from.ReadSlice(']')
	}
	if err != nil {
		return nil, err
	}
	rest, err := io.ReadAll(from)
	return append(message, rest...), err
}

// appendString reads the rest of a JSON string and its closing quote, and appends at most limit bytes of the string.
func appendString(to []byte, from *bufio.Reader, limit int) ([]byte, error) {
	for backslashes := 0; ; {
		part, err := from.ReadSlice('"')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
		text, atQuote := bytes.CutSuffix(part, []byte(`"`))
		if unescaped := bytes.TrimRight(text, `\`); len(unescaped) > 0 {
			backslashes = len(text) - len(unescaped)
		} else {
			backslashes += len(text)
		}
		if atQuote && backslashes%2 == 0 {
			return append(to, text[:min(len(text), limit)]...), nil
		}
		if atQuote {
			backslashes = 0
		}
		kept := min(len(part), limit)
		to, limit = append(makeRoom(to), part[:kept]...), limit-kept
	}
}
