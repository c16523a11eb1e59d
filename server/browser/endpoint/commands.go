package endpoint

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/systeminfo"

	"diwall/server/browser/cdp"
	"diwall/server/fault"
	"diwall/server/vault"
)

// Verify is URL and CheckCommandLine over a short connection of its own, for the operator's commands.
func (b Browser) Verify(ctx context.Context) (Address, error) {
	address, err := b.reach(ctx)
	if err != nil {
		return address, err
	}
	return address, b.check(ctx, address)
}

// check refuses a browser that does not run on ProfileDir.
func (b Browser) check(ctx context.Context, address Address) error {
	return b.during(ctx, address, func(ctx context.Context, session cdp.Session) error {
		system, err := cdp.Call(ctx, session, systeminfo.GetInfo, cdp.None{})
		if err != nil {
			return b.notDevTools(address)
		}
		return b.CheckCommandLine(system.CommandLine)
	})
}

// Stop closes the browser that runs on ProfileDir, or where it ran before there was an encrypted directory.
func (b Browser) Stop(ctx context.Context) error {
	earlier := b
	earlier.Vault = vault.Location{}
	earlier.ProfileDir = earlier.defaultDir()
	var refusal error
	for _, candidate := range []Browser{b, earlier} {
		address, err := candidate.Running(ctx)
		if err == nil && address.IsZero() {
			continue
		}
		if err == nil {
			err = candidate.check(ctx, address)
		}
		if refusal = err; err == nil {
			return candidate.close(ctx, address)
		}
	}
	if fault.Is(refusal, fault.BrowserProfileMismatch) {
		return fault.New(fault.BrowserProfileMismatch,
			"The browser on port %d is not this server's, so it was left open.", b.Port).
			WithHint("Close it yourself.")
	}
	return refusal
}

func (b Browser) close(ctx context.Context, address Address) error {
	return b.during(ctx, address, func(ctx context.Context, session cdp.Session) error {
		_, _ = cdp.Call(ctx, session, browser.Close, cdp.None{}) // It may end before it answers.
		for pause(ctx) {
			if b.hasEnded(ctx, address) {
				return nil
			}
		}
		return b.notDevTools(address)
	})
}

func (b Browser) hasEnded(ctx context.Context, address Address) bool {
	if address.Socket != "" {
		return !answers(ctx, address.Socket)
	}
	listening, err := b.listening(ctx)
	return err == nil && listening.IsZero()
}

// during runs use on a connection of its own, for answerPatience at most.
func (b Browser) during(ctx context.Context, address Address, use func(context.Context, cdp.Session) error) error {
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	url, err := address.webSocket(ctx)
	if err != nil {
		return b.notDevTools(address)
	}
	conn, messages, err := cdp.Connect(ctx, url)
	if err != nil {
		return b.notDevTools(address)
	}
	defer conn.Close()
	go conn.Listen(messages, func(cdp.Event) {})
	return use(ctx, cdp.Session{Conn: conn})
}

func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pollInterval):
		return true
	}
}
