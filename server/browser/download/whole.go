package download

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
)

var errCut = errors.New("the file ended too soon")

// endings are the formats that say where they end, by their first bytes. A ZIP file's comment may follow its ending.
var endings = map[string]string{"%PDF-": "%%EOF", "PK\x03\x04": "PK\x05\x06", "\x89PNG": "IEND"}

// closers are the last characters of a whole file, by its extension and its first character.
var closers = map[string]string{".json[": "]", ".json{": "}", ".xml<": ">"}

const tailBytes = 1<<16 + 22

// body is a download's content, which ends in an error if it is cut. The browser reports a broken connection as the
// body's end, so only the length that the site declared can tell, or else the file's own format.
type body struct {
	next      chunks
	extension string
	// declared is negative if the site gave no length, or that of a compressed form.
	declared, size int64
	start, tail    []byte
}

func newBody(next chunks, name string, headers http.Header) *body {
	declared, err := strconv.ParseInt(headers.Get("Content-Length"), 10, 64)
	if err != nil || headers.Get("Content-Encoding") != "" {
		declared = -1
	}
	return &body{next: next, extension: strings.ToLower(path.Ext(name)), declared: declared}
}

func (b *body) read(ctx context.Context) ([]byte, error) {
	chunk, err := b.next(ctx)
	b.size += int64(len(chunk))
	b.start = append(b.start, chunk[:min(len(chunk), 8-len(b.start))]...)
	b.tail = append(b.tail, chunk[max(0, len(chunk)-tailBytes):]...)
	b.tail = b.tail[max(0, len(b.tail)-tailBytes):]
	if len(chunk) == 0 && err == nil && (b.size < b.declared || b.declared < 0 && b.lacksEnding()) {
		return nil, errCut
	}
	return chunk, err
}

func (b *body) lacksEnding() bool {
	ending, closer := b.expectedEnd()
	switch {
	case ending != "":
		return !bytes.Contains(b.tail, []byte(ending))
	case closer != "":
		return !bytes.HasSuffix(bytes.TrimSpace(b.tail), []byte(closer))
	}
	// A small table comes in one burst, and its short last row is more likely a total.
	isLargeTable := b.size > tailBytes && slices.Contains([]string{".csv", ".tsv"}, b.extension)
	return isLargeTable && b.endsInsideLine() && endsInsideRow(b.tail)
}

// expectedEnd returns what the last bytes of a whole file hold, or else its last character, if its format says.
func (b *body) expectedEnd() (ending, closer string) {
	for first, last := range endings {
		if bytes.HasPrefix(b.start, []byte(first)) {
			return last, ""
		}
	}
	return "", closers[b.extension+string(b.start[:min(1, len(b.start))])]
}

func (b *body) endsInsideLine() bool {
	return b.size > 0 && !bytes.HasSuffix(bytes.TrimRight(b.tail, "\x00"), []byte("\n"))
}

// mayBeCut reports, once all is read, a file of which neither its length nor its end shows that it is whole. A large
// one is sent a few lines at a time, so it breaks off at a line end as readily as it ends there.
func (b *body) mayBeCut() bool {
	ending, closer := b.expectedEnd()
	return b.declared < 0 && ending == "" && closer == "" && (b.endsInsideLine() || b.size > tailBytes)
}

// endsInsideRow reports a last row that has fewer cells than the many even rows before it. One of a single cell may
// be a footer, and proves nothing.
func endsInsideRow(tail []byte) bool {
	const evenRows = 20
	lines := bytes.Split(tail, []byte("\n"))
	if len(lines) < evenRows+2 {
		return false
	}
	return slices.ContainsFunc([]rune{',', ';', '\t'}, func(delimiter rune) bool {
		last, rows := cellCount(lines[len(lines)-1], delimiter), lines[len(lines)-1-evenRows:len(lines)-1]
		width := cellCount(rows[0], delimiter)
		isUneven := func(row []byte) bool { return cellCount(row, delimiter) != width }
		return 1 < last && last < width && !slices.ContainsFunc(rows, isUneven)
	})
}

func cellCount(line []byte, delimiter rune) int {
	reader := csv.NewReader(bytes.NewReader(line))
	reader.Comma, reader.LazyQuotes = delimiter, true
	cells, _ := reader.Read() // An empty line has none.
	return len(cells)
}
