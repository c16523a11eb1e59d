package browser

import (
	"context"
	"sync"
	"time"

	"diwall/server/browser/keeper"
	"diwall/server/browser/page/script"
)

// reattachSpacing keeps a connection that is lost as soon as it is made from being made again without end.
const reattachSpacing = time.Second

// attachment is what the server last attached to. Its lock is held while attaching or detaching.
type attachment struct {
	sync.Mutex
	url string
	// vet is nil once the server has detached on purpose.
	vet        func(commandLine string) error
	reattached time.Time
	// keepers are the latest of each browser. One that has lost its server guards the tabs until it is dismissed.
	keepers map[string]*keeper.Process
}

// Attach connects to the browser at url, if vet accepts its command line.
// Tabs that outlived a lost connection are kept.
func (b *Browser) Attach(ctx context.Context, url string, vet func(commandLine string) error) error {
	b.tasks.Go(func(context.Context) { script.Source() }) // The first tab then need not wait for the bundler.
	b.attachment.Lock()
	defer b.attachment.Unlock()
	return b.attach(ctx, url, vet)
}

func (b *Browser) attach(ctx context.Context, url string, vet func(commandLine string) error) error {
	ctx, cancel := context.WithTimeout(ctx, attachTimeout)
	defer cancel()
	c, err := b.connect(url)
	if err != nil {
		return errUnreachable()
	}
	if err = c.takeOver(ctx, vet); err != nil {
		c.end()
		return err
	}
	a := &b.attachment
	if earlier := a.keepers[url]; earlier != nil {
		earlier.Dismiss()
	}
	a.url, a.vet, a.keepers[url] = url, vet, c.keeper
	return nil
}

// reattach follows the loss of the keeper or the backstop at once, since the tabs go on running.
func (b *Browser) reattach() {
	a := &b.attachment
	a.Lock()
	defer a.Unlock()
	if a.vet != nil && !b.Attached() && len(b.Tabs()) > 0 && time.Since(a.reattached) > reattachSpacing {
		a.reattached = time.Now()
		_ = b.attach(context.Background(), a.url, a.vet) // If the browser has gone too, the next call says so.
	}
}

// Detach drops the connection. The keeper fails what is held, and guards the tabs until a person uses them.
func (b *Browser) Detach() {
	b.attachment.Lock()
	defer b.attachment.Unlock()
	b.attachment.vet = nil
	for _, tab := range b.Tabs() {
		tab.frames.LeaveDownloadsAlone()
	}
	if c := b.connected(); c != nil {
		c.end()
	}
}
