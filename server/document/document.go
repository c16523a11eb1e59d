// Package document reads the text of a PDF or a text file in small chunks, so that a file of any size costs the
// same memory.
package document

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"diwall/server/fault"
)

const (
	// A chunk ends at the first line end after usualChunk bytes, and within a line only at longestChunk.
	usualChunk   = 1500
	longestChunk = 4000
	// contextChunks before a chunk hold more than a private key's block.
	contextChunks = 3
)

// Chunk is a run of whole lines, or a part of a very long one.
type Chunk struct {
	Index int
	// Page is the number of a PDF's page, or 0.
	Page int
	Text string
	// After is how the text goes on.
	After string
	// before holds the file's name, the start of the file or page, where a table has its header, and the latest chunks.
	before []string
}

// Before returns what tells the meaning of the chunk's text.
func (c Chunk) Before() string { return strings.Join(c.before, "") }

// Document is a file's text, read once from its start.
type Document struct {
	// IsTable says that the first line probably names columns.
	IsTable bool
	// Notices say what may be wrong with the text that was read.
	Notices []string

	name  string
	text  *bufio.Reader
	isPDF bool
	// finish is called at the end of the text, and stop when no more of it is wanted.
	finish func() error
	stop   func()
}

// Open starts to read a file. The caller closes the document, and then the file.
func Open(ctx context.Context, file *os.File) (*Document, error) {
	d := &Document{name: filepath.Base(file.Name()), finish: func() error { return nil }, stop: func() {}}
	start := make([]byte, 1024)
	length, _ := file.ReadAt(start, 0) // A short file ends sooner, and a failure comes again with the first read.
	extension := strings.ToLower(filepath.Ext(d.name))
	if at := bytes.Index(start[:length], []byte("%PDF-")); at == 0 || at > 0 && extension == ".pdf" {
		return d, d.openPDF(ctx, file)
	}
	d.IsTable = extension == ".csv" || extension == ".tsv"
	d.text = bufio.NewReaderSize(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), 16*longestChunk)
	if start, _ := d.text.Peek(longestChunk); bytes.IndexByte(start, 0) >= 0 {
		return nil, fault.New(fault.UnsupportedElement,
			"The file is neither a PDF nor text in UTF-8 or, with a byte order mark, UTF-16.").
			WithHint("Download it as PDF or CSV if the site offers that, or give the user its path.")
	}
	return d, nil
}

// Close ends the reading.
func (d *Document) Close() { d.stop() }

// Each calls visit with every chunk, until it returns false.
func (d *Document) Each(ctx context.Context, visit func(Chunk) bool) error {
	chunk := Chunk{before: []string{d.name + "\n"}}
	if d.isPDF {
		chunk.Page = 1
	}
	text, endsPage, err := d.next()
	for ; text != "" && ctx.Err() == nil; chunk.Index++ {
		var nextEndsPage bool
		chunk.Text = text
		if text, nextEndsPage, err = d.next(); err != nil {
			return err
		}
		if chunk.After = text; !visit(chunk) {
			return nil
		}
		if len(chunk.before) == 2+contextChunks {
			chunk.before = slices.Delete(chunk.before, 2, 3)
		}
		if chunk.before = append(chunk.before, chunk.Text); endsPage {
			// The next page's start takes the place of this one's, which then stands for the name.
			chunk.Page, chunk.before = chunk.Page+1, []string{strings.Join(chunk.before[1:], "")}
		}
		endsPage = nextEndsPage
	}
	if err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return fault.New(fault.LimitReached, "Reading the file took too long.").WithHint("Give the user its path.")
	}
	return d.finish()
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n")

// next returns the next chunk's text, or "" at the end.
func (d *Document) next() (text string, endsPage bool, err error) {
	ahead, err := d.text.Peek(longestChunk + 1)
	if err != nil && err != io.EOF {
		return "", false, err
	}
	length := chunkLength(ahead, d.IsTable)
	if pageEnd := bytes.IndexByte(ahead[:length], '\f'); d.isPDF && pageEnd >= 0 {
		length, endsPage = pageEnd+1, true
	}
	if text = string(ahead[:length]); !utf8.ValidString(text) {
		text, _ = charmap.Windows1252.NewDecoder().String(text) // Every byte has a meaning in it.
		d.notice("The file is not UTF-8, and was read as Windows-1252: letters with accents may be wrong.")
	}
	_, err = d.text.Discard(length)
	return lineEnds.Replace(text), endsPage, err
}

func (d *Document) notice(text string) {
	if !slices.Contains(d.Notices, text) {
		d.Notices = append(d.Notices, text)
	}
}

// chunkLength returns where to end a chunk: at a line end, which in a table is not inside a quoted cell.
func chunkLength(ahead []byte, isTable bool) int {
	if len(ahead) <= longestChunk {
		return len(ahead)
	}
	for at := usualChunk; at < longestChunk; at++ {
		endsLine := ahead[at] == '\n' || ahead[at] == '\r' && ahead[at+1] != '\n'
		if endsLine && (!isTable || bytes.Count(ahead[:at], []byte(`"`))%2 == 0) {
			return at + 1
		}
	}
	for _, ends := range []string{"\n", " ,;"} {
		if at := bytes.LastIndexAny(ahead[:longestChunk], ends); at >= 0 {
			return at + 1
		}
	}
	length := longestChunk
	for length > longestChunk-utf8.UTFMax && !utf8.RuneStart(ahead[length]) {
		length--
	}
	return length
}
