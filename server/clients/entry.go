package clients

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"diwall/server/profile"
)

// passedVariables are those that the server needs, that clients drop and that outlast a login. The desktop's are not
// among them: the server finds those when it needs them.
var passedVariables = []string{
	"PATH", "LANG", "LC_ALL", "LC_MESSAGES", "GNUPGHOME", "PASSWORD_STORE_DIR",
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

// among finds the server in a client's list, under its own name or one that the operator gave it.
func (e Entry) among(servers map[string]any) (name string, earlier map[string]any) {
	for _, name := range append([]string{EntryName}, slices.Sorted(maps.Keys(servers))...) {
		other, exists := servers[name].(map[string]any)
		arguments, _ := other["args"].([]any)
		if exists && (name == EntryName || e.isProgram(other["command"]) || slices.ContainsFunc(arguments, e.isProgram)) {
			return name, other
		}
	}
	return EntryName, nil
}

// isProgram reports a word that names this program, wherever it was installed. A folder of that name is not it.
func (e Entry) isProgram(word any) bool {
	path, _ := word.(string)
	info, err := os.Stat(path)
	return filepath.Base(path) == filepath.Base(e.Command) && (err != nil || !info.IsDir())
}

// over lays the entry over an earlier one, whose arguments, wrapper and other settings are the operator's and stay.
func (e Entry) over(earlier map[string]any) map[string]any {
	merged, env := map[string]any{}, map[string]any{}
	maps.Copy(merged, earlier)
	earlierEnv, _ := earlier["env"].(map[string]any)
	maps.Copy(env, earlierEnv)
	for name, value := range e.Env {
		env[name] = value
	}
	merged["env"] = env
	if earlier["command"] == nil || e.isProgram(earlier["command"]) {
		merged["command"] = e.Command
	}
	return merged
}

// differences tells how a merged entry would start another program, or read another profile, than this command does.
func (e Entry) differences(merged map[string]any) string {
	var notes strings.Builder
	if merged["command"] != e.Command {
		fmt.Fprintf(&notes, " Note: its command is %q, which was kept; this program is %s.", merged["command"], e.Command)
	}
	env, _ := merged["env"].(map[string]any)
	for _, name := range []string{profile.PathVariable, "XDG_CONFIG_HOME"} {
		if env[name] != nil && e.Env[name] == "" && e.Env[profile.PathVariable] == "" {
			fmt.Fprintf(&notes, " Note: it sets %s to %q, so it may read another profile than your commands do; set that here too, or remove it there.", name, env[name])
		}
	}
	return notes.String()
}

func (e Entry) envFlags() []string {
	var flags []string
	for _, name := range slices.Sorted(maps.Keys(e.Env)) {
		flags = append(flags, "--env", name+"="+e.Env[name])
	}
	return flags
}
