package endpoint

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"diwall/server/fault"
	"diwall/server/profile"
	"diwall/server/vault/vaulttest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func find(config profile.Browser) (Browser, error) { return Find(&profile.Profile{Browser: config}) }

func freePort(t *testing.T) int {
	t.Helper()
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer socket.Close()
	return socket.Addr().(*net.TCPAddr).Port
}

func TestEverydayProfilesAreRefused(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	must(t, os.MkdirAll(filepath.Join(home, ".config/chromium"), 0o700))
	must(t, os.Symlink(".config/chromium", filepath.Join(home, "link")))
	for dir, refused := range map[string]bool{
		".config/chromium": true, ".config/chromium/": true, ".config/google-chrome/Default": true, "link": true, "link/new": true,
		"x/../.config/BraveSoftware/Brave-Browser": true, "Library/Application Support/Google/Chrome": true,
		"snap/chromium/common/chromium": true, ".config/chromium-for-models": false, "profiles/chromium": false,
	} {
		if _, err := find(profile.Browser{ProfileDir: home + "/" + dir}); fault.Is(err, fault.ProfileDirIsDefault) != refused {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

func TestFindTakesTheFirstInstalledFamily(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	t.Setenv("XDG_STATE_HOME", "/state")
	for _, name := range []string{"brave", "chromium-browser"} {
		must(t, os.WriteFile(filepath.Join(bin, name), nil, 0o700))
	}
	for config, want := range map[profile.Browser][2]string{
		{}:                             {"chromium", bin + "/chromium-browser"},
		{Family: "brave"}:              {"brave", bin + "/brave"},
		{Family: "chrome"}:             {"chrome", ""},
		{Executable: "/opt/brave-dev"}: {"brave", "/opt/brave-dev"},
		{Executable: "/opt/wrapper"}:   {"chromium", "/opt/wrapper"},
	} {
		got, err := find(config)
		if err != nil || got.Family != want[0] || got.Executable != want[1] || got.ProfileDir != "/state/mcp-server-diwall-browser/browser-profile/"+want[0] {
			t.Errorf("%+v: %+v, %v", config, got, err)
		}
	}
}

func TestListenerTables(t *testing.T) {
	linux := func(address, state string, uid int) []listener {
		listeners, err := parseProcNet(fmt.Sprintf("0: %s 00000000:0000 %s 0:0 0:0 0 %d 0 1\n", address, state, uid), 9222, 1000)
		must(t, err)
		return listeners
	}
	macOS := func(address string) []listener {
		listeners, err := parseNetstat("tcp4 0 0 "+address+" *.* LISTEN\n", 9222)
		must(t, err)
		return listeners
	}
	for i, row := range []struct {
		listeners []listener
		want      string
	}{
		{linux("0100007F:2406", "0A", 1000), "127.0.0.1:9222"},
		{linux("00000000000000000000000001000000:2406", "0A", 1000), "[::1]:9222"},
		{linux("0100007F:2406", "01", 1000), ""},
		{linux("00000000:2407", "0A", 1000), ""},
		{linux("00000000:2406", "0A", 1000), "debug_endpoint_not_loopback"},
		{linux("00000000000000000000000000000000:2406", "0A", 1000), "debug_endpoint_not_loopback"},
		{linux("0100007F:2406", "0A", 1001), "browser_profile_mismatch"},
		{macOS("127.0.0.1.9222"), "127.0.0.1:9222"},
		{macOS("127.0.0.1.19222"), ""},
		{append(macOS("::1.9222"), macOS("*.9222")...), "debug_endpoint_not_loopback"},
	} {
		got, err := judgeListeners(row.listeners, 9222)
		if err != nil {
			got = string(fault.From(err).Code)
		}
		if got != row.want {
			t.Errorf("row %d: got %q, want %q", i, got, row.want)
		}
	}
}

func TestCommandLines(t *testing.T) {
	for line, accepted := range map[string]bool{
		"chromium --user-data-dir=/my dir --headless":                 true,
		"chromium --user-data-dir=/my dir/ about:blank":               true,
		"chromium --user-data-dir=/other --user-data-dir=/my dir":     true,
		"chromium --user-data-dir=/my dir --user-data-dir=/other --x": false,
		"chromium --user-data-dir=/my dir 2 --headless":               false,
		"chromium --user-data-dir=/my dir2":                           false,
		"chromium --headless":                                         false,
	} {
		if err := (Browser{ProfileDir: "/my dir"}).CheckCommandLine(line); (err == nil) != accepted {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestOnlyRootLosesTheSandbox(t *testing.T) {
	if slices.Contains(Browser{}.arguments(1000), "--no-sandbox") || !slices.Contains(Browser{}.arguments(0), "--no-sandbox") {
		t.Error("--no-sandbox must be passed as root, and only then")
	}
}

func TestAnAnswerCannotNameAnotherAddress(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"webSocketDebuggerUrl":"ws://other.example.invalid/devtools/browser/id"}`)
	}))
	defer server.Close()
	got, err := Browser{Port: server.Listener.Addr().(*net.TCPAddr).Port}.URL(t.Context())
	if want := "ws://" + server.Listener.Addr().String() + "/devtools/browser/id"; got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestNoBrowserStartsOnAClosedDirectory(t *testing.T) {
	location := vaulttest.Encrypted(t)
	vaulttest.PullAway(t, location)
	browser, err := Find(&profile.Profile{
		Browser:    profile.Browser{Executable: "/bin/false", DebugPort: freePort(t), AutoStart: true},
		SecretsDir: location.SecretsDir, SecretsCryptDir: location.CryptDir,
	})
	must(t, err)
	if _, err := browser.URL(t.Context()); !fault.Is(err, fault.EncryptedDirClosed) {
		t.Errorf("got %v", err)
	}
	if entries, _ := os.ReadDir(location.SecretsDir); len(entries) > 0 {
		t.Errorf("beneath the mount point: %v", entries)
	}
}

func TestServersAtOnceStartOneRealBrowser(t *testing.T) {
	dir, err := os.MkdirTemp("", "endpoint test")
	must(t, err)
	wrapper, starts := filepath.Join(dir, "wrapper"), filepath.Join(dir, "starts")
	script := fmt.Sprintf("#!/bin/sh\necho $$ >>'%s'\nexec chromium --no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' \"$@\"\n", starts)
	must(t, os.WriteFile(wrapper, []byte(script), 0o700))
	t.Setenv("HOME", dir)
	t.Setenv("XDG_STATE_HOME", dir)
	started := func() []string {
		text, _ := os.ReadFile(starts)
		return strings.Fields(string(text))
	}
	t.Cleanup(func() {
		for _, word := range started() {
			if pid, err := strconv.Atoi(word); err == nil {
				_ = syscall.Kill(-pid, syscall.SIGKILL)
			}
		}
		for deadline := time.Now().Add(5 * time.Second); os.RemoveAll(dir) != nil && time.Now().Before(deadline); {
			time.Sleep(pollInterval)
		}
	})
	browser, err := find(profile.Browser{Executable: wrapper, DebugPort: freePort(t), Headless: true})
	must(t, err)
	if _, err := browser.URL(t.Context()); !fault.Is(err, fault.BrowserUnreachable) || len(started()) > 0 {
		t.Fatalf("with auto_start off: %v", err)
	}
	browser.AutoStart = true
	var servers sync.WaitGroup
	for range 3 {
		servers.Go(func() {
			if _, err := browser.Verify(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	servers.Wait()
	if len(started()) != 1 {
		t.Errorf("started %v", started())
	}
	unnamed := browser
	unnamed.Pipe = true
	if address, err := unnamed.Running(t.Context()); address.HostPort == "" {
		t.Errorf("a profile that names no port misses its browser on the usual one: %v", err)
	}
	browser.ProfileDir = dir
	if _, err := browser.Verify(t.Context()); !fault.Is(err, fault.BrowserProfileMismatch) {
		t.Errorf("on another profile: %v", err)
	}
}

func FuzzTables(f *testing.F) {
	f.Add("0: 0100007F:2406 0:0 0A 0 0 0 0\ntcp4 0 0 *.9222 *.* LISTEN\n --user-data-dir=/a b:c")
	f.Fuzz(func(t *testing.T, text string) {
		linux, _ := parseProcNet(text, 9222, 0)
		macOS, _ := parseNetstat(text, 9222)
		for _, found := range append(linux, macOS...) {
			if !found.address.IsValid() {
				t.Errorf("a listener without an address in %q", text)
			}
		}
		if dir := userDataDir(text); !strings.Contains(text, dir) {
			t.Errorf("%q is not in %q", dir, text)
		}
	})
}
