package credential

import (
	"context"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"diwall/server/fault"
	"diwall/server/origin"
	"diwall/server/vault"
	"diwall/server/vault/vaulttest"
)

const (
	clean = `{"allowed_origins": ["https://shop.example.invalid"], "username": "user", "password": " pass word"}`
	// The key of RFC 6238's SHA-1 vectors.
	seed = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
)

func store(t *testing.T, files map[string]string) *vault.Root {
	t.Helper()
	root := vaulttest.Create(t, vaulttest.Encrypted(t))
	for name, content := range files {
		if err := root.Replace(fileOf(name), []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func outcome(root *vault.Root, address string, key Key, name string) string {
	document, _ := origin.Of(address)
	chosen, err := Lookup(root, document, key, name)
	text := ""
	if err == nil {
		text, _, err = chosen.Fetch(context.Background(), key, nil)
	}
	if err != nil {
		return string(fault.From(err).Code)
	}
	return text
}

func TestLookup(t *testing.T) {
	root := store(t, map[string]string{
		"shop": clean, "broken": `{"password": hunter2}`, "shared": clean,
		"wild":  `{"allowed_origins": ["https://*.wild.example.invalid"], "password": "p"}`,
		"one":   `{"allowed_origins": ["https://two.example.invalid"], "username": "first", "password": "only"}`,
		"other": `{"allowed_origins": ["https://two.example.invalid"], "username": "second"}`,
	})
	if err := os.Chmod(root.Path(fileOf("shared")), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, row := range [][4]string{
		{"https://shop.example.invalid:443/in", "password", "", " pass word"},
		{"https://shop.example.invalid", "username", "shop", "user"},
		{"https://shop.example.invalid", "totp", "", "credential_invalid"},
		{"https://shop.example.invalid", "password", "one", "credential_not_bound"},
		{"https://shop.example.invalid", "password", "absent", "credential_not_bound"},
		{"https://shop.example.invalid", "password", "broken", "credential_invalid"},
		{"https://shop.example.invalid", "password", "../shop", "credential_invalid"},
		{"https://shop.example.invalid", "password", "shared", "volume_path_refused"},
		{"http://shop.example.invalid", "password", "", "credential_not_bound"},
		{"https://shop.example.invalid:8443", "password", "", "credential_not_bound"},
		{"https://a.shop.example.invalid", "password", "shop", "credential_not_bound"},
		{"https://a.wild.example.invalid", "password", "", "credential_not_bound"},
		{"about:blank", "password", "", "credential_not_bound"},
		{"https://two.example.invalid", "username", "", "credential_ambiguous"},
		{"https://two.example.invalid", "username", "other", "second"},
		{"https://two.example.invalid", "password", "", "only"},
	} {
		if got := outcome(root, row[0], Key(row[1]), row[2]); got != row[3] {
			t.Errorf("%q: got %q", row, got)
		}
	}
}

func TestNoCredentialOutsideAnEncryptedDirectory(t *testing.T) {
	root := vaulttest.Plain(t)
	if err := root.Replace(fileOf("shop"), []byte(clean)); err != nil {
		t.Fatal(err)
	}
	if got := outcome(root, "https://shop.example.invalid", Password, ""); got != "credential_not_bound" {
		t.Errorf("got %q", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, content := range []string{
		"\ufeff" + clean + "\r\n", "// shop\n" + clean + " // end", strings.Replace(clean, "}", `, "note": 1, "totp": null,}`, 1),
		strings.Replace(clean, "https://shop.example.invalid", " https://Shop.Example.invalid/ ", 1),
	} {
		got, err := parse([]byte(content), true)
		if err != nil || got.Values[Password].Text != " pass word" || got.Origins[0].String() != "https://shop.example.invalid" {
			t.Errorf("%q: %v, %v", content, got, err)
		}
	}
}

func TestProblemsNameTheCauseAndNoSecret(t *testing.T) {
	for content, want := range map[string]string{
		"{\n\"password\": hunter2}":                           "line 2, column 13",
		`["hunter2"]`:                                         "not a JSON object",
		`{"password": "hunter2"}`:                             "names no origin",
		`{"Password": "hunter2"}`:                             `must be written "password"`,
		`{"password": "hunter2", "password": "x"}`:            "password twice",
		`{"password": {"command": "echo hunter2"}}`:           `["pass", "show"`,
		`{"password": {"command": []}}`:                       `["pass", "show"`,
		`{"password": 1234}`:                                  "double quotes",
		"{\"password\": \"hunter2\xe9\"}":                     "UTF-8",
		`{"allowed_origins": ["https://u:hunter2@a.b"]}`:      "allowed_origins[0]",
		strings.Replace(clean, "}", `,"totp":"hunter2!"}`, 1): "base32",
	} {
		if _, err := parse([]byte(content), true); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func TestOneTimeCodes(t *testing.T) {
	for text, want := range map[string]string{
		seed: "287082", "gezd gnbv gy3t qojq gezd gnbv gy3t qojq\n": "287082",
		"otpauth://totp/Shop:user?secret=" + seed + "&digits=8": "94287082",
		"otpauth://hotp/Shop:user?secret=" + seed:               "", "otpauth://totp/Shop": "",
	} {
		got := ""
		if generator, err := parseGenerator(text); err == nil {
			got, _ = generator.code(time.Unix(59, 0))
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestWatcherKeepsEverySecretThatItSaw(t *testing.T) {
	root := store(t, map[string]string{"shop": clean, "broken": `{"password": "unbound"}`})
	var watcher Watcher
	if _, grew := watcher.Secrets(root); !grew {
		t.Error("nothing was found")
	}
	if _, grew := watcher.Secrets(root); grew {
		t.Error("nothing changed, yet it grew")
	}
	shop, _ := origin.Of("https://shop.example.invalid")
	address := "otpauth://totp/a?secret=" + seed
	if err := Save(root, Credential{Name: "shop", Origins: []origin.Origin{shop}, Values: map[Key]Value{TOTP: {Text: address}}}); err != nil {
		t.Fatal(err)
	}
	watcher.Secrets(root)
	if got, _ := watcher.Secrets(nil); !slices.Equal(got, []string{"unbound", " pass word", address, seed, strings.ToLower(seed)}) {
		t.Errorf("got %q", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(strings.Replace(clean, "}", `,"totp":"otpauth://totp/a?secret=AAAA&period=1&digits=8"}`, 1)))
	f.Fuzz(func(t *testing.T, content []byte) {
		credential, err := parse(content, true)
		if err != nil {
			return
		}
		saved, _ := credential.marshal()
		if again, err := parse(saved, true); err != nil || !reflect.DeepEqual(again.Values, credential.Values) || !slices.Equal(again.Origins, credential.Origins) {
			t.Errorf("%q reads differently once saved: %v", content, err)
		}
	})
}
