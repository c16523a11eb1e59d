package outline

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"diwall/server/document"
	"diwall/server/fault"
	"diwall/server/redact"
)

// readAll follows a file's pages to its end, as a model does.
func readAll(t *testing.T, name, content, contains string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	var all strings.Builder
	for from := 0; ; {
		text, next, err := readPage(t, path, contains, from)
		if all.WriteString(text); next == 0 {
			return all.String(), err
		}
		from = next
	}
}

func readPage(t *testing.T, path, contains string, from int) (string, int, error) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	opened, err := document.Open(t.Context(), file)
	if err != nil {
		return "", 0, err
	}
	defer opened.Close()
	// A new redactor for each page shows that no page depends on what an earlier one taught.
	return DocumentSource{opened, contains, redact.New().Part}.Page(t.Context(), from, 10_000)
}

func TestATableIsMaskedOnEveryPageHoweverItWasSaved(t *testing.T) {
	var rows strings.Builder
	for n := range 750 { // Three pages.
		fmt.Fprintf(&rows, "%d,\"Café\nMüller, \"\"Lyon\"\"\",quietlark\n", n)
	}
	table := "id,shop,contraseña\n" + rows.String()
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(table)
	windows, _ := charmap.Windows1252.NewEncoder().String(table)
	for saved, content := range map[string]string{
		"plain": table, "with a byte order mark": "\ufeff" + table, "UTF-16": utf16, "Windows-1252": windows,
		"CRLF": strings.ReplaceAll(table, "\n", "\r\n"), "CR": strings.ReplaceAll(table, "\n", "\r"),
	} {
		got, err := readAll(t, "shops.csv", content, "")
		if err != nil || got != strings.ReplaceAll(table, "quietlark", redact.Mask) {
			t.Errorf("%s: %v; %d passwords show in %d bytes", saved, err, strings.Count(got, "quietlark"), len(got))
		}
	}
}

func TestASearchSeesOnlyWhatMaskingLeft(t *testing.T) {
	log := strings.Repeat("INFO nothing\n", 2000) + "WARN password=quietlark for erin\n" + strings.Repeat("word ", 9000) + "needle in hay"
	for contains, want := range map[string]string{"ERIN": "WARN password=[masked] for erin\n", "quietlark": ""} {
		if got, err := readAll(t, "app.log", log, contains); got != want || err != nil {
			t.Errorf("%q gave %q, %v", contains, got, err)
		}
	}
	if got, _ := readAll(t, "app.log", log, "needle in"); !strings.Contains(got, "word needle in hay") || len(got) > pieceBytes+1 {
		t.Errorf("in a long line it gave %q", got)
	}
}

func TestWhatIsNoTextIsRefused(t *testing.T) {
	for name, content := range map[string]string{"book.xlsx": "PK\x03\x04\x14\x00\x00", "broken.pdf": "%PDF-1.7\nno more"} {
		if _, err := readAll(t, name, content, ""); !fault.Is(err, fault.UnsupportedElement) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestWritingBackACutValue(t *testing.T) {
	var lines strings.Builder
	for n := range 400 {
		fmt.Fprintf(&lines, "This is line %d of the report.\n", n)
	}
	value := lines.String()
	for name, c := range map[string]struct {
		text  string
		drops bool
	}{
		"the shown start, edited":  {strings.Replace(value[:longestValue], "line 3", "row 3", 1), true},
		"the whole, edited":        {strings.Replace(value, "line 3", "row 3", 1), false},
		"the whole with a new end": {value[:len(value)-50] + "The end.", false},
		"another text":             {"A new report.", false},
	} {
		if got := DropsUnseenRest(c.text, value); got != c.drops {
			t.Errorf("%s: %v", name, got)
		}
	}
}
