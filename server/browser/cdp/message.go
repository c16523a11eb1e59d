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
)

const (
	// shortMessage is the size up to which a message is taken as it comes.
	shortMessage = 64 << 10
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
	var message bytes.Buffer
	if _, err := message.ReadFrom(io.LimitReader(from, shortMessage)); err != nil || message.Len() < shortMessage {
		return message.Bytes(), err
	}
	for _, event := range bodyEvents {
		if bytes.HasPrefix(message.Bytes(), event) {
			return cutBody(bufio.NewReaderSize(io.MultiReader(&message, from), shortMessage))
		}
	}
	_, err := message.ReadFrom(from)
	return message.Bytes(), err
}

// cutBody copies JSON. It empties the body's copy as text, and cuts its entries if they exceed mostBodyChars.
func cutBody(from *bufio.Reader) ([]byte, error) {
	message := make([]byte, 0, mostBodyChars+shortMessage) // What is never written to takes no memory.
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
			message, err = appendString(message, from, max(0, bodyAt+mostBodyChars-len(message)))
			if err == nil && len(message) >= bodyAt+mostBodyChars {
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
		to, limit = append(to, part[:kept]...), limit-kept
	}
}
