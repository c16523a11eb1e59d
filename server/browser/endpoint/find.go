// Package endpoint finds or starts the operator's browser and checks that it is safe to attach to.
package endpoint

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"diwall/server/fault"
	"diwall/server/profile"
	"diwall/server/vault"
)

// Browser is the profile's browser section with its blanks filled in.
type Browser struct {
	Family string
	// Executable is empty when no browser is installed.
	Executable string
	ProfileDir string
	Port       int
	// Pipe says that the profile names no port, so a browser that is started opens none.
	Pipe      bool
	AutoStart bool
	Headless  bool
	Vault     vault.Location
}

type family struct {
	name, flatpak string
	commands      []string
	// homes are the everyday profile directories, below a configuration directory.
	homes []string
}

var families = []family{
	{
		"chrome", "com.google.Chrome",
		[]string{
			"google-chrome", "google-chrome-stable", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		},
		[]string{
			"google-chrome", "google-chrome-beta", "google-chrome-unstable", "google-chrome-canary",
			"Google/Chrome", "Google/Chrome Beta", "Google/Chrome Dev", "Google/Chrome Canary",
		},
	},
	{
		"chromium", "org.chromium.Chromium",
		[]string{"chromium", "chromium-browser", "/Applications/Chromium.app/Contents/MacOS/Chromium"},
		[]string{"chromium", "Chromium"},
	},
	{
		"brave", "com.brave.Browser",
		[]string{"brave-browser", "brave", "/Applications/Brave Browser.app/Contents/MacOS/Brave Browser"},
		[]string{"BraveSoftware"},
	},
}

// configDirs are where browsers keep everyday profiles, below the home directory: native, macOS, Snap and Flatpak.
var configDirs = []string{
	".config", "Library/Application Support", "snap/chromium/common", "snap/brave/current/.config",
	".var/app/com.google.Chrome/config", ".var/app/org.chromium.Chromium/config", ".var/app/com.brave.Browser/config",
}

// Find fills in the family, executable and profile directory. It refuses an everyday profile (profile_dir_is_default).
func Find(settings *profile.Profile) (Browser, error) {
	config := settings.Browser
	browser := Browser{
		Family: config.Family, Executable: config.Executable, ProfileDir: config.ProfileDir,
		Port: config.DebugPort, Pipe: config.PortIsDefault, AutoStart: config.AutoStart, Headless: config.Headless,
		Vault: vault.Of(settings),
	}
	for _, candidate := range families {
		if config.Family != "" && config.Family != candidate.name {
			continue
		}
		if executable := candidate.executable(config.Executable); executable != "" {
			browser.Family, browser.Executable = candidate.name, executable
			break
		}
	}
	if browser.Family == "" {
		browser.Family = "chromium"
	}
	if browser.ProfileDir == "" {
		browser.ProfileDir = browser.defaultDir()
	}
	if isEveryday(browser.ProfileDir) {
		return Browser{}, fault.New(fault.ProfileDirIsDefault,
			"%s is a browser's everyday profile, which is never lent to a model.", browser.ProfileDir).
			WithHint("The operator removes browser.profile_dir, or names a directory kept for this server.")
	}
	return browser, nil
}

// executable returns the family's program: the chosen one if its name fits, else the first that is installed.
func (f family) executable(chosen string) string {
	if chosen != "" {
		if strings.Contains(strings.ToLower(filepath.Base(chosen)), f.name) {
			return chosen
		}
		return ""
	}
	for _, command := range slices.Concat(f.commands, flatpakCommands(f.flatpak)) {
		if path, err := exec.LookPath(command); err == nil {
			return path
		}
	}
	return ""
}

func isEveryday(profileDir string) bool {
	parents := []string{os.Getenv("XDG_CONFIG_HOME"), os.Getenv("CHROME_CONFIG_HOME")}
	for _, dir := range configDirs {
		parents = append(parents, filepath.Join(os.Getenv("HOME"), dir))
	}
	profileDir = resolve(profileDir)
	for _, parent := range parents {
		if !filepath.IsAbs(parent) {
			continue
		}
		for _, candidate := range families {
			for _, home := range candidate.homes {
				// Letter case is ignored because macOS ignores it.
				if isWithin(strings.ToLower(profileDir), strings.ToLower(resolve(filepath.Join(parent, home)))) {
					return true
				}
			}
		}
	}
	return false
}

// resolve follows the links in the part of path that exists.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	path = filepath.Clean(path)
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

func isWithin(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
