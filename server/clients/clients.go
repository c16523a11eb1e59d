// Package clients registers the server with MCP clients.
package clients

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"
)

// EntryName is the server's name in a client's configuration.
const EntryName = "diwall-browser"

// configuration is a client's file, parsed.
type configuration interface {
	// entries returns the servers by name.
	entries() map[string]any
	// with returns the file with that entry, changed only where it differs.
	with(name string, entry map[string]any) ([]byte, error)
}

// Client is one MCP client.
type Client struct {
	Name  string
	Title string
	file  string
	parse func(content []byte) (configuration, error)
	// typed is set for the clients whose entries name their transport.
	typed bool
	// add returns the client's own command that registers a server; it is nil if there is none.
	add func(Entry) []string
}

// All returns the known clients.
func All() []Client {
	home, _ := os.UserHomeDir()
	config, _ := os.UserConfigDir()
	dirOr := func(variable, fallback string) string {
		if dir := os.Getenv(variable); dir != "" {
			return dir
		}
		return fallback
	}
	usual, geminiHome := jsonUnder("mcpServers"), dirOr("GEMINI_CLI_HOME", home)
	return []Client{
		{"claude", "Claude Code", filepath.Join(dirOr("CLAUDE_CONFIG_DIR", home), ".claude.json"), usual, true, func(e Entry) []string {
			return slices.Concat([]string{"claude", "mcp", "add", "--scope", "user", EntryName}, e.envFlags(), []string{"--", e.Command})
		}},
		{"claude-desktop", "Claude Desktop", filepath.Join(config, "Claude", "claude_desktop_config.json"), usual, false, nil},
		{"codex", "Codex", filepath.Join(dirOr("CODEX_HOME", filepath.Join(home, ".codex")), "config.toml"), parseTOML, false, func(e Entry) []string {
			return slices.Concat([]string{"codex", "mcp", "add", EntryName}, e.envFlags(), []string{"--", e.Command})
		}},
		{"cursor", "Cursor", filepath.Join(home, ".cursor", "mcp.json"), usual, false, nil},
		{"vscode", "VS Code", filepath.Join(config, "Code", "User", "mcp.json"), jsonUnder("servers"), true, func(e Entry) []string {
			text, _ := json.Marshal(e.over(map[string]any{"name": EntryName, "type": "stdio"}))
			return []string{"code", "--add-mcp", string(text)}
		}},
		// Gemini CLI's own command cuts a variable's value at its first "=".
		{"gemini", "Gemini CLI", filepath.Join(geminiHome, ".gemini", "settings.json"), usual, false, nil},
	}
}

// Names returns the values of --client.
func Names() []string {
	var names []string
	for _, client := range All() {
		names = append(names, client.Name)
	}
	return names
}

// Named finds a client by its name or its title, in any letter case.
func Named(name string) (Client, error) {
	squeeze := strings.NewReplacer(" ", "", "-", "", "_", "").Replace
	for _, client := range All() {
		if strings.EqualFold(squeeze(name), squeeze(client.Name)) || strings.EqualFold(squeeze(name), squeeze(client.Title)) {
			return client, nil
		}
	}
	return Client{}, fmt.Errorf("%q is not a known client; choose among %s", name, strings.Join(Names(), ", "))
}

// Register adds the entry by the client's own command if that is installed, else in its file. An entry that exists is
// brought up to date in the file, since those commands would drop its arguments. It returns what it did, in words.
func (c Client) Register(ctx context.Context, entry Entry) (string, error) {
	content, err := os.ReadFile(c.file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	parsed, err := c.parse(content)
	if err != nil {
		return "", fmt.Errorf("%s was left as it is, because it cannot be read: %w", c.file, err)
	}
	name, earlier := entry.among(parsed.entries())
	if earlier == nil && c.add != nil {
		words := c.add(entry)
		if _, err := exec.LookPath(words[0]); err == nil {
			return "registered by its command, " + words[0], run(ctx, words)
		}
	}
	merged := entry.over(earlier)
	if c.typed {
		merged["type"] = "stdio"
	}
	done := fmt.Sprintf("registered in %s as %q.%s", c.file, name, entry.differences(merged))
	if reflect.DeepEqual(merged, earlier) {
		return "already " + done, nil
	}
	if content, err = parsed.with(name, merged); err != nil {
		return "", fmt.Errorf("%s was left as it is: %w", c.file, err)
	}
	return done, replace(c.file, content)
}

func run(ctx context.Context, words []string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.WaitDelay = time.Second
	if output, err := command.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("%s failed (%w): %s", words[0], err, strings.TrimSpace(string(output)))
	}
	return nil
}

// replace writes atomically, through a link to its target, and keeps the mode of an existing file.
func replace(path string, content []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	} else if target, err := os.Readlink(path); err == nil {
		return fmt.Errorf("%s is a link to %s, which does not exist", path, target)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return renameio.WriteFile(path, content, 0o600, renameio.WithExistingPermissions())
}
