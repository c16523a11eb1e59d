package guard

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/coder/websocket"

	"diwall/server/browser/cdp"
)

// fakeBrowser rejects one command and accepts the others. Sent returns those that it has received.
func fakeBrowser(t *testing.T, rejected string) (session cdp.Session, sent func() []string) {
	commands, toBrowser := io.Pipe()
	replies, fromBrowser := io.Pipe()
	conn := cdp.New(toBrowser)
	t.Cleanup(func() { _ = conn.Close() })
	var methods []string
	go conn.Listen(replies, func(cdp.Event) {})
	go func() {
		defer fromBrowser.Close()
		for lines := bufio.NewScanner(commands); lines.Scan(); {
			var command cdp.Command
			_ = json.Unmarshal(lines.Bytes(), &command)
			methods = append(methods, command.Method)
			if command.Method == rejected {
				fmt.Fprintf(fromBrowser, `{"id":%d,"error":{"message":"no"}}`+"\n", command.ID)
			} else {
				fmt.Fprintf(fromBrowser, `{"id":%d,"result":{}}`+"\n", command.ID)
			}
		}
	}()
	return cdp.Session{Conn: conn, ID: "target"}, func() []string { synctest.Wait(); return methods }
}

func TestATargetRunsOnlyOnceItsInterceptorIsInPlace(t *testing.T) {
	for _, row := range []struct {
		kind, rejected string
		runs, closes   bool
	}{
		{"page", "", true, false},
		{"iframe", "", true, false},
		{"page", "Fetch.enable", false, true},
		{"iframe", "Fetch.enable", false, false},
		{"shared_worker", "Fetch.enable", false, false},
		{"page", "Page.addScriptToEvaluateOnNewDocument", true, true},
		{"page", "Runtime.addBinding", true, true},
		{"worker", "Runtime.evaluate", false, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			session, sent := fakeBrowser(t, row.rejected)
			New().Protect(session, row.kind, nil).Resume()
			runs, closes := slices.Contains(sent(), "Runtime.runIfWaitingForDebugger"), slices.Contains(sent(), "Page.close")
			if runs != row.runs || closes != row.closes {
				t.Errorf("%+v: the browser got %v", row, sent())
			}
		})
	}
}

func TestABackstopThatIsHungUpOnIsLost(t *testing.T) {
	browser := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if socket, err := websocket.Accept(w, r, nil); err == nil {
			_ = socket.CloseNow()
		}
	}))
	defer browser.Close()
	g, err := Open(t.Context(), browser.URL)
	if err != nil {
		t.Fatal(err)
	}
	select {
	case <-g.Lost():
	case <-time.After(time.Minute):
		t.Error("the guard did not notice")
	}
}

func TestOnlyARequestThatNeverArrivesIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var u unseen
		givenUp := make(chan network.RequestID, 10)
		u.see("paused first")
		for _, id := range []network.RequestID{"paused first", "paused later", "asking the site", "lost"} {
			u.expect(id, "top", func() { givenUp <- id })
		}
		u.expect("left behind", "frame", func() { givenUp <- "left behind" })
		u.see("paused later")
		u.awaitsPreflight("asking the site")
		u.forgetFrame("frame")
		time.Sleep(2 * pausePatience)
		if count := len(givenUp); count != 1 || <-givenUp != "lost" {
			t.Errorf("%d were given up", count)
		}
	})
}
