package input

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/dom"
	cdppage "github.com/chromedp/cdproto/page"

	"diwall/server/browser/cdp"
	"diwall/server/browser/page"
	"diwall/server/fault"
)

const chooserTimeout = 3 * time.Second

type fileChooser struct {
	session cdp.Session
	cdppage.EventFileChooserOpened
}

// TakeUnansweredChooser reports, once, that the page asked for a file and was given none.
func (g *Gestures) TakeUnansweredChooser() bool { return g.chooser.Swap(nil) != nil }

// Upload gives files to a file input, or to the chooser that a click on the element opens in the same document.
func (g *Gestures) Upload(ctx context.Context, e *page.Element, paths []string) error {
	if e.Facts.IsFileInput {
		return e.SetFiles(ctx, paths)
	}
	g.chooser.Store(nil)
	if err := g.Click(ctx, e, Click{}); err != nil {
		return err
	}
	g.changed.Await(ctx, chooserTimeout, func() bool { return g.chooser.Load() != nil })
	chooser, document := g.chooser.Load(), e.Document()
	if chooser == nil || string(chooser.FrameID) != document.FrameID() || document.Gone() {
		return fault.New(fault.UnsupportedElement,
			"The element was clicked, but it opened no file chooser. Give the mark of a file input or its button.").Partly()
	}
	g.chooser.Store(nil)
	files := dom.SetFileInputFilesParams{Files: paths, BackendNodeID: chooser.BackendNodeID}
	_, err := page.Await(ctx, g.frames, cdp.Send(chooser.session, dom.SetFileInputFiles, files))
	return err
}
