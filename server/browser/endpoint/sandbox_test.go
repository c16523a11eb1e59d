package endpoint

import (
	"os"
	"path/filepath"
	"testing"

	"diwall/server/profile"
)

func TestASandboxedBrowserGetsADirectoryThatItMayUse(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_STATE_HOME", "")
	for name, script := range map[string]string{
		"snap":                  "",
		"plain":                 "exec /usr/lib/chromium/chromium \"$@\"",
		"chromium-browser":      "if ! [ -x /snap/bin/chromium ]; then exit 1; fi\nexec /snap/bin/chromium \"$@\"",
		"org.chromium.Chromium": "exec /usr/bin/flatpak run --branch=stable --arch=x86_64 org.chromium.Chromium \"$@\"",
	} {
		must(t, os.WriteFile(filepath.Join(home, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	}
	must(t, os.Symlink("snap", filepath.Join(home, "brave")))
	const usual = ".local/state/mcp-server-diwall-browser/browser-profile/chromium"
	expect := func(name, want string) {
		t.Helper()
		if browser, err := find(profile.Browser{Executable: filepath.Join(home, name)}); browser.ProfileDir != filepath.Join(home, want) {
			t.Errorf("%s: got %q, %v", name, browser.ProfileDir, err)
		}
	}
	expect("plain", usual)
	expect("brave", "snap/brave/common/mcp-server-diwall-browser/browser-profile")
	expect("chromium-browser", "snap/chromium/common/mcp-server-diwall-browser/browser-profile")
	expect("org.chromium.Chromium", ".var/app/org.chromium.Chromium/data/mcp-server-diwall-browser/browser-profile")

	must(t, os.MkdirAll(filepath.Join(home, usual, "Local State"), 0o700))
	expect("org.chromium.Chromium", usual)
}

func TestLastWordsLeaveOutTheNoise(t *testing.T) {
	const bus = "[7:9:0101/1.2:ERROR:dbus/bus.cc:408] Failed to connect to the bus\n"
	for said, want := range map[string]string{
		"[7:7:0101/1.2:ERROR:lock.cc:3] No lock: Permission denied (13)\n" + bus:                    "No lock: Permission denied (13)",
		"a\n[7:7:0101/1.2:FATAL:zygote.cc:1] No usable sandbox!\n#0 0x55 (/x)\nReceived signal 6\n": "No usable sandbox!",
		"a\nb\n\nc\nd\n": "b c d",
	} {
		var words lastWords
		_, _ = words.Write([]byte(said))
		if got := words.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
