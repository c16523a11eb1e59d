// Package report writes the journal as one self-contained HTML page.
//
// The page holds its entries in compressed parts, and an index that says which parts each run needs. So it is written
// in one pass, and a browser unpacks only what it shows. All data is base64, which no text can break out of.
package report

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"diwall/server/journal"
	"diwall/server/vault"
)

const (
	entriesPerPart = 2000
	// maxPictureBytes bounds the pictures in a page. The newest are included, and the others named by their path.
	maxPictureBytes = 48 << 20
)

// Opening is how every report begins.
const Opening = "<!doctype html>\n<!-- Diwall journal report -->\n"

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// Summary says what a report holds.
type Summary struct {
	Runs, Entries int
	// Damaged counts the journal's lines that could not be read.
	Damaged int
}

type writer struct {
	out      *bufio.Writer
	packer   *gzip.Writer
	timeline timeline
	files    map[string][]file
	part     []entry
	parts    int
	entries  int
}

// Write writes the report of the journal at location. Times are those of the local zone.
func Write(to io.Writer, location vault.Location) (Summary, error) {
	w := &writer{out: bufio.NewWriter(to), packer: gzip.NewWriter(nil), files: map[string][]file{}}
	w.timeline = newTimeline(w.add)
	policy := fmt.Sprintf("default-src 'none'; img-src data:; style-src '%s'; script-src '%s'", hash(style), hash(script))
	w.print(Opening + strings.NewReplacer("{{policy}}", policy, "{{style}}", style).Replace(markup))
	if err := w.writePictures(location); err != nil {
		return Summary{}, err
	}
	reader := &journal.Reader{Location: location}
	if err := reader.Read(func(line journal.Line) error { w.timeline.read(line); return nil }); err != nil {
		return Summary{}, err
	}
	w.timeline.finish()
	w.flushPart()
	w.writeData("index", map[string]any{
		"runs": w.timeline.runs, "damaged": reader.Damaged, "written": time.Now().Format("2006-01-02 15:04 MST"),
	})
	w.print(`<script type="module">` + script + "</script>\n")
	return Summary{len(w.timeline.runs), w.entries, reader.Damaged}, w.out.Flush()
}

// print needs no check: out keeps its first error for Flush.
func (w *writer) print(text string) { _, _ = w.out.WriteString(text) }

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

func (w *writer) add(e entry, in *run) {
	e.Files = w.files[e.ID]
	if !slices.Contains(in.Parts, w.parts) {
		in.Parts = append(in.Parts, w.parts)
	}
	w.entries++
	if w.part = append(w.part, e); len(w.part) == entriesPerPart {
		w.flushPart()
	}
}

func (w *writer) flushPart() {
	w.writeData(fmt.Sprint("part-", w.parts), w.part)
	w.part, w.parts = w.part[:0], w.parts+1
}

func (w *writer) writeData(id string, value any) {
	_ = w.writeBlock(id, func(block io.Writer) error { // The values always encode.
		w.packer.Reset(block)
		return errors.Join(json.NewEncoder(w.packer).Encode(value), w.packer.Close())
	})
}

func (w *writer) writeBlock(id string, fill func(io.Writer) error) error {
	w.print(`<script type="application/octet-stream" id="` + id + `">`)
	defer w.print("</script>\n")
	block := base64.NewEncoder(base64.StdEncoding, w.out)
	return errors.Join(fill(block), block.Close())
}

// file is a picture or a download, as the page shows it.
type file struct {
	Path       string `json:"path"`
	Size       int64  `json:"size"`
	IsEvidence bool   `json:"evidence,omitempty"`
	// Block is the id of the block that holds the picture, if it was included.
	Block string `json:"block,omitempty"`
}

func (w *writer) writePictures(location vault.Location) error {
	root, err := location.Open()
	if err != nil {
		return err
	}
	defer root.Close()
	files, err := journal.Files(root)
	if err != nil {
		return err
	}
	slices.SortFunc(files, func(a, b journal.File) int {
		return cmp.Or(b.Written.Compare(a.Written), cmp.Compare(a.Name, b.Name))
	})
	room := int64(maxPictureBytes)
	for i, found := range files {
		shown := file{Path: line(root.Path(found.Name)), Size: found.Size, IsEvidence: found.IsEvidence()}
		if found.IsEvidence() && found.Size <= room {
			if id := fmt.Sprint("picture-", i); w.writePicture(id, root, found.Name) == nil {
				shown.Block, room = id, room-found.Size
			}
		}
		w.files[found.OperationID()] = slices.Insert(w.files[found.OperationID()], 0, shown)
	}
	return nil
}

// writePicture fails for a file that is a link, is not private or has gone. The page then gives its path alone.
func (w *writer) writePicture(id string, root *vault.Root, name string) error {
	picture, err := root.OpenFile(name, os.O_RDONLY)
	if err != nil {
		return err
	}
	defer picture.Close()
	return w.writeBlock(id, func(block io.Writer) error {
		_, err := io.Copy(block, picture)
		return err
	})
}
