package browser

import (
	"context"
	"sync"

	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/cdproto/target"

	"diwall/server/browser/cdp"
	"diwall/server/browser/guard"
	"diwall/server/browser/keeper"
	"diwall/server/browser/tablist"
)

// connection is one DevTools connection, from attaching until it is lost or dropped.
type connection struct {
	browser *Browser
	url     string
	root    cdp.Session
	keeper  *keeper.Process

	// handling is held while an event is handled, so that none is once the connection has ended. It guards what follows.
	handling sync.Mutex
	guard    *guard.Guard
	sessions map[string]*session
	ended    bool
}

// connect starts the keeper. The goroutine that listens to it ends when the keeper does.
func (b *Browser) connect(url string) (*connection, error) {
	process, err := keeper.Start(url)
	if err != nil {
		return nil, err
	}
	c := &connection{browser: b, url: url, keeper: process, root: cdp.Session{Conn: cdp.New(process.Commands)}}
	c.sessions = map[string]*session{}
	go func() {
		c.root.Conn.Listen(process.Messages, c.handle)
		c.end()
		b.reattach()
		process.Wait()
	}()
	return c, nil
}

// takeOver has every new page wait for the server, which is how a popup is guarded from its first request.
func (c *connection) takeOver(ctx context.Context, vet func(commandLine string) error) error {
	system, err := cdp.Call(ctx, c.root, systeminfo.GetInfo, cdp.None{})
	if err != nil {
		return errUnreachable()
	}
	if err := vet(system.CommandLine); err != nil {
		return err
	}
	guarding, err := guard.Open(ctx, c.url)
	if err != nil {
		return errUnreachable()
	}
	b := c.browser
	if c.url != b.address() {
		b.dropTabs(func(*Tab) bool { return true })
	}
	if !c.begin(guarding) {
		guarding.Close()
		return errUnreachable()
	}
	go func() {
		<-guarding.Lost()
		c.end()
	}()
	for _, targetID := range tablist.ClaimOrphans(c.url) {
		b.addTab(tabSource{targetID: targetID, orphaned: true})
	}
	if _, err := cdp.Call(ctx, c.root, target.SetAutoAttach, pauseNew("page", "shared_worker")); err != nil {
		return errUnreachable()
	}
	b.dropTabs((*Tab).Closed)
	return nil
}

// pauseNew attaches to targets of two types, and has new ones wait until they are resumed.
func pauseNew(oneType, otherType string) target.SetAutoAttachParams {
	return target.SetAutoAttachParams{
		AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true),
		Filter: target.Filter{{Type: oneType}, {Type: otherType}},
	}
}

// begin makes this the browser's connection, unless it has ended already.
func (c *connection) begin(guarding *guard.Guard) bool {
	c.handling.Lock()
	defer c.handling.Unlock()
	if c.ended {
		return false
	}
	c.guard = guarding
	defer c.browser.lock()()
	c.browser.connection, c.browser.url = c, c.url
	return true
}

// end may be called more than once.
func (c *connection) end() {
	_ = c.root.Conn.Close()
	c.handling.Lock()
	defer c.handling.Unlock()
	c.ended = true
	b := c.browser
	if b.connected() != c {
		return
	}
	c.drop(func(*session) bool { return true })
	c.guard.Close()
	for _, tab := range b.Tabs() {
		tab.unbind(errUnreachable())
	}
	defer b.lock()()
	b.connection = nil
}

// handle takes the connection's events, in order. Nothing that it calls may wait for a reply.
func (c *connection) handle(event cdp.Event) {
	c.handling.Lock()
	defer c.handling.Unlock()
	if c.ended {
		return
	}
	source := c.sessions[event.Session]
	cdp.On(event, target.AttachedToTarget, func(e target.EventAttachedToTarget) { c.attached(source, e) })
	cdp.On(event, target.DetachedFromTarget, func(e target.EventDetachedFromTarget) { c.detached(string(e.SessionID)) })
	if source != nil {
		source.handle(event)
	}
}
