package browser

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/fetch"

	"diwall/server/browser/cdp"
	"diwall/server/browser/guard"
	"diwall/server/origin"
)

// Chromium has one download setting for all tabs, and it is the operator's. So the server takes its own downloads out of
// the answer before the browser sees one, and has the in-page script hand over the files that a page makes itself.

const (
	chunkTimeout = time.Minute
	chunkBytes   = 1 << 20
)

// Download is a file on its way to the disk.
type Download struct {
	Tab *Tab
	// Name is the page's suggestion.
	Name string
	// From is the site that serves or made the file, and Page the one that asked for it.
	From, Page Site
	// ByGesture says that a gesture of the model started it.
	ByGesture bool
}

// SavedDownload is the outcome of a download. Err says why it was not kept.
type SavedDownload struct {
	Path string
	Size int64
	Err  error
}

// shownTypes are the media types, besides text, images, sound and video, that a tab displays.
var shownTypes = []string{"", "application/json", "application/xml", "application/javascript", "multipart/x-mixed-replace"}

// takeDownload reports whether the paused answer is a download, which it then saves.
func (s *session) takeDownload(event fetch.EventRequestPaused) bool {
	tab, headers := s.tab, http.Header{}
	for _, header := range event.ResponseHeaders {
		headers.Add(header.Name, header.Value)
	}
	linkName, isLinked := tab.namedDownloads[event.Request.URL]
	if event.ResponseStatusCode != http.StatusOK && event.ResponseStatusCode != http.StatusCreated {
		if from, err := url.Parse(event.Request.URL); isLinked && err == nil {
			if to, err := from.Parse(headers.Get("Location")); err == nil {
				tab.namedDownloads[to.String()] = linkName
			}
		}
		return false
	}
	_, parameters, _ := mime.ParseMediaType(headers.Get("Content-Disposition"))
	mediaType, _, _ := mime.ParseMediaType(headers.Get("Content-Type"))
	isAttachment := strings.HasPrefix(strings.ToLower(headers.Get("Content-Disposition")), "attachment")
	isEmbeddedPDF := mediaType == "application/pdf" && string(event.FrameID) != tab.targetID
	if !isLinked && (event.ResourceType != "Document" || !isAttachment && (isEmbeddedPDF || isShown(mediaType))) {
		return false
	}
	delete(tab.namedDownloads, event.Request.URL)
	from, _ := origin.Of(event.Request.URL)
	name := cmp.Or(parameters["filename"], linkName, nameInAddress(event.Request.URL))
	download := tab.download(name, tab.browser.served.site(from))
	go tab.save(download, &chunkReader{next: s.bodyChunks(string(event.RequestID))}, func() { guard.Abort(s.typed(), event.RequestID) })
	return true
}

func isShown(mediaType string) bool {
	kind, subtype, _ := strings.Cut(mediaType, "/")
	if kind == "text" {
		return !slices.Contains([]string{"csv", "tab-separated-values", "calendar", "vcard", "x-vcard", "rtf"}, subtype)
	}
	return kind == "image" || kind == "audio" || kind == "video" || slices.Contains(shownTypes, mediaType) ||
		strings.HasSuffix(subtype, "+xml") || strings.HasSuffix(subtype, "+json")
}

func nameInAddress(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return path.Base(parsed.Path)
}

// download counts a download in. It needs Browser.mu.
func (t *Tab) download(name string, from Site) Download {
	a := &t.activity
	a.downloads++
	a.events++
	delete(a.requests, linkedDownload)
	page := t.site()
	if page.Origin.IsOpaque() {
		page = t.previous
	}
	return Download{Tab: t, Name: name, From: from, Page: page, ByGesture: a.followsGesture()}
}

// save stores a download and tells the tab that asked for it. A popup that was opened only for the file is closed.
func (t *Tab) save(download Download, content io.Reader, done func()) {
	var saved SavedDownload
	saved.Path, saved.Size, saved.Err = t.browser.host.KeepDownload(download, content)
	told := t
	t.locked(func() {
		if t.opener != nil && t.activity.committedAt.IsZero() && !strings.HasPrefix(t.main().url, "http") {
			told = t.opener
			told.news.Popups = slices.DeleteFunc(told.news.Popups, func(popup *Tab) bool { return popup == t })
		}
		told.news.Downloads = append(told.news.Downloads, saved)
		t.activity.downloads--
	})
	done()
	if told != t {
		t.discard()
	}
}

// chunkReader reads from a source of chunks, which ends with an empty one.
type chunkReader struct {
	next func(ctx context.Context) ([]byte, error)
	rest []byte
}

func (r *chunkReader) Read(into []byte) (int, error) {
	if len(r.rest) == 0 {
		ctx, cancel := context.WithTimeout(context.Background(), chunkTimeout)
		defer cancel()
		chunk, err := r.next(ctx)
		if len(chunk) == 0 {
			return 0, cmp.Or(err, io.EOF)
		}
		r.rest = chunk
	}
	count := copy(into, r.rest)
	r.rest = r.rest[count:]
	return count, nil
}

func (s *session) bodyChunks(requestID string) func(context.Context) ([]byte, error) {
	var body struct{ Stream string }
	return func(ctx context.Context) ([]byte, error) {
		if body.Stream == "" {
			if err := s.conn.Call(ctx, s.id, "Fetch.takeResponseBodyAsStream", cdp.Params{"requestId": requestID}, &body); err != nil {
				return nil, err
			}
		}
		var chunk struct {
			Data          string
			Base64Encoded bool
		}
		err := s.conn.Call(ctx, s.id, "IO.read", cdp.Params{"handle": body.Stream, "size": chunkBytes}, &chunk)
		if chunk.Data == "" {
			s.send("IO.close", cdp.Params{"handle": body.Stream})
		}
		if err != nil || !chunk.Base64Encoded {
			return []byte(chunk.Data), err
		}
		return base64.StdEncoding.DecodeString(chunk.Data)
	}
}

// linkedDownload stands among the awaited requests for a link's download, of which DevTools reports no start.
const linkedDownload = "download"

// scriptSpoke takes the messages of page/leaving.js. The binding exists in the isolated world alone.
func (s *session) scriptSpoke(event struct {
	Payload            string
	ExecutionContextID int
},
) {
	var message struct {
		Masks    *maskScan
		Download *struct {
			URL, Name string
			File      int
		}
	}
	tab, f := s.tab, s.frameOf(event.ExecutionContextID)
	if f == nil || f.document == nil || json.Unmarshal([]byte(event.Payload), &message) != nil {
		return
	}
	switch wanted := message.Download; {
	case wanted == nil:
		tab.postedMasks = message.Masks
	case wanted.URL != "":
		if tab.namedDownloads == nil {
			tab.namedDownloads = map[string]string{}
		}
		address, _, _ := strings.Cut(wanted.URL, "#")
		tab.namedDownloads[address] = wanted.Name
		tab.activity.await(linkedDownload, &awaitedRequest{patience: 2 * time.Second})
	default:
		go tab.save(tab.download(wanted.Name, tab.siteOf(f)), &chunkReader{next: f.document.madeFileChunks(wanted.File)}, func() {})
	}
}

// allowMadeFiles lets the isolated world read blob: and data: addresses, which the page's own policy may forbid.
func (d *Document) allowMadeFiles() {
	d.madeFilesAllowed.Do(func() {
		d.context.session.send("Page.createIsolatedWorld", cdp.Params{
			"frameId": d.frame.id, "worldName": worldName, "contentSecurityPolicy": "connect-src blob: data:",
		})
	})
}

func (d *Document) madeFileChunks(file int) func(context.Context) ([]byte, error) {
	offset := 0
	return func(ctx context.Context) (chunk []byte, err error) {
		err = d.call(ctx, "readMadeFile", map[string]int{"file": file, "offset": offset}, &chunk)
		offset += len(chunk)
		return chunk, err
	}
}

// downloadSlipped cancels a download that neither way caught, which would land in the operator's folder.
func (s *session) downloadSlipped(event struct{ GUID string }) {
	if !s.tab.handedOver {
		s.conn.Send("", "Browser.cancelDownload", cdp.Params{"guid": event.GUID})
	}
}
