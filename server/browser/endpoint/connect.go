package endpoint

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"diwall/server/fault"
)

const (
	answerPatience = 10 * time.Second
	maxAnswerBytes = 1 << 20
)

// LoopbackClient returns an HTTP client that uses no proxy and follows no redirect. Dial DevTools with it.
func LoopbackClient() *http.Client {
	return &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// URL returns the browser's DevTools WebSocket address, after starting the browser if nothing listens and AutoStart
// is on. Once connected, pass the commandLine of SystemInfo.getInfo to CheckCommandLine before anything else.
func (b Browser) URL(ctx context.Context) (string, error) {
	address, err := b.Listening(ctx)
	if err == nil && address == "" {
		address, err = b.start(ctx)
	}
	if err != nil {
		return "", err
	}
	path, err := devToolsPath(ctx, address)
	if err != nil {
		return "", b.notDevTools()
	}
	return "ws://" + address + path, nil
}

func (b Browser) notDevTools() error {
	return fault.New(fault.BrowserUnreachable,
		"The program on port %d does not answer as a browser.",
		b.Port).
		WithHint("The operator closes it, or sets another browser.debug_port.").
		WithCommand("browser")
}

// devToolsPath keeps only the path of the answer, so that it cannot send the server to another address.
func devToolsPath(ctx context.Context, address string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/json/version", nil)
	if err != nil {
		return "", err
	}
	response, err := LoopbackClient().Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var version struct {
		URL string `json:"webSocketDebuggerUrl"`
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, maxAnswerBytes)).Decode(&version); err != nil {
		return "", err
	}
	parsed, err := url.Parse(version.URL)
	if err != nil || !strings.HasPrefix(parsed.Path, "/devtools/browser") {
		return "", errors.New("no DevTools address")
	}
	return parsed.EscapedPath(), nil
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
