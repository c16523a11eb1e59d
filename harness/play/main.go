// Command play lets a person or a model use an MCP browser server call by call, on real applications.
// "play start" keeps a signed-in browser, the applications and the server running; the other commands talk to it.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
)

const usage = `usage: ci/offline play start [-origin URL]... [APPLICATION]... -- SERVER...
       play tools                   the server's instructions and tools
       play call TOOL [JSON]        one call; then the windows that it raised
       play answer allow|refuse     what the operator answers from now on (at first, refuse)
       play data APPLICATION QUERY  read the application's own data
       play cost                    calls, tokens and questions since the last "play cost"
       play restart                 start the server afresh
       play stop
PLAY_SOCKET names the session, if there are several.`

func socketPath() string {
	return cmp.Or(os.Getenv("PLAY_SOCKET"), filepath.Join(os.TempDir(), fmt.Sprintf("diwall-play-%d.sock", os.Geteuid())))
}

func main() {
	var err error
	switch {
	case len(os.Args) < 2:
		err = errors.New(usage)
	case os.Args[1] == "start":
		err = start(os.Args[2:])
	default:
		err = tell(os.Args[1:])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// tell hands a command to the running session, and prints its answer.
func tell(words []string) error {
	client := http.Client{Transport: &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socketPath())
	}}}
	response, err := client.PostForm("http://session/", url.Values{"word": words})
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return errors.New(string(answer))
	}
	fmt.Println(string(answer))
	return err
}
