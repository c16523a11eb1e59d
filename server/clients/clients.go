// Package clients registers the server with MCP clients.
package clients

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"diwall/server/profile"
)

// EntryName is the server's name in a client's configuration.
const EntryName = "diwall-browser"

// passedVariables are those that the server needs and that clients drop.
var passedVariables = []string{
	"PATH", "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "LANG", "LC_ALL", "LC_MESSAGES",
	"XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME",
	profile.PathVariable, "PLAYWRIGHT_DRIVER_PATH", "PLAYWRIGHT_NODEJS_PATH",
}

// Entry says how a client starts the server.
type Entry struct {
	Command string            `json:"command"`
	Env     map[string]string `json:"env"`
}

// NewEntry returns the entry of this executable in this environment.
func NewEntry() (Entry, error) {
	executable, err := os.Executable()
	entry := Entry{Command: executable, Env: map[string]string{}}
	for _, name := range passedVariables {
		if value := os.Getenv(name); value != "" {
			entry.Env[name] = value
		}
	}
	return entry, err
}

// over lays the entry over an earlier one, whose arguments and other settings are the operator's and stay.
func (e Entry) over(earlier map[string]any) map[string]any {
	merged, env := map[string]any{}, map[string]any{}
	maps.Copy(merged, earlier)
	earlierEnv, _ := earlier["env"].(map[string]any)
	maps.Copy(env, earlierEnv)
	for name, value := range e.Env {
		env[name] = value
	}
	merged["command"], merged["env"] = e.Command, env
	return merged
}

func (e Entry) envFlags() []string {
	var flags []string
	for _, name := range slices.Sorted(maps.Keys(e.Env)) {
		flags = append(flags, "--env", name+"="+e.Env[name])
	}
	return flags
}

// configuration is a client's file, parsed.
type configuration interface {
	// entry returns the server's entry, or nil.
	entry() map[string]any
	// with returns the file with that entry and everything else unchanged.
	with(entry map[string]any) ([]byte, error)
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
	usual := jsonUnder("mcpServers")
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
		{"gemini", "Gemini CLI", filepath.Join(home, ".gemini", "settings.json"), usual, false, func(e Entry) []string {
			return slices.Concat([]string{"gemini", "mcp", "add", "--scope", "user"}, e.envFlags(), []string{EntryName, e.Command})
		}},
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
	earlier := parsed.entry()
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
	if reflect.DeepEqual(merged, earlier) {
		return "already registered in " + c.file, nil
	}
	if content, err = parsed.with(merged); err != nil {
		return "", fmt.Errorf("%s was left as it is: %w", c.file, err)
	}
	return "registered in " + c.file, replace(c.file, content)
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
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return renameio.WriteFile(path, content, 0o600, renameio.WithExistingPermissions())
}
