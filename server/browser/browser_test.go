package browser

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"diwall/server/browser/input"
	"diwall/server/browser/keeper"
	"diwall/server/browser/page"
	"diwall/server/redact"
)

// TestMain also stands in for the server's program when that is started as the keeper.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "keeper" {
		_ = keeper.Run(os.Args[2])
		return
	}
	m.Run()
}

// lenientHost lets every request go, and reads every download.
type lenientHost struct {
	Host
	redactor *redact.Redactor
}

func (lenientHost) AllowRequest(*HeldRequest) bool { return true }

func (h lenientHost) Redactor() *redact.Redactor { return h.redactor }

func (lenientHost) KeepDownload(_ Download, content io.Reader) (string, int64, error) {
	size, err := io.Copy(io.Discard, content)
	return "", size, err
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// startChromium returns the address of a browser that reaches nothing but the loopback address.
func startChromium(t *testing.T) string {
	dir := must(os.MkdirTemp("", "diwall"))
	chromium := exec.Command("chromium", "--headless", "--no-sandbox", "--disable-gpu", "--remote-debugging-port=0",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--user-data-dir="+dir)
	chromium.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	output := must(chromium.StderrPipe())
	if err := chromium.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-chromium.Process.Pid, syscall.SIGKILL)
		_ = chromium.Wait()
		_ = os.RemoveAll(dir)
	})
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if url, found := strings.CutPrefix(lines.Text(), "DevTools listening on "); found {
			return url
		}
	}
	t.Fatal("Chromium did not start")
	return ""
}

func lineNamed(t *testing.T, reading *page.Reading, name string) page.Line {
	for index := 0; ; index++ {
		line, exists, err := reading.Line(t.Context(), index, func(page.Site) bool { return true })
		if !exists {
			t.Fatalf("no line is named %q (%v)", name, err)
		}
		if line.Name == name {
			return line
		}
	}
}

func TestNoGoroutineOutlivesTheBrowser(t *testing.T) {
	t.Setenv("PLAYWRIGHT_DRIVER_PATH", "../../bin/driver")
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><iframe srcdoc="Framed"></iframe><a id="file" href="/file" download></a>
			<button onclick="fetch('/', {method: 'POST'}); file.click(); setTimeout(() => alert('Done'), 50)">Go</button>`)
	}))
	defer site.Close()
	url, before, ctx := startChromium(t), goleak.IgnoreCurrent(), t.Context()

	b := New(lenientHost{redactor: redact.New()}, true)
	must(0, b.Attach(ctx, url, func(string) error { return nil }))
	tab := must(b.NewTab(ctx))
	release := must(tab.TakeTurn(ctx))
	tab.Begin(false)
	must(0, tab.Navigate(ctx, site.URL))
	tab.Settle(ctx)
	top := must(tab.Page(ctx))
	reading := must(top.Read(ctx, page.Query{}))
	button := lineNamed(t, reading, "Go")
	element := must(top.Locate(top.Snapshot([]page.Line{button}), button.Mark))
	tab.Begin(true)
	must(0, tab.Click(ctx, element, input.Click{}))
	if !tab.changed.Await(ctx, time.Minute, func() bool { return tab.Dialog() != nil }) {
		t.Error("the click opened no dialog")
	}
	must(0, tab.Close(ctx))
	release()
	b.Close()
	site.CloseClientConnections()

	// The backstop stays for a moment after the connection.
	for deadline := time.Now().Add(30 * time.Second); goleak.Find(before) != nil && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
	}
	goleak.VerifyNone(t, before)
}
