// Package browser works the server's own tabs in the operator's Chromium. It decides nothing: the gate, as its Host,
// says what may be read, sent and kept.
package browser

import (
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"diwall/server/browser/cdp"
	"diwall/server/browser/guard"
	"diwall/server/browser/keeper"
	"diwall/server/browser/pilot"
	"diwall/server/fault"
)

const (
	// MaxTabs bounds the server's tabs, popups included.
	MaxTabs       = 64
	attachTimeout = 10 * time.Second
)

// Host is what the browser asks of the gate. Its methods are called from any goroutine.
type Host interface {
	// AllowRequest may wait for the operator; the request is held meanwhile.
	AllowRequest(request *HeldRequest) bool
	// KeepDownload stores a download and returns its path and size, or refuses it.
	KeepDownload(download Download, content io.Reader) (string, int64, error)
	// Learn is told each secret that a page holds, before any text of that page is used.
	Learn(secret string)
	// Mask returns text without its secrets.
	Mask(text string) string
}

// Browser is the server's view of Chromium, across reconnections.
type Browser struct {
	host  Host
	pilot pilot.Pilot
	// keepsLogs is set when a tool can read console messages and requests.
	keepsLogs bool

	// mu guards everything that events change, here and in each Tab.
	mu       sync.Mutex
	conn     *cdp.Conn
	guard    *guard.Guard
	url      string
	tabs     []*Tab
	sessions map[string]*session
	served   servedAddresses
	tabCount int
	epoch    int
}

// New returns a Browser that is not attached yet.
func New(host Host, keepsLogs bool) *Browser {
	return &Browser{host: host, keepsLogs: keepsLogs, served: servedAddresses{}}
}

// Attached reports whether a connection is up.
func (b *Browser) Attached() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.conn != nil
}

// Attach connects to the browser at url, if vet accepts its command line. Tabs that outlived a lost connection are kept.
func (b *Browser) Attach(ctx context.Context, url string, vet func(commandLine string) error) error {
	ctx, cancel := context.WithTimeout(ctx, attachTimeout)
	defer cancel()
	conn, err := b.connect(url)
	if err != nil {
		return errUnreachable()
	}
	var system struct{ CommandLine string }
	if conn.Call(ctx, "", "SystemInfo.getInfo", nil, &system) != nil {
		err = errUnreachable()
	} else if err = vet(system.CommandLine); err == nil {
		err = b.takeOver(ctx, conn, url)
	}
	if err != nil {
		b.disconnected(conn)
	}
	return err
}

func (b *Browser) connect(url string) (*cdp.Conn, error) {
	process, err := keeper.Start(url)
	if err != nil {
		return nil, err
	}
	conn := cdp.New(process.Commands)
	go func() {
		conn.Listen(process.Messages, func(event cdp.Event) { b.handle(conn, event) })
		b.disconnected(conn)
		process.Wait()
	}()
	return conn, nil
}

// takeOver has every new page wait for the server, which is how a popup is guarded from its first request.
func (b *Browser) takeOver(ctx context.Context, conn *cdp.Conn, url string) error {
	guarding, err := guard.Open(ctx, url)
	if err != nil {
		return errUnreachable()
	}
	b.mu.Lock()
	if url != b.url {
		b.tabs = nil
	}
	b.conn, b.guard, b.url, b.sessions = conn, guarding, url, map[string]*session{}
	for _, targetID := range claimOrphans(url) {
		b.addTab(targetID).orphaned = true
	}
	b.mu.Unlock()

	err = conn.Call(ctx, "", "Target.setAutoAttach", cdp.Params{
		"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true,
		"filter": []cdp.Params{{"type": "page"}, {"type": "shared_worker"}},
	}, nil)
	if err != nil {
		return errUnreachable()
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tabs = slices.DeleteFunc(b.tabs, func(tab *Tab) bool { return tab.session == nil })
	b.recordTabs()
	return nil
}

func (b *Browser) disconnected(conn *cdp.Conn) {
	_ = conn.Close()
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.conn != conn {
		return
	}
	b.conn = nil
	b.guard.Close()
	for _, tab := range b.tabs {
		tab.unbind(errUnreachable())
	}
}

// Detach drops the connection; the keeper fails what is held. The tabs stay open.
func (b *Browser) Detach() {
	b.mu.Lock()
	conn := b.conn
	for _, tab := range b.tabs {
		tab.endLeases()
	}
	b.mu.Unlock()
	if conn != nil {
		b.disconnected(conn)
	}
}

// Close detaches for good: the tabs become the operator's own.
func (b *Browser) Close() {
	b.Detach()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tabs = nil
	b.recordTabs()
}

// Tabs returns the server's tabs, oldest first.
func (b *Browser) Tabs() []*Tab {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.tabs)
}

// Tab returns one of the server's tabs.
func (b *Browser) Tab(id string) (*Tab, error) {
	for _, tab := range b.Tabs() {
		if tab.ID == id {
			return tab, nil
		}
	}
	return nil, errTabGone()
}

// NewTab opens a blank tab without taking the keyboard focus.
func (b *Browser) NewTab(ctx context.Context) (*Tab, error) {
	b.mu.Lock()
	conn, count := b.conn, len(b.tabs)
	b.mu.Unlock()
	if conn == nil {
		return nil, errUnreachable()
	}
	if count >= MaxTabs {
		return nil, fault.New(fault.LimitReached, "The server has %d tabs, its limit. Close one with close_tab.", MaxTabs)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), attachTimeout)
	defer cancel()
	var created struct{ TargetID string }
	if conn.Call(ctx, "", "Target.createTarget", cdp.Params{"url": "about:blank", "background": true}, &created) != nil {
		return nil, errUnreachable()
	}
	b.mu.Lock()
	tab := b.addTab(created.TargetID)
	b.recordTabs()
	b.mu.Unlock()
	conn.Send("", "Target.attachToTarget", cdp.Params{"targetId": created.TargetID, "flatten": true})
	if !tab.await(ctx, attachTimeout, func() bool { return tab.session != nil && tab.session.ready }) {
		return nil, errUnreachable()
	}
	return tab, nil
}

func errUnreachable() error {
	return fault.New(fault.BrowserUnreachable, "The browser stopped answering. Call again to reconnect; if that fails, the operator runs `mcp-server-diwall-browser doctor`.")
}

func errTabGone() error {
	return fault.New(fault.TabNotOwned, "That tab is closed or is not one of this server's. Call list_tabs, or open_tab.")
}
