package cdp

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
)

const (
	// shortMessage is the size up to which a message is taken as it comes.
	shortMessage = 64 << 10
	// keptBodyChars is 9 MiB in base64. That is more than is ever judged, so a body that was cut still looks too long.
	keptBodyChars = 12 << 20
)

// bodyEvents begin the messages in which Chromium repeats a request's whole body, twice.
var bodyEvents = [][]byte{[]byte(`{"method":"Fetch.requestPaused"`), []byte(`{"method":"Network.requestWillBeSent"`)}

// ReadMessage reads one message of the browser's to its end. However long a request's body is, only its start is kept.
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

// cutBody copies JSON. It empties the body's copy as text, and ends its entries when they have used keptBodyChars.
func cutBody(from *bufio.Reader) ([]byte, error) {
	var message []byte
	for left := keptBodyChars; ; {
		between, err := from.ReadBytes('"')
		if message = append(message, between...); errors.Is(err, io.EOF) {
			return message, nil
		} else if err != nil {
			return nil, err
		}
		switch start := len(message); {
		case bytes.HasSuffix(message, []byte(`"postData":"`)):
			message, err = appendString(message, from, 0)
		case bytes.HasSuffix(message, []byte(`[{"bytes":"`)), bytes.HasSuffix(message, []byte(`,{"bytes":"`)):
			message, err = appendString(message, from, left)
			left -= len(message) - start
		default:
			message, err = appendString(message, from, math.MaxInt)
		}
		if err != nil {
			return nil, err
		}
		message = append(message, '"')
	}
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
