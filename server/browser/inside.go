package browser

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/runtime"

	"diwall/server/browser/cdp"
	"diwall/server/browser/download"
	"diwall/server/browser/page"
	"diwall/server/browser/prompts"
	"diwall/server/fault"
	"diwall/server/redact"
)

// Download is a file on its way to the disk, with its tab.
type Download struct {
	download.File
	Tab *Tab
}

// tabInside is a tab as its frames, gestures, camera and downloads see it. Their Tab interfaces describe the methods.
type tabInside struct{ *Tab }

func (t tabInside) Session() cdp.Session { return t.session() }
func (t tabInside) ShowsDialog() bool    { return t.Dialog() != nil }
func (t tabInside) Holding() bool        { return t.isHolding() }

func (t tabInside) Redactor() *redact.Redactor { return t.browser.host.Redactor() }

func (t tabInside) Login(ctx context.Context, sites []page.Site) (prompts.Login, error) {
	return t.browser.host.Login(ctx, sites)
}

func (t tabInside) FrameAdded(frameID string) {
	if top := t.topSession(); top != nil && !t.orphaned {
		top.guard.Own(frameID)
	}
}

// Unresponsive stops a script that never returns, so that the next call finds a page that answers.
func (t tabInside) Unresponsive() error {
	if t.Navigating() {
		return fault.New(fault.NavigationFailed,
			"The tab is still waiting for its next page. Wait for it to load, or navigate elsewhere.")
	}
	cdp.Send(t.session(), runtime.TerminateExecution, cdp.None{})
	return fault.New(fault.BrowserUnreachable, "The page did not answer within %d s, and its script was stopped. "+
		"Try again, navigate elsewhere, or close the tab.", int(page.AnswerTimeout.Seconds()))
}

func (t tabInside) Keep(file download.File, content io.Reader) (saved download.Saved) {
	saved.Path, saved.Size, saved.Err = t.browser.host.KeepDownload(Download{file, t.Tab}, content)
	return saved
}

// Downloaded tells the tab that asked for the file: for a popup that shows a page's own blob, the opener. A popup that
// was opened only for the file is closed.
func (t tabInside) Downloaded(saved download.Saved, end func()) {
	address := t.frames.URL()
	isEmptyPopup := t.opener != nil && !t.activity.State().Committed && !strings.HasPrefix(address, "http")
	told := t.Tab
	if isEmptyPopup || t.opener != nil && strings.HasPrefix(address, "blob:") {
		told = t.opener
	}
	told.update(func() {
		told.news.Popups = slices.DeleteFunc(told.news.Popups, func(popup *Tab) bool { return isEmptyPopup && popup == t.Tab })
		told.news.Downloads = append(told.news.Downloads, saved)
	})
	end()
	t.wake()
	if isEmptyPopup {
		t.discard()
	}
}
