package gate

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"diwall/server/browser/page"
	"diwall/server/document"
	"diwall/server/fault"
	"diwall/server/outline"
	"diwall/server/vault"
)

const (
	documentTimeout = 30 * time.Second
	keptCursors     = 64
	// documentCursor begins the cursors of documents, and no page's.
	documentCursor = "doc-"
)

// DocumentQuery is a reading of a download.
type DocumentQuery struct {
	Path, Contains string
	chunk          int
}

// documents are the downloads that this server saved, which are the only files that a model may read.
type documents struct {
	mu sync.Mutex
	// sites holds, by path, the site for whose sake each was kept.
	sites   map[string]page.Site
	cursors map[string]DocumentQuery
	given   int
}

func (d *documents) add(path string, site page.Site) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.sites == nil {
		d.sites, d.cursors = map[string]page.Site{}, map[string]DocumentQuery{}
	}
	d.sites[path] = site
}

// find returns the query, or the one that the cursor continues, with its file's site.
func (d *documents) find(query DocumentQuery, cursor string) (DocumentQuery, page.Site, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if cursor != "" {
		continued, known := d.cursors[cursor]
		if !known || query.Path != "" && query.Path != continued.Path {
			return query, page.Site{}, fault.New(fault.SnapshotStale, "That cursor is too old, or not of this file.").
				WithHint("Read the download again without it.")
		}
		query = continued
	}
	site, isSaved := d.sites[query.Path]
	if !isSaved {
		return query, site, fault.New(fault.InvalidArguments,
			"download must be a path that this server reported in downloads.").
			WithHint("If the server has restarted since, download the file again.")
	}
	return query, site, nil
}

func (d *documents) cursor(query DocumentQuery) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.given++
	delete(d.cursors, documentCursor+strconv.Itoa(d.given-keptCursors))
	cursor := documentCursor + strconv.Itoa(d.given)
	d.cursors[cursor] = query
	return cursor
}

// IsDocumentCursor reports whether a cursor continues a download.
func IsDocumentCursor(cursor string) bool { return strings.HasPrefix(cursor, documentCursor) }

// ShowDocument puts as much of a download's masked text in the result as fits. Its site must still be admitted.
func (c *Call) ShowDocument(query DocumentQuery, cursor string) error {
	query, site, err := c.gate.documents.find(query, cursor)
	if err != nil {
		return err
	}
	c.entry.noteOrigin(site.Origin)
	if c.Server["origin"] = site.Origin; !c.Admits(site) {
		return fault.New(fault.OriginNotAllowed, "The file's site is no longer admitted.")
	}
	ctx, cancel := context.WithTimeout(c.Ctx, documentTimeout)
	defer cancel()
	return withRoot(c.Profile, func(root *vault.Root) error {
		file, err := root.OpenDownload(query.Path)
		if errors.Is(err, fs.ErrNotExist) {
			return fault.New(fault.InvalidArguments, "The file is no longer there.").WithHint("Download it again.")
		} else if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		opened, err := document.Open(ctx, file)
		if err != nil {
			return err
		}
		defer opened.Close()
		return c.showText(ctx, opened, query)
	})
}

func (c *Call) showText(ctx context.Context, opened *document.Document, query DocumentQuery) error {
	const noticeBytes = 200
	c.Content["title"] = filepath.Base(query.Path)
	source := outline.DocumentSource{Document: opened, Contains: query.Contains, Mask: c.gate.options.Redactor.Part}
	text, next, err := source.Page(ctx, query.chunk, c.Room()-noticeBytes)
	if err != nil {
		return err
	}
	c.Content["text"] = text
	for _, notice := range opened.Notices {
		c.Notice("%s", notice)
	}
	switch {
	case next > 0:
		query.chunk = next
		c.Server["next_cursor"] = c.gate.documents.cursor(query)
		c.Notice("Cut: continue with cursor, or search with contains.")
	case text == "" && query.Contains == "":
		c.Notice("The file holds no text. A scanned PDF holds only pictures.")
	}
	return nil
}
