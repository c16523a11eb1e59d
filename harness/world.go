package harness

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Product names the server's folders.
const Product = "mcp-server-diwall-browser"

// World is one scenario's surroundings.
type World struct {
	*Station
	Operator *Operator
	Trace    Log

	Dir, Home string
	// Root is where the server should keep its files.
	Root        string
	ProfilePath string
	// Profile is what SaveProfile writes.
	Profile Object
	// Env, Flags and Options apply to each server started from now on.
	Env     map[string]string
	Flags   []string
	Options ClientOptions
	// Expected is what the scenario has declared, for the closing checks.
	Expected Expectations

	command      []string
	clients      []*Client
	operatorTabs []string
	journals     map[string]string
	cleanups     []func() error
}

// NewWorld prepares a scenario for the server that command starts.
func (s *Station) NewWorld(command []string) (*World, error) {
	s.Sites.Reset()
	dir, err := os.MkdirTemp(s.dir, "")
	if err != nil {
		return nil, SetupError{err}
	}
	home, bin, temp := filepath.Join(dir, "home"), filepath.Join(dir, "bin"), filepath.Join(dir, "tmp")
	w := &World{
		Station: s, Dir: dir, Home: home, command: command, journals: map[string]string{},
		Root:        filepath.Join(home, ".local", "state", Product),
		ProfilePath: filepath.Join(home, ".config", Product, "profile.json"),
		Options:     ClientOptions{Revision: "2025-11-25"},
		Profile: Object{
			"browser": Object{"family": "chromium", "profile_dir": s.Browser.ProfileDir, "debug_port": s.Browser.Port},
			"limits":  Object{"min_action_delay_ms": 0},
		},
		Env: map[string]string{
			"HOME": home, "TMPDIR": temp, "LANG": "C.UTF-8", "DISPLAY": "stand-in",
			"PATH": bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		},
	}
	// The server's installed parts lie outside the private home.
	if w.Env["XDG_CACHE_HOME"], err = os.UserCacheDir(); err != nil {
		return nil, SetupError{err}
	}
	for _, name := range []string{"USER", "LOGNAME", "PLAYWRIGHT_DRIVER_PATH", "PLAYWRIGHT_NODEJS_PATH", "GOCOVERDIR"} {
		if value, ok := os.LookupEnv(name); ok {
			w.Env[name] = value
		}
	}
	err = errors.Join(os.Mkdir(bin, 0o700), os.Mkdir(temp, 0o700), w.SaveProfile(),
		os.Symlink(s.Browser.Launcher, filepath.Join(bin, "chromium")))
	if err == nil {
		w.Operator, err = NewOperator(bin, &w.Trace)
	}
	if err != nil {
		return nil, SetupError{err}
	}
	return w, nil
}

// Set gives a dotted key of the profile a value, and saves the profile.
func (w *World) Set(key string, value any) error {
	node, names := w.Profile, strings.Split(key, ".")
	for _, name := range names[:len(names)-1] {
		child, ok := node[name].(Object)
		if !ok {
			child = Object{}
			node[name] = child
		}
		node = child
	}
	node[names[len(names)-1]] = value
	return w.SaveProfile()
}

// SaveProfile replaces the profile's file in one step, as a careful editor does.
func (w *World) SaveProfile() error {
	text, err := json.MarshalIndent(w.Profile, "", "  ")
	if err != nil {
		return err
	}
	if err := WritePrivate(w.ProfilePath+".new", string(text)); err != nil {
		return err
	}
	return os.Rename(w.ProfilePath+".new", w.ProfilePath)
}

// Command is the server's command with more arguments, in this world.
func (w *World) Command(arguments ...string) *exec.Cmd {
	command := exec.Command(w.command[0], slices.Concat(w.command[1:], arguments)...)
	command.Dir = w.Home
	for name, value := range w.Env {
		command.Env = append(command.Env, name+"="+value)
	}
	return command
}

// StartServer starts one more server, with a client of its own.
func (w *World) StartServer() (*Client, error) {
	client, err := StartClient(w.Command(w.Flags...), w.Options, &w.Trace)
	if client != nil {
		w.clients = append(w.clients, client)
	}
	return client, err
}

// Await sends a call and waits for its reply, or for a window that the
// operator holds open.
func (w *World) Await(send func() *Call) (*Call, error) {
	select {
	case <-w.Operator.held:
	default:
	}
	call := send()
	return call, call.wait(w.Operator.held)
}

// OpenOperatorTab opens a tab that is the operator's own.
func (w *World) OpenOperatorTab(address string) (Tab, error) {
	tab, err := w.Browser.OpenTab(address)
	w.operatorTabs = append(w.operatorTabs, tab.ID)
	return tab, err
}

// ServerTabs lists the tabs that the operator did not open.
func (w *World) ServerTabs() ([]Tab, error) {
	tabs, err := w.Browser.Tabs()
	return slices.DeleteFunc(tabs, func(t Tab) bool {
		return t.ID == w.Browser.firstTab || slices.Contains(w.operatorTabs, t.ID)
	}), err
}

// RunDir is where this project's server keeps its sockets for this home.
func (w *World) RunDir() string {
	home := sha256.Sum256([]byte(w.Home))
	return fmt.Sprintf("/tmp/diwall-%d-%x", os.Geteuid(), home[:6])
}

// Defer runs a function when the scenario is over, after its checks.
func (w *World) Defer(cleanup func() error) { w.cleanups = append(w.cleanups, cleanup) }

// Close ends the scenario and returns what the closing checks found. They run
// once the servers and tabs are gone, so a request let go at exit is seen.
func (w *World) Close() error {
	var faults []error
	for _, client := range w.clients {
		faults = append(faults, client.Close())
		if text := client.Stderr.String(); text != "" {
			w.Trace.Note("stderr", text)
		}
	}
	w.Operator.Close()
	faults = append(faults, w.restoreBrowser(), w.check())
	for _, cleanup := range slices.Backward(w.cleanups) {
		if err := cleanup(); err != nil {
			faults = append(faults, SetupError{err})
		}
	}
	_ = os.RemoveAll(w.Dir) // What is left goes with the station.
	_ = os.RemoveAll(w.RunDir())
	return errors.Join(faults...)
}
