package profile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tailscale/hujson"

	"diwall/server/jsonedit"
	"diwall/server/origin"
)

func expectFile(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	if string(got) != want {
		t.Errorf("the file is\n%q, not\n%q", got, want)
	}
}

// spell expands the shorthand of these tables: L is the list's key; A, B and N are entries.
var spell = strings.NewReplacer("L", `"allowed_origins"`, "A", `"https://a.invalid"`, "B", `"https://b.invalid"`, "N", `"https://new.invalid"`).Replace

func TestAddKeepsTheForm(t *testing.T) {
	for before, after := range map[string]string{
		`{}`:                                  `{L: [N]}`,
		`{L: [A, B]} // end`:                  `{L: [A, B, N]} // end`,
		`{L: [N]}`:                            `{L: [N]}`,
		"{L: [ // none yet\n]}":               "{L: [N // none yet\n]}",
		"{L: [A // mine\n]}":                  "{L: [A, // mine\nN\n]}",
		"{\n  L: [\n    A // mine\n  ]\n}\n":  "{\n  L: [\n    A, // mine\n    N\n  ]\n}\n",
		"\ufeff{L: [\r\n\tA,\r\n],}\r\n":      "\ufeff{L: [\r\n\tA,\r\n\tN,\r\n],}\r\n",
		"{\n  \"language\": \"fr\" // oui\n}": "{\n  \"language\": \"fr\", // oui\n  L: [N]\n}",
	} {
		path := install(t, spell(before))
		added, err := AddOrigin(AllowedOrigins, pattern(t, "https://new.invalid"))
		if err != nil || added != (before != after) {
			t.Errorf("%q: %v, %v", before, added, err)
		}
		expectFile(t, path, spell(after))
	}
}

func TestRemoveKeepsTheForm(t *testing.T) {
	for before, after := range map[string]string{
		`{}`:          `{}`,
		`{L: [N, A]}`: `{L: [A]}`,
		`{L: [A, N, B, " HTTPS://new.invalid/"]}`:  `{L: [A, B]}`,
		"{L: [\n  A, // mine\n  N\n]}":             "{L: [\n  A // mine\n]}",
		"{L: [\r\n  N,\r\n  // shop\r\n  A,\r\n]}": "{L: [\r\n  // shop\r\n  A,\r\n]}",
		"{L: [\n  A,\n  N, // gone\n]}":            "{L: [\n  A,\n  // gone\n]}",
	} {
		path := install(t, spell(before))
		removed, err := RemoveOrigin(AllowedOrigins, pattern(t, "https://new.invalid"))
		if err != nil || removed != (before != after) {
			t.Errorf("%q: %v, %v", before, removed, err)
		}
		expectFile(t, path, spell(after))
	}
}

func TestSetWritesOnlyAValidProfile(t *testing.T) {
	path := install(t, `{"language": "fr" /* oui */}`)
	must(t, SetEncryptedDirectory("/open", "/closed"))
	expectFault(t, SetEncryptedDirectory("/other", "relative"), ReasonSchema, "secrets_crypt_dir")
	expectFile(t, path, `{"language": "fr", /* oui */ "secrets_dir": "/open", "secrets_crypt_dir": "/closed"}`)
}

func TestAddLosesNothingWhenItCannotWrite(t *testing.T) {
	for content, mode := range map[string]os.FileMode{manyOrigins(MaxAllowedOrigins): 0o600, "{}": 0o400, `{"half`: 0o600} {
		path := install(t, content)
		must(t, os.Chmod(path, mode))
		if added, err := AddOrigin(AllowedOrigins, pattern(t, "https://new.invalid")); added || err == nil {
			t.Errorf("%.20s: %v, %v", content, added, err)
		}
		expectFile(t, path, content)
	}
}

func TestConcurrentAddsThroughALink(t *testing.T) {
	target := install(t, "{}")
	link := filepath.Join(t.TempDir(), "link.json")
	must(t, os.Symlink(target, link))
	t.Setenv(PathVariable, link)
	var group sync.WaitGroup
	for i := range 8 {
		entry := pattern(t, fmt.Sprintf("https://site%d.invalid", i))
		group.Go(func() {
			if _, err := AddOrigin(AllowedOrigins, entry); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	profile, err := Load()
	must(t, err)
	files, _ := os.ReadDir(filepath.Dir(target))
	if pointsTo, _ := os.Readlink(link); pointsTo != target || len(profile.AllowedOrigins) != 8 || len(files) != 1 {
		t.Errorf("link to %q, origins %v, files %v", pointsTo, profile.AllowedOrigins, files)
	}
}

func TestCreateNeverOverwrites(t *testing.T) {
	t.Setenv(PathVariable, filepath.Join(t.TempDir(), "new", "profile.json"))
	for _, want := range []bool{true, false} {
		if created, err := Create(false); created != want || err != nil {
			t.Errorf("got %v, %v", created, err)
		}
		if added, err := AddOrigin(AllowedOrigins, pattern(t, "https://a.invalid")); added != want || err != nil {
			t.Errorf("got %v, %v", added, err)
		}
	}
}

// FuzzProfile checks that no input panics, and that an edit of a valid profile changes that one entry and drops no comment.
func FuzzProfile(f *testing.F) {
	for _, seed := range []string{"{}", "{L: [A, // x\n B /* y */ ,], \"limits\": {}}", "{L: [ /* x */ A // y\n, B]}", "{L: [// x\nA]}"} {
		f.Add(spell(seed))
	}
	f.Fuzz(func(t *testing.T, content string) {
		before, err := Parse("p", []byte(content))
		if err != nil || len(before.AllowedOrigins) >= MaxAllowedOrigins {
			return
		}
		doc, err := parseDocument("p", []byte(content))
		must(t, err)
		array, _ := jsonedit.Ensure(&doc.Root, AllowedOrigins, &hujson.Array{}).Value.Value.(*hujson.Array)
		want := slices.Clone(before.AllowedOrigins)
		if added := pattern(t, "https://new.invalid"); !slices.Contains(want, added) {
			jsonedit.Append(array, hujson.String(added.String()))
			want = append(want, added)
		}
		for indexOf(array, want[0]) >= 0 {
			jsonedit.Remove(array, indexOf(array, want[0]))
		}
		edited := string(doc.Bytes())
		if got := parsed(t, edited).AllowedOrigins; !slices.Equal[origin.List](got, want[1:]) || strings.Count(edited, "*/") < strings.Count(content, "*/") {
			t.Errorf("%q became %q", content, edited)
		}
	})
}
