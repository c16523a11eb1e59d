//go:build clients

// Package clients follows the README with real MCP clients. A scripted model on loopback stands in for each provider.
package clients

import (
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diwall/fakesites"
	"diwall/harness"
)

const (
	shop     = "https://shop.example.invalid"
	checkout = shop + "/basket"
	prompt   = "Pay for my basket."
)

// A client gives the command that runs one prompt against the model at an address, without asking about tools itself.
type client func(user *account, model string) []string

func claudeCode(user *account, model string) []string {
	user.write(".claude/settings.json",
		`{"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "mcp-server-diwall-browser intent"}]}]}}`)
	return []string{
		"ANTHROPIC_BASE_URL=" + model, "ANTHROPIC_API_KEY=none", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"claude", "--print", prompt, "--allowedTools", "mcp__diwall-browser",
	}
}

func codex(_ *account, model string) []string {
	return []string{
		"codex", "exec", "--skip-git-repo-check", "--model", "scripted", "-c", "model_provider=scripted",
		"-c", fmt.Sprintf(`model_providers.scripted={name="scripted", base_url="%s/v1", wire_api="responses"}`, model),
		"-c", `mcp_servers.diwall-browser.default_tools_approval_mode="approve"`,
		"-c", "mcp_servers.diwall-browser.required=true", prompt,
	}
}

func geminiCLI(user *account, model string) []string {
	user.write(".gemini/trustedFolders.json", encode(object{user.home: "TRUST_FOLDER"}))
	return []string{
		"GOOGLE_GEMINI_BASE_URL=" + model, "GEMINI_API_KEY=none",
		"gemini", "--model", "gemini-2.5-flash", "--approval-mode", "yolo", "--prompt", prompt,
	}
}

// freezeDesktop adds to Codex's entry what earlier releases wrote there.
func freezeDesktop(user *account) {
	const file, table = ".codex/config.toml", "[mcp_servers.diwall-browser.env]\n"
	entry, err := os.ReadFile(filepath.Join(user.home, file))
	must(user.t, err)
	before, after, found := strings.Cut(string(entry), table)
	if !found {
		user.t.Fatalf("Codex wrote %s", entry)
	}
	user.write(file, fmt.Sprintf("%s%sDISPLAY = %q\nXAUTHORITY = %q\n%s", before, table, user.display.Name, user.display.Authority, after))
}

func TestAPaymentsWindowOpensAfterANewLogin(t *testing.T) {
	for _, row := range []struct {
		title, name string
		start       client
		afterSetup  func(*account)
	}{
		{"Claude Code", "claude", claudeCode, nil},
		{"Codex", "codex", codex, nil},
		{"Gemini CLI", "gemini", geminiCLI, nil},
		{"an earlier release's entry", "codex", codex, freezeDesktop},
	} {
		t.Run(row.title, func(t *testing.T) {
			sites, err := fakesites.Start()
			must(t, err)
			defer sites.Close()
			sites.Put(checkout, `<!doctype html><form method=post action=/orders><p>Total: €42.90<p><button>Pay now</button></form>`)
			model := &scriptedModel{}
			provider := httptest.NewServer(model)
			defer provider.Close()

			user := newAccount(t, sites)
			user.write(".gemini/settings.json", `{"security": {"auth": {"selectedType": "gemini-api-key"}}}`)
			user.logIn()
			t.Log(user.do(harness.Product, "setup", shop, "--client", row.name))
			if again := user.do(harness.Product, "setup", "--client", row.name); !strings.Contains(again, "already registered") {
				t.Errorf("the entry is not as setup meant it: %s", again)
			}
			user.do(harness.Product, "browser")
			if row.afterSetup != nil {
				row.afterSetup(user)
			}
			user.logOut()

			user.logIn()
			user.allowNextQuestion()
			said := user.do(row.start(user, provider.URL)...)
			journal := user.do(harness.Product, "journal")
			t.Log(journal)
			if changes := sites.Changes(); len(changes) != 1 || !strings.Contains(journal, "granted") {
				t.Errorf("the site received %v\n%s\n%s", changes, said, model.conversation())
			}
			// This version names no source for a prompt on its command line, so the prompt counts as typed.
			if row.name == "claude" && !strings.Contains(journal, "intent_stated") {
				t.Error("the prompt hook stated no intent")
			}
			if !strings.Contains(model.conversation(), `"confirmation":"granted"`) {
				t.Error("the model did not get the click's result")
			}
		})
	}
}
