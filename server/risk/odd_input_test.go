package risk

import (
	"runtime/debug"
	"strings"
	"testing"
)

func TestNoShellTextStopsItsReader(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(32 << 20))
	for name, text := range map[string]string{
		"a byte that is no letter": "rm a\nb&c\xa3d",
		"open brackets":            strings.Repeat("( ", 50_000) + "\nrm a",
		"open substitutions":       strings.Repeat("$(", 50_000) + "\nrm a",
		"open conditions":          strings.Repeat("if ", 50_000) + "\nrm a",
		"nested substitutions":     strings.Repeat("$(", 2000) + "rm a" + strings.Repeat(")", 2000),
		"a long here-document":     "cat >f <<EOF\n" + strings.Repeat("some (odd) text\n", 1000) + "EOF\nrm a",
		"a long script":            strings.Repeat("echo 'one more line'\n", 5000) + "rm a",
	} {
		if got := verdictText(JudgeText(Shell, text)); got != "deletion" {
			t.Errorf("%s: %q, want the deletion in it", name, got)
		}
	}
}

func TestWhatAParserFailsOnDoesNotPass(t *testing.T) {
	for method, want := range map[string]string{"GET": "unknown", "POST": "unknown", "DELETE": "deletion"} {
		got := orAsUnread(method, "https://a.example.invalid/files/7?x=1", func() Effect { panic("a parser's fault") })
		if verdictText(got) != want {
			t.Errorf("%s: %+v, want %q", method, got, want)
		}
	}
}
