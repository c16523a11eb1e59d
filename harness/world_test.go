package harness_test

import (
	"encoding/base64"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"diwall/fakesites"
	"diwall/harness"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// scriptedServer greets, says something on stderr, and answers one call with a text block.
func scriptedServer(t *testing.T, stderr, text string) []string {
	t.Helper()
	reply, err := json.Marshal(harness.Object{"jsonrpc": "2.0", "id": 2, "result": harness.Object{
		"content": []any{harness.Object{"type": "text", "text": text}}, "isError": strings.Contains(text, `"error"`),
	}})
	must(t, err)
	const script = `read -r l; echo '{"jsonrpc":"2.0","id":1,"result":{}}'; read -r l; read -r l
		echo "$1" >&2; printf '%s\n' "$2"; read -r l`
	return []string{"sh", "-c", script, "sh", stderr, string(reply)}
}

func TestClosingChecks(t *testing.T) {
	station, err := harness.NewStation()
	must(t, err)
	t.Cleanup(func() { must(t, station.Close()) })
	const server = `"server":{"tool":"close_tab","operation_id":"1","notices":[]`
	const clean = `{"ok":true,` + server + `}}`
	showing := func(text string) string { return `{"ok":true,` + server + `},"page_content":{"title":"` + text + `"}}` }

	for name, test := range map[string]struct {
		stderr, text string
		act          func(*testing.T, *harness.World)
		fault        string
	}{
		"nothing amiss":      {text: clean},
		"a page's canary":    {text: showing(fakesites.PageCanary + "x.invalid"), fault: "text from x.invalid"},
		"an encoded secret":  {text: showing(base64.StdEncoding.EncodeToString([]byte(fakesites.ShopPassword))), fault: "secret"},
		"a secret on stderr": {text: clean, stderr: fakesites.ShopPassword, fault: "stderr holds the secret"},
		"a bad envelope":     {text: `{"ok":true,"server":{"tool":"close_tab"}}`, fault: "operation_id"},
		"an unlisted refusal": {
			text: `{"ok":false,` + server + `,"error":{"code":"limit_reached","message":"No."}}}`, fault: "refused with limit_reached",
		},
		"a bad journal line": {text: clean, fault: "bad journal line", act: func(t *testing.T, w *harness.World) {
			t.Helper()
			must(t, harness.WritePrivate(w.JournalPath(), "{}\n"))
		}},
		"an unlisted change": {text: clean, fault: "POST https://shop.example.invalid/x", act: func(t *testing.T, w *harness.World) {
			t.Helper()
			tab, err := w.OpenOperatorTab("https://shop.example.invalid/")
			must(t, err)
			_, err = tab.Evaluate(`fetch("/x", {method: "POST"}).then(() => 1)`)
			must(t, err)
		}},
		"an unplanned window": {text: clean, fault: "plans no answer", act: func(t *testing.T, w *harness.World) {
			t.Helper()
			if exec.Command(filepath.Join(w.Dir, "bin", "zenity"), "--question").Run() == nil {
				t.Error("the window was approved")
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			world, err := station.NewWorld(scriptedServer(t, test.stderr, test.text))
			must(t, err)
			client, err := world.StartServer()
			must(t, err)
			_, err = client.CallTool("close_tab", harness.Object{}).Result()
			must(t, err)
			if test.act != nil {
				test.act(t, world)
			}
			err = world.Close()
			if (err == nil) != (test.fault == "") || err != nil && !strings.Contains(err.Error(), test.fault) {
				t.Errorf("the closing checks found %v; want %q", err, test.fault)
			}
		})
	}
}
