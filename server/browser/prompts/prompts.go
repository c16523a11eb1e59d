// Package prompts deals with the browser's own windows, which would wait for a person: printing, permissions and HTTP
// authentication. The tab stays usable, and the model is told what was wanted.
package prompts

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"

	"diwall/server/browser/cdp"
	"diwall/server/browser/page"
	"diwall/server/browser/page/script"
	"diwall/server/fault"
	"diwall/server/origin"
)

// declined words what script/prompts.js reports. No text of the page's gets into a notice.
var declined = map[string]string{
	"print":         "to print",
	"location":      "for the location",
	"notifications": "to show notifications",
	"camera":        "for the camera or the microphone",
	"screen":        "to capture the screen",
	"clipboard":     "to read the clipboard",
	"device":        "for a connected device",
}

const (
	mostNotices = 8
	// mostAnswered bounds what is remembered of one step's challenges.
	mostAnswered = 1000
	askOperator  = " The operator stores one with `mcp-server-diwall-browser credential add`, or use hand_over: " +
		"they reload the page and sign in."
)

// Notice tells of a prompt. It may be given only if all its sites are admitted.
type Notice struct {
	Text  string
	Sites []page.Site
}

// Login is a user name and a password.
type Login struct{ Username, Password string }

// Tab is what the prompts need of their tab.
type Tab interface {
	HandedOver() bool
	// Login returns the stored credential for the first of the sites, or why there is none. The others hold it.
	Login(ctx context.Context, sites []page.Site) (Login, error)
}

// Prompts belongs to one tab.
type Prompts struct {
	tab    Tab
	frames *page.Frames

	mu      sync.Mutex
	notices []Notice
	// answered are the requests of this step that were given a credential, and rejected the origins that refused it.
	answered map[fetch.RequestID]bool
	rejected map[origin.Origin]bool
}

// New returns a tab's prompts.
func New(tab Tab, frames *page.Frames) *Prompts {
	return &Prompts{tab: tab, frames: frames, answered: map[fetch.RequestID]bool{}, rejected: map[origin.Origin]bool{}}
}

// Prepare puts script/prompts.js into the documents of a page or a cross-site frame.
func Prepare(session cdp.Session) {
	cdp.Send(session, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: script.Prompts(), RunImmediately: new(true),
	})
}

// Handle takes in an event of one of the tab's sessions.
func (p *Prompts) Handle(session cdp.Session, event cdp.Event) {
	p.frames.OnMessage(session, event, func(document *page.Document, message page.Message) {
		if wanted, isKnown := declined[message.Prompt]; isKnown {
			p.note("The page asked "+wanted+", which was declined. If that is needed, use hand_over.", document.Sites())
		}
	})
}

func (p *Prompts) note(text string, sites []page.Site) {
	p.mu.Lock()
	defer p.mu.Unlock()
	isTold := slices.ContainsFunc(p.notices, func(n Notice) bool { return n.Text == text && slices.Equal(n.Sites, sites) })
	if !isTold {
		p.notices = append(p.notices[max(0, len(p.notices)-mostNotices+1):], Notice{text, sites})
	}
}

// TakeNotices returns each notice once.
func (p *Prompts) TakeNotices() (notices []Notice) {
	p.mu.Lock()
	defer p.mu.Unlock()
	notices, p.notices = p.notices, nil
	return notices
}

// BeginStep lets a credential that was refused be tried once more: the operator may have mended it.
func (p *Prompts) BeginStep() {
	p.mu.Lock()
	defer p.mu.Unlock()
	clear(p.answered)
	clear(p.rejected)
}

// Authenticate answers a site's demand for a user name and password. It may wait for a password manager.
func (p *Prompts) Authenticate(ctx context.Context, event fetch.EventAuthRequired) fetch.AuthChallengeResponse {
	challenge := event.AuthChallenge
	if p.tab.HandedOver() || challenge.Source == "Proxy" {
		return fetch.AuthChallengeResponse{Response: "Default"}
	}
	cancel := fetch.AuthChallengeResponse{Response: "CancelAuth"}
	from, _ := origin.Of(challenge.Origin)
	sites := []page.Site{p.frames.SiteOf(from)}
	if event.ResourceType != network.ResourceTypeDocument || !p.frames.IsTop(string(event.FrameID)) {
		sites = append(sites, p.frames.Site())
	}
	if scheme := strings.ToLower(challenge.Scheme); scheme != "basic" && scheme != "digest" {
		p.note("The site wants the operator's own sign-in. Use hand_over: they reload the page and sign in.", sites)
		return cancel
	}
	if !p.mayTry(event.RequestID, from) {
		p.note("The site refused the stored user name and password."+askOperator, sites)
		return cancel
	}
	login, err := p.tab.Login(ctx, sites)
	if err != nil {
		p.note("The site wants a user name and password (HTTP authentication). No stored credential was sent ("+
			string(fault.From(err).Code)+")."+askOperator, sites)
		return cancel
	}
	return fetch.AuthChallengeResponse{Response: "ProvideCredentials", Username: login.Username, Password: login.Password}
}

// mayTry keeps a wrong password from being sent again and again, which locks accounts. A request is challenged twice
// only if the first answer was refused.
func (p *Prompts) mayTry(request fetch.RequestID, from origin.Origin) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.answered[request] || len(p.answered) >= mostAnswered {
		p.rejected[from] = true
		return false
	}
	p.answered[request] = true
	return !p.rejected[from]
}
