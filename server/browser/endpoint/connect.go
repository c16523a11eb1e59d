package endpoint

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"diwall/server/fault"
)

const answerPatience = 10 * time.Second

// URL returns the browser's DevTools WebSocket address, after starting the browser if none runs and AutoStart is on.
// Once connected, pass the commandLine of SystemInfo.getInfo to CheckCommandLine before anything else.
func (b Browser) URL(ctx context.Context) (string, error) {
	address, err := b.reach(ctx)
	if err != nil {
		return "", err
	}
	url, err := address.webSocket(ctx)
	if err != nil {
		return "", b.notDevTools(address)
	}
	return url, nil
}

func (b Browser) reach(ctx context.Context) (Address, error) {
	if address, err := b.Running(ctx); err != nil || !address.IsZero() {
		return address, err
	}
	return b.start(ctx)
}

func (b Browser) notDevTools(address Address) error {
	if address.Socket != "" {
		return fault.New(fault.BrowserUnreachable, "The browser does not answer.").
			WithHint("Call again. If that fails, the operator closes the browser.")
	}
	return fault.New(fault.BrowserUnreachable, "The program on port %d does not answer as a browser.", b.Port).
		WithHint("The operator closes it, or sets another browser.debug_port.").
		WithCommand("browser")
}

// CheckCommandLine refuses (browser_profile_mismatch) a browser that does not run on ProfileDir.
func (b Browser) CheckCommandLine(commandLine string) error {
	if dir := userDataDir(commandLine); filepath.IsAbs(dir) && resolve(dir) == resolve(b.ProfileDir) {
		return nil
	}
	return fault.New(fault.BrowserProfileMismatch,
		"The browser on port %d does not run on %s.",
		b.Port, b.ProfileDir).
		WithHint("It must be stopped, or another browser.debug_port set.").
		WithCommand("browser --stop")
}

// userDataDir reads a line that Chromium joins with spaces and no quotes, switches first; the last switch wins.
func userDataDir(commandLine string) string {
	const flag = " --user-data-dir="
	at := strings.LastIndex(commandLine, flag)
	if at < 0 {
		return ""
	}
	dir, _, followed := strings.Cut(commandLine[at+len(flag):], " --")
	for !followed {
		space := strings.LastIndexByte(dir, ' ')
		if address, err := url.Parse(dir[space+1:]); space < 0 || err != nil || !address.IsAbs() {
			break
		}
		dir = dir[:space]
	}
	return dir
}
