package download

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"strconv"
)

var errCut = errors.New("the file ended too soon")

// endings are the formats that say where they end, by their first bytes. A ZIP file's comment may follow its ending.
var endings = map[string]string{"%PDF-": "%%EOF", "PK\x03\x04": "PK\x05\x06"}

const tailBytes = 1<<16 + 22

// whole makes a body end in an error if it is cut. The browser reports a broken connection as the body's end, so only
// the length that the site declared can tell, or else the file's own format.
func whole(next chunks, headers http.Header) chunks {
	declared, err := strconv.ParseInt(headers.Get("Content-Length"), 10, 64)
	isDeclared := err == nil && headers.Get("Content-Encoding") == ""
	var size int64
	var start, tail []byte
	return func(ctx context.Context) ([]byte, error) {
		chunk, err := next(ctx)
		size += int64(len(chunk))
		start = append(start, chunk[:min(len(chunk), 8-len(start))]...)
		tail = append(tail, chunk[max(0, len(chunk)-tailBytes):]...)
		tail = tail[max(0, len(tail)-tailBytes):]
		if len(chunk) == 0 && err == nil && (isDeclared && size < declared || !isDeclared && lacksEnding(start, tail)) {
			return nil, errCut
		}
		return chunk, err
	}
}

func lacksEnding(start, tail []byte) bool {
	for first, last := range endings {
		if bytes.HasPrefix(start, []byte(first)) {
			return !bytes.Contains(tail, []byte(last))
		}
	}
	return false
}
