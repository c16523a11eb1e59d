// Package download takes the files that the server's tabs download, before the browser saves them.
//
// Chromium has one download setting for all tabs, and it is the operator's. So the server takes its own downloads out
// of the answer before the browser sees one, and has the in-page script hand over the files that a page makes itself.
package download

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	protocol "github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"diwall/server/browser/activity"
	"diwall/server/browser/cdp"
	"diwall/server/browser/concurrent"
	"diwall/server/browser/page"
	"diwall/server/fault"
)

const chunkTimeout = time.Minute

// File is a file on its way to the disk.
type File struct {
	// Name is the page's suggestion.
	Name string
	// From is the site that serves or made the file, and Page the one that asked for it.
	From, Page page.Site
	// ByGesture says that a gesture of the model started it.
	ByGesture bool
	// Shown says that the page shows the file too, so that a refusal to keep it cancels nothing.
	Shown bool
	// mayBeCut is asked once all is read. It is nil for a file that the page made.
	mayBeCut func() bool
}

// Saved is the outcome of a download. Err says why it was not kept.
type Saved struct {
	Path string
	Size int64
	Err  error
	// MayBeCut says that nothing shows the file to be whole.
	MayBeCut bool
}

// Tab is what a saver needs of its tab.
type Tab interface {
	HandedOver() bool
	// Keep stores a file, or refuses it.
	Keep(file File, content io.Reader) Saved
	// Downloaded is told each outcome. It calls end once that is on record.
	Downloaded(saved Saved, end func())
}

// Saver takes one tab's downloads. Handle and Take are called among the connection's events, one at a time.
type Saver struct {
	tab      Tab
	frames   *page.Frames
	activity *activity.Tracker
	tasks    *concurrent.Group
	// linked are the addresses of links with a download attribute, with the names that they ask for.
	linked map[string]string
}

// New returns a tab's saver.
func New(tab Tab, frames *page.Frames, tracker *activity.Tracker, tasks *concurrent.Group) *Saver {
	return &Saver{tab: tab, frames: frames, activity: tracker, tasks: tasks, linked: map[string]string{}}
}

// willBegin is the Page domain's own event, which cdproto leaves out. The Browser domain's is sent only to a
// client that
// changes the operator's download setting.
var willBegin = protocol.Event[browser.EventDownloadWillBegin]{Method: "Page.downloadWillBegin"}

// Handle takes in an event of one of the tab's sessions.
func (s *Saver) Handle(session cdp.Session, event cdp.Event) {
	s.frames.OnMessage(session, event, s.scriptSpoke)
	cdp.On(event, cdppage.FrameNavigated, func(e cdppage.EventFrameNavigated) {
		if s.frames.IsTop(string(e.Frame.ID)) {
			clear(s.linked)
		}
	})
	cdp.On(event, runtime.ExecutionContextCreated, func(runtime.EventExecutionContextCreated) {
		if s.tab.HandedOver() {
			s.frames.LeaveDownloadsAlone()
		}
	})
	// A download that neither way caught would land in the operator's folder.
	cdp.On(event, willBegin, func(e browser.EventDownloadWillBegin) {
		if !s.tab.HandedOver() {
			cdp.Send(session.Browser(), browser.CancelDownload, browser.CancelDownloadParams{GUID: e.GUID})
		}
	})
}

func (s *Saver) scriptSpoke(document *page.Document, message page.Message) {
	switch wanted := message.Download; {
	case wanted == nil:
	case wanted.URL != "":
		address, _, _ := strings.Cut(wanted.URL, "#")
		s.linked[address] = wanted.Name
		s.activity.ExpectDownload()
	default:
		s.save(s.fileFrom(wanted.Name, document.Site()), madeFileChunks(document, wanted.File), func() {})
	}
}

func (s *Saver) fileFrom(name string, from page.Site) File {
	file := File{Name: name, From: from, Page: s.frames.Site(), ByGesture: s.activity.State().FollowsGesture}
	if file.Page.Origin.IsOpaque() {
		file.Page = s.frames.Previous()
	}
	return file
}

// save stores a download in the background, and then calls done.
func (s *Saver) save(file File, content chunks, done func()) {
	s.activity.BeginDownload()
	s.tasks.Go(func(ctx context.Context) {
		end := func() {
			s.activity.EndDownload()
			done()
		}
		saved := s.tab.Keep(file, &chunkReader{ctx: ctx, next: content})
		saved.MayBeCut = saved.Err == nil && file.mayBeCut != nil && file.mayBeCut()
		if file.Shown && fault.Is(saved.Err, fault.OriginNotAllowed) {
			end()
		} else {
			s.tab.Downloaded(saved, end)
		}
	})
}

// chunks returns a file's next part, and an empty one at its end.
type chunks func(ctx context.Context) ([]byte, error)

func madeFileChunks(document *page.Document, file int) chunks {
	offset := 0
	return func(ctx context.Context) ([]byte, error) {
		chunk, err := document.ReadMadeFile(ctx, file, offset)
		offset += len(chunk)
		return chunk, err
	}
}

type chunkReader struct {
	ctx  context.Context
	next chunks
	rest []byte
	size int
}

func (r *chunkReader) Read(into []byte) (int, error) {
	if len(r.rest) == 0 {
		ctx, cancel := context.WithTimeout(r.ctx, chunkTimeout)
		defer cancel()
		chunk, err := r.next(ctx)
		if err != nil {
			return 0, fault.New(fault.NavigationFailed, "It was cut after %d bytes, and nothing of it was kept.",
				r.size).
				WithHint("Download it again.")
		}
		if len(chunk) == 0 {
			return 0, io.EOF
		}
		r.rest, r.size = chunk, r.size+len(chunk)
	}
	count := copy(into, r.rest)
	r.rest = r.rest[count:]
	return count, nil
}
