package endpoint

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"diwall/server/fault"
)

// launchScriptBytes is more than the scripts take that stand in for a Snap or a Flatpak.
const launchScriptBytes = 16 << 10

var (
	startsSnap    = regexp.MustCompile(`(?m)^\s*exec /snap/bin/([\w.-]+)`)
	startsFlatpak = regexp.MustCompile(`(?m)^\s*exec \S*flatpak run (?:--\S+ )*([\w.-]+)`)
)

// sandboxDir returns the directory in which a Snap or a Flatpak may always write, or "" for an ordinary program.
func sandboxDir(executable string) string {
	path, err := exec.LookPath(executable)
	if err != nil {
		return ""
	}
	home := os.Getenv("HOME")
	if filepath.Base(resolve(path)) == "snap" {
		return filepath.Join(home, "snap", filepath.Base(path), "common")
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	script, _ := io.ReadAll(io.LimitReader(file, launchScriptBytes))
	if name := startsSnap.FindSubmatch(script); name != nil {
		return filepath.Join(home, "snap", string(name[1]), "common")
	}
	if id := startsFlatpak.FindSubmatch(script); id != nil {
		return filepath.Join(home, ".var", "app", string(id[1]), "data")
	}
	return ""
}

// defaultDir is where the browser keeps its profile unless the operator says. With an encrypted directory that is
// always inside it. Without one, a sandboxed browser gets a place of its own, unless it has used the usual one.
func (b Browser) defaultDir() string {
	usual := filepath.Join(b.Vault.Path(), "browser-profile", b.Family)
	sandbox := sandboxDir(b.Executable)
	if _, err := os.Stat(filepath.Join(usual, "Local State")); err == nil || sandbox == "" || b.Vault.SecretsDir != "" {
		return usual
	}
	return filepath.Join(sandbox, fault.Program, "browser-profile")
}

// flatpakCommands returns where an application's command is, if it is installed for the user or for all.
func flatpakCommands(id string) []string {
	exported := filepath.Join("flatpak/exports/bin", id)
	return []string{filepath.Join(os.Getenv("HOME"), ".local/share", exported), filepath.Join("/var/lib", exported)}
}
