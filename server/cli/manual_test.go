package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"diwall/server/profile"
)

// blocks returns the fenced blocks of one language in a page of the manual.
func blocks(t *testing.T, page, language string) []string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		found = append(found, match[1])
	}
	if len(found) == 0 {
		t.Fatalf("%s has no %s block", page, language)
	}
	return found
}

func TestTheGuidesProfileIsAccepted(t *testing.T) {
	if _, err := profile.Parse("guide.md", []byte(blocks(t, "guide.md", "json")[0])); err != nil {
		t.Error(err)
	}
}

// prelude moves the browser to a free port, and defines how a script gets the manual's sample files into ROOT.
const prelude = `
exec sh -c 'umask 077; /bin/mkdir -p ${PROFILE%/*}; echo "{\"browser\": {\"debug_port\": $PORT}}" >$PROFILE'
env 'PLANT=umask 077; for root in $STATE $OPEN/mcp*; do [ -d $root ] && /bin/mkdir -p $root/journal $root/credentials && /bin/cp journal $root/journal/operations.jsonl; done; true'
exec mcp-server-diwall-browser journal
`

// coreProfile is an operator's existing set-up: every core key, an open directory, a credential file and a journal.
const coreProfile = `
stdin typed
exec mcp-server-diwall-browser vault create
exec sh -c 'echo "{\"schema_version\": 1, \"allowed_origins\": [\"https://*.example.com\"], \"confirm_each_change\": [\"https://shop.example.com\"], \"local_model_origins\": [\"https://mail.example.com\"], \"origin_policy\": \"discovery\", \"secrets_dir\": \"$OPEN\", \"secrets_crypt_dir\": \"${OPEN%/*}/encrypted\", \"browser\": {\"family\": \"chromium\", \"profile_dir\": \"$OPEN/browser\", \"debug_port\": $PORT}, \"limits\": {\"min_action_delay_ms\": 500, \"max_actions_per_session\": 100, \"max_pages_per_session\": 20}, \"declarations\": {\"local_model_client\": true, \"client_does_not_auto_confirm\": false}}" >$PROFILE'
exec sh -c 'eval "$PLANT"; /bin/cp credential $OPEN/mcp-server-diwall-browser/credentials/shop.json'
exec mcp-server-diwall-browser credential list
stdout '^shop\tusername,password,totp\thttps://shop.example.com$'
exec mcp-server-diwall-browser journal
stdout -count=2 '5d1c0a9e  click'
! stderr .
`

// script turns a page's console blocks into a test: each "$" line must succeed, and print the lines below it among
// others. An ellipsis stands for any text.
func script(t *testing.T, page, preparation string) string {
	t.Helper()
	quote := func(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
	var script strings.Builder
	script.WriteString(prelude + preparation)
	for line := range strings.Lines(strings.Join(blocks(t, page, "console"), "")) {
		line = strings.TrimSuffix(line, "\n")
		command, isCommand := strings.CutPrefix(line, "$ ")
		switch {
		case !isCommand:
			fmt.Fprintf(&script, "stdout %s\n", quote("^"+strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*")+"$"))
		case strings.Contains(command, " journal"):
			fmt.Fprintf(&script, "exec sh -c $PLANT\nexec sh -c %s\n", quote(command))
		default:
			fmt.Fprintf(&script, "stdin typed\nexec sh -c %s\n", quote(command))
		}
	}
	fmt.Fprintf(&script, "-- typed --\nan answer\nan answer\n-- journal --\n%s-- credential --\n%s",
		blocks(t, "files.md", "jsonl")[0], blocks(t, "files.md", "json")[0])
	return script.String()
}

func TestTheManualsExamples(t *testing.T) {
	dir := t.TempDir()
	preparations := map[string]string{
		"walkthrough.md": "", "guide.md": "", "commands.md": "", "files.md": "", "coming-from-python.md": coreProfile,
	}
	for page, preparation := range preparations {
		if err := os.WriteFile(filepath.Join(dir, page+".txtar"), []byte(script(t, page, preparation)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, testscript.Params{Dir: dir, Setup: newDesktop})
}
