// Package browser works the server's own tabs in the operator's Chromium. It decides nothing: the gate, as its Host,
// says what may be read, sent and kept. This package holds the lifetimes of connections and tabs; the packages beneath
// it do the work in a tab.
package browser

import (
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/target"

	"diwall/server/browser/cdp"
	"diwall/server/browser/concurrent"
	"diwall/server/browser/input"
	"diwall/server/browser/keeper"
	"diwall/server/browser/page"
	"diwall/server/browser/prompts"
	"diwall/server/browser/tablist"
	"diwall/server/fault"
	"diwall/server/redact"
)

const (
	// MaxTabs bounds the server's tabs, popups included.
	MaxTabs       = 64
	attachTimeout = 10 * time.Second
	closeTimeout  = 2 * time.Second
)

// Host is what the browser asks of the gate. Its methods are called from any goroutine.
type Host interface {
	// AllowRequest may wait for the operator; the request is held meanwhile.
	AllowRequest(request *HeldRequest) bool
	// KeepDownload stores a download and returns its path and size, or refuses it.
	KeepDownload(download Download, content io.Reader) (string, int64, error)
	// Redactor is told each secret that a page holds, before any text of that page is used.
	Redactor() *redact.Redactor
	// Login returns the stored credential with which the first of the sites may be signed in to, or why there is none.
	Login(ctx context.Context, sites []page.Site) (prompts.Login, error)
	// Notify tells the model something with its next result.
	Notify(notice string)
}

// Browser is the server's view of Chromium, across reconnections.
type Browser struct {
	host Host
	// keepsLogs is set when a tool can read console messages and requests.
	keepsLogs bool
	tasks     *concurrent.Group
	driver    *input.Driver
	served    page.Served
	// recording keeps an older list of tabs from being written over a newer one.
	recording  sync.Mutex
	attachment attachment

	mu         sync.Mutex
	connection *connection
	url        string
	tabs       []*Tab
	tabCount   int
}

// New returns a Browser that is not attached yet.
func New(host Host, keepsLogs bool) *Browser {
	tasks := concurrent.NewGroup()
	b := &Browser{host: host, keepsLogs: keepsLogs, tasks: tasks, driver: input.NewDriver(tasks)}
	b.attachment.keepers = map[string]*keeper.Process{}
	return b
}

func (b *Browser) lock() (unlock func()) {
	b.mu.Lock()
	return b.mu.Unlock
}

func (b *Browser) connected() *connection {
	defer b.lock()()
	return b.connection
}

// Attached reports whether a connection is up.
func (b *Browser) Attached() bool { return b.connected() != nil }

// Close detaches for good: the tabs become the operator's own. It returns when their goroutines have ended.
func (b *Browser) Close() {
	b.Detach()
	b.dropTabs(func(*Tab) bool { return true })
	b.tasks.End()
	b.tasks.Wait(closeTimeout)
}

// Tabs returns the server's tabs, oldest first.
func (b *Browser) Tabs() []*Tab {
	defer b.lock()()
	return slices.Clone(b.tabs)
}

// Tab returns one of the server's tabs.
func (b *Browser) Tab(id string) (*Tab, error) {
	if tab := b.tabWhere(func(tab *Tab) bool { return tab.ID == id }); tab != nil {
		return tab, nil
	}
	return nil, errTabGone()
}

func (b *Browser) tabWhere(matches func(*Tab) bool) *Tab {
	tabs := b.Tabs()
	if at := slices.IndexFunc(tabs, matches); at >= 0 {
		return tabs[at]
	}
	return nil
}

// NewTab opens a blank tab without taking the keyboard focus.
func (b *Browser) NewTab(ctx context.Context) (*Tab, error) {
	c := b.connected()
	if c == nil {
		return nil, errUnreachable()
	}
	if len(b.Tabs()) >= MaxTabs {
		return nil, fault.New(fault.LimitReached, "The server has %d tabs, its limit. Close one with close_tab.", MaxTabs)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), attachTimeout)
	defer cancel()
	blank := target.CreateTargetParams{URL: "about:blank", Background: new(true)}
	created, err := cdp.Call(ctx, c.root, target.CreateTarget, blank)
	if err != nil {
		return nil, errUnreachable()
	}
	tab := b.addTab(tabSource{targetID: string(created.TargetID)})
	cdp.Send(c.root, target.AttachToTarget, target.AttachToTargetParams{TargetID: created.TargetID, Flatten: new(true)})
	if !tab.changed.Await(ctx, attachTimeout, tab.isReady) {
		return nil, errUnreachable()
	}
	return tab, nil
}

func (b *Browser) addTab(from tabSource) *Tab {
	unlock := b.lock()
	b.tabCount++
	number := b.tabCount
	unlock()
	tab := b.newTab(number, from)
	unlock = b.lock()
	b.tabs = append(b.tabs, tab)
	unlock()
	b.recordTabs()
	return tab
}

// dropTabs forgets tabs, and ends what still runs for them.
func (b *Browser) dropTabs(isGone func(*Tab) bool) {
	gone := slices.DeleteFunc(b.Tabs(), func(tab *Tab) bool { return !isGone(tab) })
	unlock := b.lock()
	b.tabs = slices.DeleteFunc(b.tabs, func(tab *Tab) bool { return slices.Contains(gone, tab) })
	unlock()
	for _, tab := range gone {
		tab.tasks.End()
	}
	b.recordTabs()
}

func (b *Browser) recordTabs() {
	b.recording.Lock()
	defer b.recording.Unlock()
	var targets []string
	for _, tab := range b.Tabs() {
		targets = append(targets, tab.targetID)
	}
	tablist.Record(b.address(), targets)
}

func (b *Browser) address() string {
	defer b.lock()()
	return b.url
}

func errUnreachable() error {
	return fault.New(fault.BrowserUnreachable, "The browser stopped answering. Call again to reconnect; "+
		"if that fails, the operator runs `mcp-server-diwall-browser doctor`.")
}

func errTabGone() error {
	return fault.New(fault.TabNotOwned, "That tab is closed or is not one of this server's. Call list_tabs, or open_tab.")
}
