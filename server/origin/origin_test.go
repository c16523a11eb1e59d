package origin

import (
	"errors"
	"net/netip"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func mustOrigin(t rapid.TB, address string) Origin {
	t.Helper()
	found, ok := Of(address)
	if !ok {
		t.Fatalf("%q has no origin", address)
	}
	return found
}

func mustPattern(t rapid.TB, entry string) Pattern {
	t.Helper()
	pattern, err := ParsePattern(entry)
	if err != nil {
		t.Fatalf("%q: %v", entry, err)
	}
	return pattern
}

func TestOf(t *testing.T) {
	for address, want := range map[string]string{
		"HTTPS://Shop.Example.invalid.:443/a?b#c":                "https://shop.example.invalid",
		"https://bücher.example.invalid":                         "https://xn--bcher-kva.example.invalid",
		"https://ẞ.invalid":                                      "https://xn--zca.invalid",
		"https://%e1%BA%9e.invalid":                              "https://xn--zca.invalid",
		"http://a.invalid:443":                                   "http://a.invalid:443",
		"http://a.invalid:0":                                     "http://a.invalid:0",
		"https://allowed.example.invalid@other.example.invalid/": "https://other.example.invalid",
		`https://a.invalid\@b.invalid/`:                          "https://a.invalid",
		"https://a.invalid#@b.invalid/":                          "https://a.invalid",
		"http://0x7f.1:8000":                                     "http://127.0.0.1:8000",
		"http://[0:0::1]/":                                       "http://[::1]",
		"blob:https://a.invalid/1234":                            "https://a.invalid",
		"blob:null/1234":                                         "null",
		"about:blank":                                            "null",
		"chrome-error://chromewebdata/":                          "null",
		"data:text/html,https://a.invalid/":                      "null",
		"view-source:https://a.invalid/":                         "null",
		"https://*.example.invalid/":                             "null",
		"https://%2a.example.invalid/":                           "null",
		"https://a..invalid/":                                    "null",
		"":                                                       "null",
	} {
		if got, ok := Of(address); got.String() != want || ok == got.IsOpaque() {
			t.Errorf("Of(%q) = %s, %v; want %s", address, got, ok, want)
		}
	}
}

func TestParseAddress(t *testing.T) {
	if href, _, _ := ParseAddress(" HTTPS://A.invalid:443/x/../é?q=1#top\n"); href != "https://a.invalid/%C3%A9?q=1#top" {
		t.Errorf("href = %q", href)
	}
	for want, addresses := range map[error][]string{
		ErrForbiddenScheme: {"javascript:alert(1)", " java\nscript:1", "file:///etc/hosts", "about:blank", "blob:https://a.invalid/1", "ftp://", "ws://a.invalid"},
		ErrUnparsable:      {"", "example.invalid/page", "//a.invalid", "https://", "https://a b.invalid", "https://a.invalid:70000"},
	} {
		for _, address := range addresses {
			if _, _, err := ParseAddress(address); !errors.Is(err, want) {
				t.Errorf("ParseAddress(%q): %v; want %v", address, err, want)
			}
		}
	}
}

func TestBadEntriesNameTheirFault(t *testing.T) {
	for hint, entries := range map[string][]string{
		"no scheme":        {"", "*", "*.example.invalid", "example.invalid"},
		"http or https":    {"http*://a.invalid", "*://a.invalid", "ftp://a.invalid"},
		"path":             {"https://a.invalid/x", "https://a.invalid//", "https://a.invalid?", "https://a.invalid#", `https://a.invalid\`, "https://a.invalid/*"},
		"user info":        {"https://me@a.invalid", "https://@a.invalid"},
		"port cannot":      {"http://localhost:*"},
		"whole first":      {"https://*", "https://www*.example.invalid", "https://a.*.invalid", "https://*.*.example.invalid"},
		"two labels":       {"https://*.test", "https://*.test."},
		"IP address":       {"https://*.10.0.0.1", "https://*.0.1", "https://*.[::1]"},
		"white space":      {"https://a.invalid https", "https://a.\tinvalid"},
		"host or port is ": {"https://", "https://*.", "https://a.invalid:x", "https://＊.example.invalid", "https://a.invalid,b"},
	} {
		for _, entry := range entries {
			if _, err := ParsePattern(entry); err == nil || !strings.Contains(err.Error(), hint) {
				t.Errorf("ParsePattern(%q): %v; want a hint about %q", entry, err, hint)
			}
		}
	}
	if _, err := ParseExact("https://*.example.invalid"); err == nil {
		t.Error("ParseExact took a wildcard")
	}
}

func TestWildcardCoversSubdomainsAndNothingElse(t *testing.T) {
	label := rapid.StringMatching(`[a-c][a-c0-9]{0,2}`)
	name := func(t *rapid.T, least int) string {
		return strings.Join(rapid.SliceOfN(label, least, 4).Draw(t, "labels"), ".")
	}
	rapid.Check(t, func(t *rapid.T) {
		base, sub := name(t, 2), name(t, 1)
		pattern := mustPattern(t, " HTTPS://*."+strings.ToUpper(base)+":443/ ")
		for address, want := range map[string]bool{
			"https://" + sub + "." + base:             true,
			"https://" + sub + "." + base + ".":       true,
			"https://" + base:                         false,
			"https://" + sub + "z" + base:             false,
			"https://" + sub + "." + base + ".other":  false,
			"https://" + sub + "." + base + "@other":  false,
			"https://" + sub + "." + base + ":8443":   false,
			"http://" + sub + "." + base:              false,
			"http://" + sub + "." + base + ":443":     false,
			"https://other/" + sub + "." + base + "/": false,
		} {
			if got := pattern.Covers(mustOrigin(t, address)); got != want {
				t.Fatalf("%s covers %s: %v", pattern, address, got)
			}
		}
		if pattern.Covers(Origin{}) || Exactly(Origin{}).Covers(Origin{}) {
			t.Fatal("the opaque origin is covered")
		}
	})
}

func TestIncludes(t *testing.T) {
	list := List{mustPattern(t, "https://*.a.invalid"), mustPattern(t, "https://b.invalid")}
	for entry, want := range map[string]bool{
		"https://*.a.invalid": true, "https://*.x.a.invalid": true, "https://x.a.invalid": true, "https://a.invalid": false, "https://*.b.invalid": false,
	} {
		if got := list.Includes(mustPattern(t, entry)); got != want {
			t.Errorf("%s is included: %v", entry, got)
		}
	}
}

func TestIsLocal(t *testing.T) {
	for want, hosts := range map[bool]string{
		true: "localhost a.localhost machine.local. intranet a.internal a.lan home.arpa a.home.arpa 127.1 0x7f.1 0 2130706433 10.1.2.3 172.16.0.1 " +
			"192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1 192.0.2.1 224.0.0.1 255.255.255.255 [::] [::1] [::ffff:10.0.0.1] [::10.0.0.1] " +
			"[fc00::1] [fe80::1] [fec0::1] [ff02::1] [2001:db8::1] [64:ff9b::a00:1] [2002:a00:1::]",
		false: "localhost.example.invalid a.notlocal plan.invalid 8.8.8.8 100.128.0.1 172.32.0.1 [2606:4700::1] [::ffff:8.8.8.8] [64:ff9b::808:808]",
	} {
		for host := range strings.FieldsSeq(hosts) {
			if got := mustOrigin(t, "http://"+host).IsLocal(); got != want {
				t.Errorf("%s is local: %v", host, got)
			}
		}
	}
	if IsRoutable(netip.Addr{}) {
		t.Error("the zero address is routable")
	}
}

func FuzzOrigin(f *testing.F) {
	for _, seed := range []string{"https://*.a.invalid:8443/", "http://u:p@[::1]/x", "https://bücher.invalid.", "http://0x7f.1?a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if pattern, err := ParsePattern(text); err == nil {
			if again, err := ParsePattern(pattern.String()); err != nil || again != pattern {
				t.Errorf("%q is written %s, which reads as %s, %v", text, pattern, again, err)
			}
		}
		href, opened, err := ParseAddress(text)
		if err != nil {
			return
		}
		if got, _ := Of(href); got != opened {
			t.Errorf("%q has origin %s, and its href %q has %s", text, opened, href, got)
		}
		if got, ok := Of(text); ok && got != opened {
			t.Errorf("%q has origins %s and %s", text, opened, got)
		}
		if saved, err := ParseExact(opened.String()); err != nil || saved != opened {
			t.Errorf("%s would be saved as %s, %v", opened, saved, err)
		}
	})
}
