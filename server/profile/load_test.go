package profile

import (
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"diwall/server/fault"
	"diwall/server/origin"
	"diwall/server/policy"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// install makes content the profile, and returns its path.
func install(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "profile.json")
	must(t, os.Chmod(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o600))
	t.Setenv(PathVariable, path)
	return path
}

func parsed(t *testing.T, content string) *Profile {
	t.Helper()
	profile, err := Parse("profile.json", []byte(content))
	must(t, err)
	return profile
}

func expectFault(t *testing.T, err error, codeOrReason, mention string) {
	t.Helper()
	if err == nil {
		t.Errorf("accepted; want %s about %q", codeOrReason, mention)
		return
	}
	got := fault.From(err)
	if got.Reason != codeOrReason && string(got.Code) != codeOrReason || !strings.Contains(got.Error(), mention) {
		t.Errorf("got %s/%s %q; want %s about %q", got.Code, got.Reason, got.Error(), codeOrReason, mention)
	}
}

func manyOrigins(count int) string {
	var entries []string
	for i := range count {
		entries = append(entries, fmt.Sprintf(`"https://*.site%d.example.invalid"`, i))
	}
	return `{"allowed_origins": [` + strings.Join(entries, ", ") + `]}`
}

func pattern(t *testing.T, entry string) origin.Pattern {
	t.Helper()
	found, err := origin.ParsePattern(entry)
	must(t, err)
	return found
}

var comparePatterns = cmpopts.EquateComparable(origin.Pattern{})

func TestEveryKey(t *testing.T) {
	got := parsed(t, `{"schema_version": 1, "allowed_origins": ["https://a.invalid"], "confirm_each_change": ["https://*.b.invalid"],
		"local_model_origins": ["https://c.invalid"], "origin_policy": "open", "secrets_dir": "/s/", "secrets_crypt_dir": "/c",
		"browser": {"family": "brave", "profile_dir": "/p", "debug_port": 1024, "auto_start": false, "headless": true, "executable": "/b"},
		"limits": {"min_action_delay_ms": 0, "max_actions_per_session": 7, "max_pages_per_session": 8, "confirmation_timeout_s": 9,
			"client_timeout_s": 6},
		"declarations": {"local_model_client": true, "client_does_not_auto_confirm": true},
		"permissions": {"mode": "acceptedits", "allowed_tools": ["fill"], "disallowed_tools": ["drag"], "intents": ["Buy tea"],
			"classifier": {"url": "http://127.0.0.1:1/v1", "model": "m", "api_key_env": "KEY"}},
		"packs": ["files"], "language": "de", "upload_dirs": ["/u"]}`)
	want := &Profile{
		AllowedOrigins: origin.List{pattern(t, "https://a.invalid")}, ConfirmEachChange: origin.List{pattern(t, "https://*.b.invalid")},
		LocalModelOrigins: origin.List{pattern(t, "https://c.invalid")}, OriginPolicy: policy.Open, SecretsDir: "/s", SecretsCryptDir: "/c",
		Browser:      Browser{Family: "brave", ProfileDir: "/p", Executable: "/b", DebugPort: 1024, Headless: true},
		Limits:       Limits{MaxActions: 7, MaxPages: 8, ConfirmationTimeout: 9 * time.Second, ClientTimeout: 6 * time.Second},
		Declarations: Declarations{true, true},
		Permissions: Permissions{
			Mode: policy.AcceptEdits, Rules: policy.Rules{Allowed: []string{"fill"}, Disallowed: []string{"drag"}},
			Intents: []string{"Buy tea"}, Classifier: &Classifier{"http://127.0.0.1:1/v1", "m", "KEY"},
		},
		Packs: []string{"files"}, Language: "de", UploadDirs: []string{"/u"},
	}
	if diff := cmp.Diff(want, got, comparePatterns); diff != "" {
		t.Error(diff)
	}
}

func TestAsPeopleSaveIt(t *testing.T) {
	want := parsed(t, `{"allowed_origins": ["https://shop.example.invalid"], "origin_policy": "discovery"}`)
	got := parsed(t, "\ufeff// Mine\r\n{\r\n\t\"allowed_origins\": [\" https://Shop.Example.invalid:443/\u00a0\", /* twice */ \"https://shop.example.invalid.\",],\r\n"+
		"\t\"origin_policy\": \"Discovery \",\r\n} // no line end")
	if diff := cmp.Diff(want, got, comparePatterns); diff != "" {
		t.Error(diff)
	}
}

func TestFaults(t *testing.T) {
	for _, row := range [][3]string{
		{"", ReasonNotJSON, "empty"},
		{"\xff\xfe{\x00}\x00", ReasonNotJSON, "UTF-8"},
		{"{\n \"a\": 1\n \"b\": 2}", ReasonNotJSON, "line 3, column 2"},
		{`{“origin_policy”: “open”}`, ReasonNotJSON, "straight"},
		{`{"limits": {}, "\u006cimits": {}, "payment": 1}`, ReasonNotJSON, "column 16"},
		{strings.Repeat("[", 100_000), ReasonNotJSON, "brackets"},
		{`[{"payment": 1}]`, ReasonNotObject, "object"},
		{`{"unknown": [{"RedList": 1}]}`, string(fault.RedlistInProfile), "RedList"},
		{`{"Allowed_Origins": []}`, ReasonSchema, `exactly "allowed_origins"`},
		{`{"browser": {"port": 1}}`, ReasonSchema, "debug_port"},
		{`{"browser": null}`, ReasonSchema, "at browser"},
		{`{"browser": {"debug_port": 1023}}`, ReasonSchema, "browser.debug_port"},
		{`{"browser": {"headless": "true"}}`, ReasonSchema, "true or false"},
		{`{"limits": {"max_pages_per_session": 10.0}}`, ReasonSchema, "whole number"},
		{`{"schema_version": "1"}`, ReasonSchema, "schema_version"},
		{`{"secrets_dir": "~/vault"}`, ReasonSchema, "not expanded"},
		{`{"allowed_origins": "https://a.invalid"}`, ReasonSchema, "a list"},
		{`{"permissions": {"disallowed_tools": ["cli"]}}`, ReasonSchema, "permissions.disallowed_tools[0]"},
		{`{"permissions": {"classifier": {"model": "m"}}}`, ReasonSchema, `"url"`},
		{`{"permissions": {"classifier": {"api_key_env": "sk-123"}}}`, ReasonSchema, "never the key"},
		{manyOrigins(201), ReasonSchema, "at most 200"},
		{`{"allowed_origins": ["https://a.invalid", "https://*.test"]}`, ReasonBadOrigin, "allowed_origins[1] (line 1, column 43)"},
		{`{"local_model_origins": ["https://*.a.invalid"]}`, ReasonBadOrigin, "wildcard"},
		{"{}" + strings.Repeat(" ", MaxBytes-1), ReasonTooLarge, "256 KiB"},
	} {
		install(t, row[0])
		_, err := Load()
		expectFault(t, err, row[1], row[2])
	}
}

func TestPath(t *testing.T) {
	t.Setenv("HOME", "/h")
	for _, row := range [][3]string{
		{"/p.json", "/x", "/p.json"},
		{"", "/x", "/x/mcp-server-diwall-browser/profile.json"},
		{"", "relative", "/h/.config/mcp-server-diwall-browser/profile.json"},
	} {
		t.Setenv(PathVariable, row[0])
		t.Setenv("XDG_CONFIG_HOME", row[1])
		if got, err := Path(); got != row[2] {
			t.Errorf("%v: got %s, %v", row, got, err)
		}
	}
	t.Setenv(PathVariable, "p.json")
	_, err := Path()
	expectFault(t, err, ReasonPathNotAbsolute, PathVariable)
}

func TestLoaderLooksAtTheFileEveryTime(t *testing.T) {
	path := install(t, "{}")
	var loader Loader
	load := func() error { _, err := loader.Load(); return err }
	first, err := loader.Load()
	must(t, err)
	if again, _ := loader.Load(); again != first {
		t.Error("the same bytes gave another pointer")
	}
	must(t, os.Chmod(path, 0o640))
	expectFault(t, load(), ReasonPermissions, "chmod 600 "+path)
	must(t, os.Chmod(path, 0o600))
	must(t, os.Chmod(filepath.Dir(path), 0o755))
	expectFault(t, load(), ReasonPermissions, "chmod 700 "+filepath.Dir(path))
	must(t, os.Chmod(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte("{]"), 0o600))
	expectFault(t, load(), ReasonNotJSON, "")
	expectFault(t, load(), ReasonNotJSON, "")
	must(t, os.Remove(path))
	expectFault(t, load(), string(fault.NotConfigured), "setup")
	must(t, syscall.Mkfifo(path, 0o600))
	expectFault(t, load(), ReasonPermissions, "regular file")
}

func TestLanguageFromLocale(t *testing.T) {
	for _, row := range [][3]string{{"", "fr_FR.UTF-8", "fr"}, {"de", "fr_FR", "de"}, {"C", "es_ES", "en"}, {"", "fry_NL", "en"}, {"", "", "en"}} {
		t.Setenv("LC_ALL", row[0])
		t.Setenv("LC_MESSAGES", "")
		t.Setenv("LANG", row[1])
		if got := Default().Language; got != row[2] {
			t.Errorf("%v: got %s", row, got)
		}
	}
}

func TestTrace(t *testing.T) {
	before := parsed(t, `{"allowed_origins": ["https://b.invalid", "https://a.invalid"], "origin_policy": "open"}`).Trace()
	reordered := parsed(t, `{"allowed_origins": ["https://A.invalid/", "https://b.invalid"], "origin_policy": "open"}`).Trace()
	after := parsed(t, `{"allowed_origins": ["https://a.invalid"], "origin_policy": "open", "permissions": {"mode": "plan"}, "secrets_dir": "/s"}`).Trace()
	if len(before) != 4 || len(reordered.Since(before)) > 0 || len(Default().Trace().Since(nil)) > 0 {
		t.Errorf("a change where there is none, or not four arrays: %v", before)
	}
	for want, got := range map[string]Changes{
		"profile_changed : allowed_origins +https://a.invalid +https://b.invalid ; origin_policy +open -strict": before.Since(nil),
		"profile_changed : allowed_origins -https://b.invalid ; permissions +mode=plan ; secrets_dir +/s":       after.Since(before),
	} {
		if got.Notice() != want {
			t.Errorf("got %q; want %q", got.Notice(), want)
		}
	}
}

// BenchmarkLoadAndDecide is what each call pays: the file, its trace, and a decision on the last of 200 entries.
func BenchmarkLoadAndDecide(b *testing.B) {
	install(b, manyOrigins(MaxAllowedOrigins))
	var loader Loader
	for b.Loop() {
		profile, err := loader.Load()
		must(b, err)
		trace := profile.Trace()
		site, _ := origin.Of("https://www.site199.example.invalid/page")
		if len(trace.Since(trace)) > 0 || policy.Admit(profile.Sites(), nil, site, netip.AddrPort{}).Standing != policy.Admitted ||
			policy.Decide(policy.Action{Tool: "click", Mode: policy.Auto, Rules: profile.Permissions.Rules}).Verdict != policy.Run {
			b.Fatal("wrong decision")
		}
	}
}

func init() {
	for _, name := range []string{"fill", "drag", "click"} {
		policy.DeclareTool(name)
	}
}
