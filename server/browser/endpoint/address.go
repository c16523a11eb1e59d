package endpoint

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"diwall/server/browser/cdp"
	"diwall/server/fault"
	"diwall/server/rundir"
)

const maxAnswerBytes = 1 << 20

// Address is where a browser takes DevTools connections: the launcher's socket, or a host and port on loopback.
type Address struct{ Socket, HostPort string }

// IsZero reports that no browser runs.
func (a Address) IsZero() bool { return a == Address{} }

// Running returns the address of the browser to attach to, or the zero value. It starts none.
func (b Browser) Running(ctx context.Context) (Address, error) {
	socket, err := b.socket()
	switch {
	case err != nil:
		return Address{}, err
	case answers(ctx, socket):
		return Address{Socket: socket}, nil
	case !b.Pipe:
		return b.listening(ctx)
	case !b.isInUse():
		return Address{}, nil
	}
	// The operator may have started it on the usual port. Any other program there is no concern.
	address, err := b.listening(ctx)
	if err == nil && !address.IsZero() && b.check(ctx, address) != nil || fault.Is(err, fault.BrowserProfileMismatch) {
		return Address{}, nil
	}
	return address, err
}

// isInUse reports whether a browser may be running on ProfileDir.
func (b Browser) isInUse() bool {
	_, err := os.Lstat(filepath.Join(b.ProfileDir, "SingletonLock"))
	return !errors.Is(err, fs.ErrNotExist)
}

// socket returns the file on which the launcher serves the browser of ProfileDir.
func (b Browser) socket() (string, error) {
	dir, err := rundir.Dir()
	if err != nil {
		return "", fault.New(fault.BrowserUnreachable, "The browser cannot be reached: %v.", err)
	}
	name := sha256.Sum256([]byte(resolve(b.ProfileDir)))
	return fmt.Sprintf("%s/browser-%x", dir, name[:6]), nil
}

func answers(ctx context.Context, socket string) bool {
	connection, err := new(net.Dialer).DialContext(context.WithoutCancel(ctx), "unix", socket)
	return err == nil && connection.Close() == nil
}

// webSocket keeps only the path of the browser's answer, so that it cannot send the server to another address.
func (a Address) webSocket(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	host := cmp.Or(a.HostPort, "localhost")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+host+"/json/version", nil)
	if err != nil {
		return "", err
	}
	response, err := cdp.Client(a.Socket).Do(request)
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
	if a.Socket != "" {
		return cdp.UnixScheme + a.Socket + ":" + parsed.EscapedPath(), nil
	}
	return "ws://" + a.HostPort + parsed.EscapedPath(), nil
}
