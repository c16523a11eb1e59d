// Package desktop finds the operator's graphical session at the moment that a program needs it.
//
// A server's own variables are not enough: clients drop most of them, and the ones written into a client's entry go
// out of date, since GNOME and SDDM give the X authority file a new name at each login.
package desktop

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

const (
	xDisplay       = "DISPLAY"
	xAuthority     = "XAUTHORITY"
	waylandDisplay = "WAYLAND_DISPLAY"
	runtimeDir     = "XDG_RUNTIME_DIR"
	sessionBus     = "DBUS_SESSION_BUS_ADDRESS"

	patience = 2 * time.Second
)

// kindVariables say which desktop it is. Chromium picks its keyring by them, and with the wrong keyring it cannot
// read its cookies.
var kindVariables = []string{
	"XDG_CURRENT_DESKTOP", "XDG_SESSION_DESKTOP", "XDG_SESSION_TYPE", "DESKTOP_SESSION",
	"KDE_FULL_SESSION", "KDE_SESSION_VERSION", "GNOME_DESKTOP_SESSION_ID",
}

// Display names the display on which a window would open now, or says why there is none.
func Display() (string, error) {
	if runtime.GOOS == "darwin" {
		return "the macOS desktop", nil
	}
	if found := findDisplay(); found != nil {
		return cmp.Or(found[waylandDisplay], found[xDisplay]), nil
	}
	if named := NamedDisplay(); named != "" {
		return "", fmt.Errorf("the display %s is gone or does not let this program in, and no other was found", named)
	}
	return "", errors.New("no desktop was found")
}

// NamedDisplay returns the display in this process's own variables, whether or not it answers.
func NamedDisplay() string { return cmp.Or(os.Getenv(waylandDisplay), os.Getenv(xDisplay)) }

// Environ returns the environment for a program that needs the desktop: this process's own, with the display, the
// session bus and the kind of desktop as they are now. What cannot be found stays as it is.
func Environ() []string {
	found := findDisplay()
	if found == nil {
		found = variables{}
	}
	for source := range sources {
		for _, name := range append([]string{runtimeDir}, kindVariables...) {
			if found[name] == "" && source[name] != "" {
				found[name] = source[name]
			}
		}
		if found[sessionBus] == "" && busAnswers(source[sessionBus]) {
			found[sessionBus] = source[sessionBus]
		}
	}
	environ := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		_, replaced := found[name]
		return replaced
	})
	for name, value := range found {
		if value != "" {
			environ = append(environ, name+"="+value)
		}
	}
	return environ
}

// findDisplay returns the display variables of the first source whose display answers, or nil. A variable that
// leads nowhere is there with an empty value.
func findDisplay() variables {
	for source := range sources {
		found := variables{xDisplay: "", xAuthority: "", waylandDisplay: ""}
		dir := cmp.Or(source[runtimeDir], usualRuntimeDir())
		if name := source[waylandDisplay]; waylandAnswers(name, dir) {
			found[waylandDisplay], found[runtimeDir] = name, dir
		}
		if authority, opens := openX(source[xDisplay], source[xAuthority], dir); opens {
			found[xDisplay], found[xAuthority] = source[xDisplay], authority
		}
		if found[xDisplay] != "" || found[waylandDisplay] != "" {
			return found
		}
	}
	return nil
}

// waylandAnswers tries a path or a name such as wayland-0. A name of another form is believed.
func waylandAnswers(name, dir string) bool {
	switch {
	case filepath.IsAbs(name):
		return listens(name)
	case strings.HasPrefix(name, "wayland-"):
		return dir != "" && listens(filepath.Join(dir, name))
	}
	return name != ""
}

// busAnswers tries an address such as unix:path=/run/user/1000/bus. One of another transport is believed.
func busAnswers(address string) bool {
	keys, isSocket := strings.CutPrefix(address, "unix:")
	if !isSocket {
		return address != ""
	}
	for key := range strings.SplitSeq(keys, ",") {
		switch name, value, _ := strings.Cut(key, "="); name {
		case "path":
			return listens(value)
		case "abstract":
			return listens("@" + value)
		}
	}
	return false
}

func listens(socket string) bool {
	conn, err := net.DialTimeout("unix", socket, patience)
	if err == nil {
		_ = conn.Close()
	}
	return err == nil
}
