package clients

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var entry = Entry{Command: "/opt/my tools/server", Env: map[string]string{"LANG": "fr"}}

// register runs Register twice on a file with that content, and returns what the file then holds.
func register(t *testing.T, name, content string) (string, error) {
	t.Helper()
	t.Setenv("PATH", t.TempDir())
	client, err := Named(name)
	if err != nil {
		t.Fatal(err)
	}
	client.file = filepath.Join(t.TempDir(), "configuration")
	if err := os.WriteFile(client.file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err = client.Register(t.Context(), entry); err == nil {
		if done, err := client.Register(t.Context(), entry); err != nil || !strings.HasPrefix(done, "already") {
			t.Errorf("the second run: %s, %v", done, err)
		}
	}
	after, _ := os.ReadFile(client.file)
	return string(after), err
}

const ownJSON = `
    "diwall-browser": {
      "command": "/opt/my tools/server",
      "env": {
        "LANG": "fr"
      }
    }`

const ownTOML = `[mcp_servers.diwall-browser]
command = '/opt/my tools/server'
env.LANG = 'fr'
`

func TestOnlyTheServersEntryChanges(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for _, row := range []struct{ client, before, after string }{
		{"cursor", "", "{\n  \"mcpServers\": {" + ownJSON + "\n  }\n}\n"},
		{"cursor", "{\n  \"big\": 1e400\n}\n", "{\n  \"big\": 1e400,\n  \"mcpServers\": {" + ownJSON + "\n  }\n}\n"},
		{
			"Claude Desktop",
			crlf("\ufeff// mine\n{\"mcpServers\": {\n    \"other\": {}, // kept\n}}\n"),
			crlf("\ufeff// mine\n{\"mcpServers\": {\n    \"other\": {}, // kept" + ownJSON + ",\n}}\n"),
		},
		{"codex", "", ownTOML},
		{"codex", crlf("\ufeffmodel = 'x' # mine"), "\ufeffmodel = 'x' # mine\n\n" + ownTOML},
		{
			"codex",
			crlf("[mcp_servers.\"diwall-browser\"]\ncommand = '/old/server' # mine\n# other's\n[mcp_servers.other]\nenv = {}\n"),
			crlf("[mcp_servers.\"diwall-browser\"]\nenv.LANG = 'fr'\ncommand = '/opt/my tools/server' # mine\n# other's\n[mcp_servers.other]\nenv = {}\n"),
		},
		{
			"codex",
			"[mcp_servers.web]\ncommand = 'server'\n[mcp_servers.web.env]\n# LANG = 'es'\nLANG = 'de' # desk\n",
			"[mcp_servers.web]\ncommand = '/opt/my tools/server'\n[mcp_servers.web.env]\n# LANG = 'es'\nLANG = 'fr' # desk\n",
		},
		{"codex", "[mcp_servers]\nweb = {command = 'server', env = {}}\n", "[mcp_servers]\nweb = {command = '/opt/my tools/server', env = {LANG = 'fr'}}\n"},
		{"codex", "note = '''\n[mcp_servers.diwall-browser]\n'''\n", "note = '''\n[mcp_servers.diwall-browser]\n'''\n\n" + ownTOML},
		{"cursor", "// none yet", "// none yet\n{\n  \"mcpServers\": {" + ownJSON + "\n  }\n}\n"},
		{"gemini", `{"mcpServers": null}`, `{"mcpServers": {"diwall-browser":{"command":"/opt/my tools/server","env":{"LANG":"fr"}}}}`},
		{
			"cursor",
			`{"mcpServers": {"web": {"command": "env", /* R&D */ "args": ["A=<b>", "server"], "env": {"LANG": "de"}}}}`,
			`{"mcpServers": {"web": {"command": "env", /* R&D */ "args": ["A=<b>", "server"], "env": {"LANG": "fr"}}}}`,
		},
	} {
		after, err := register(t, row.client, row.before)
		if diff := cmp.Diff(row.after, after); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", row.before, err, diff)
		}
	}
}

func TestTheOperatorsArgumentsAndVariablesStay(t *testing.T) {
	for client, before := range map[string]string{
		"claude": `{"mcpServers": {"diwall-browser": {"command": "/old/server", "args": ["--permission-mode", "plan"], "env": {"KEY": "mine"}}}}`,
		"codex":  "[mcp_servers.diwall-browser]\ncommand = '/old/server'\ntool_timeout_sec = 120\nargs = [\n'--permission-mode',\n'plan']\nenv = {KEY = 'mine'}\n",
	} {
		after, err := register(t, client, before)
		if err != nil || !strings.Contains(after, "plan") || !strings.Contains(after, "mine") || strings.Contains(after, "old") {
			t.Errorf("%s: %v\n%s", client, err, after)
		}
	}
}

func TestAFileThatCannotBeEditedIsLeftAlone(t *testing.T) {
	for _, row := range [][2]string{
		{"cursor", `{"mcpServers": {`}, {"cursor", `[]`}, {"vscode", `{"servers": []}`},
		{"codex", "model = "},
		{"codex", "mcp_servers = {other = {command = 'x'}}\n"},
	} {
		if after, err := register(t, row[0], row[1]); err == nil || after != row[1] {
			t.Errorf("%q became %q, %v", row[1], after, err)
		}
	}
}

func FuzzJSONEdit(f *testing.F) {
	f.Add([]byte("// c\n{\"servers\": {/* d */ \"a\": 1,},}"))
	f.Fuzz(func(t *testing.T, content []byte) {
		parsed, err := jsonUnder("servers")(content)
		if err != nil {
			return
		}
		name, earlier := entry.among(parsed.entries())
		edited, _ := parsed.with(name, entry.over(earlier))
		if again, err := jsonUnder("servers")(edited); err != nil || !cmp.Equal(again.entries()[name], entry.over(earlier)) {
			t.Errorf("%q became %q: %v", content, edited, err)
		}
	})
}

func FuzzTOMLEdit(f *testing.F) {
	f.Add("a = 1\n[mcp_servers.web] # c\ncommand = 'server'\nenv = {A = 'b'}\n")
	f.Fuzz(func(t *testing.T, content string) {
		parsed, err := parseTOML([]byte(content))
		if err != nil {
			return
		}
		name, earlier := entry.among(parsed.entries())
		if edited, err := parsed.with(name, entry.over(earlier)); err == nil && !strings.Contains(string(edited), "fr") {
			t.Errorf("%q became %q", content, edited)
		}
	})
}
