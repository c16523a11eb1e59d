package keeper

import (
	"context"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"diwall/server/browser/cdp"
	"diwall/server/browser/guard"
	"diwall/server/browser/page"
	"diwall/server/origin"
	"diwall/server/risk"
)

const (
	// usedGrace lets the news of a person's key overtake the request that it sent.
	usedGrace = 100 * time.Millisecond
	// unloadTime is longer than Chromium lets a page run after the next one has come.
	unloadTime = 1200 * time.Millisecond
	// mostRemembered bounds the refused addresses that are kept to tell a retry.
	mostRemembered = 100

	usedName   = "diwallUsed"
	usedScript = `for (const type of ["pointerdown", "keydown"]) {
		addEventListener(type, (event) => event.isTrusted && ` + usedName + `(""), true);
	}`
)

// leftTab is a tab whose server has gone. With nobody to ask, whatever would need an answer fails.
type leftTab struct {
	watch    *watch
	top      cdp.Session
	targetID string
	// used is closed at a person's first click or key, and done when the tab's session has ended.
	used, done chan struct{}
	markUsed   func()

	mu        sync.Mutex
	targets   map[string]*guard.Target
	refused   map[string]bool
	isClosing bool
}

func newLeftTab(w *watch, root *session) *leftTab {
	t := &leftTab{
		watch: w, top: w.session(root.id), targetID: root.targetID,
		used: make(chan struct{}), done: make(chan struct{}),
		targets: map[string]*guard.Target{}, refused: map[string]bool{},
	}
	t.markUsed = sync.OnceFunc(func() { close(t.used); go t.release() })
	return t
}

// protect guards one of the tab's targets, and gives back what the server had taken from a person.
func (t *leftTab) protect(session cdp.Session, kind string) {
	guarded := t.watch.guard.Protect(session, kind, t)
	t.mu.Lock()
	t.targets[session.ID] = guarded
	t.mu.Unlock()
	cdp.Send(session, target.SetAutoAttach, target.SetAutoAttachParams{
		AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true),
		Filter: target.Filter{{Type: "iframe"}, {Type: "worker"}},
	})
	if kind == "page" || kind == "iframe" {
		cdp.Send(session, cdppage.Enable, cdppage.EnableParams{})
		cdp.Send(session, runtime.Enable, cdp.None{})
		cdp.Send(session, cdppage.StopScreencast, cdp.None{})
		cdp.Send(session, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{})
		cdp.Send(session, cdppage.SetInterceptFileChooserDialog, cdppage.SetInterceptFileChooserDialogParams{})
		cdp.Send(session, runtime.AddBinding, runtime.AddBindingParams{Name: usedName, ExecutionContextName: usedName})
		cdp.Send(session, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
			Source: usedScript, WorldName: usedName, RunImmediately: new(true),
		})
	}
	guarded.Resume()
}

func (t *leftTab) handle(event cdp.Event) {
	cdp.On(event, runtime.BindingCalled, func(call runtime.EventBindingCalled) {
		if call.Name == usedName {
			t.markUsed()
		}
	})
	t.mu.Lock()
	guarded := t.targets[event.Session]
	t.mu.Unlock()
	if guarded != nil {
		guarded.Handle(event)
	}
}

func (t *leftTab) forget(sessionID string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.targets, sessionID)
	if sessionID == t.top.ID {
		close(t.done)
	}
}

// release leaves the tab to the operator.
func (t *leftTab) release() {
	ctx, cancel := context.WithTimeout(context.Background(), answerPatience)
	defer cancel()
	t.mu.Lock()
	targets := maps.Clone(t.targets)
	t.mu.Unlock()
	var freeing sync.WaitGroup
	for _, guarded := range targets {
		freeing.Go(func() { guarded.FreeSockets(ctx) })
	}
	freeing.Wait()
	t.watch.detach(t.top.ID)
}

// close ends the page before its tab, since Chromium sends what is paused when a tab closes.
func (t *leftTab) close() {
	t.mu.Lock()
	t.isClosing = true
	t.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), answerPatience)
	defer cancel()
	noScripts := emulation.SetScriptExecutionDisabledParams{Value: true}
	_, _ = cdp.Call(ctx, t.top, emulation.SetScriptExecutionDisabled, noScripts)
	_, _ = cdp.Call(ctx, t.top, cdppage.Navigate, cdppage.NavigateParams{URL: "about:blank"})
	// What the page sends last is refused meanwhile. A page that will not go is closed all the same.
	time.Sleep(unloadTime)
	cdp.Send(t.top.Browser(), target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(t.targetID)})
}

// Allow also closes a tab that tries a refused request again: it would get through at a person's first click.
func (t *leftTab) Allow(request *guard.Request) bool {
	t.mu.Lock()
	isClosing := t.isClosing
	t.mu.Unlock()
	effect := judge(request)
	if isClosing || !effect.Locked() && !effect.IsUnknown() {
		return !isClosing
	}
	select {
	case <-t.used:
		return true
	case <-time.After(usedGrace):
	}
	if effect.Locked() && request.Method != http.MethodGet && t.isRetry(request.Method+" "+request.URL) {
		go t.close()
	}
	return false
}

func judge(r *guard.Request) risk.Effect {
	if r.IsMessage {
		return risk.JudgeMessage(risk.Message{URL: r.URL, Data: r.Body, Unread: r.BodyUnread})
	}
	return risk.JudgeRequest(risk.HTTPRequest{
		Method: r.Method, URL: r.URL, Headers: r.Headers, Body: r.Body, BodyUnread: r.BodyUnread,
	})
}

func (t *leftTab) isRetry(request string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	wasRefused := t.refused[request] || len(t.refused) >= mostRemembered
	t.refused[request] = true
	return wasRefused
}

// HandedOver reports whether a person has used the tab.
func (t *leftTab) HandedOver() bool {
	select {
	case <-t.used:
		return true
	default:
		return false
	}
}

// FollowsGesture is always true: the model's last gesture may have set a timer.
func (*leftTab) FollowsGesture() bool { return true }

// Authenticate leaves the question to the browser, which asks the operator.
func (*leftTab) Authenticate(_ fetch.EventAuthRequired, answer func(fetch.AuthChallengeResponse)) {
	answer(fetch.AuthChallengeResponse{Response: "Default"})
}

// The rest of guard.Tab serves a model, and there is none.

func (*leftTab) Place(string) guard.Place                   { return guard.Place{} }
func (*leftTab) SiteOf(from origin.Origin) page.Site        { return page.Site{Origin: from} }
func (*leftTab) BeginHold() (<-chan struct{}, func())       { return nil, func() {} }
func (*leftTab) Notify(string)                              {}
func (*leftTab) TakeDownload(fetch.EventRequestPaused) bool { return false }
