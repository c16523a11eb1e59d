package steps

import (
	"errors"
	"os"
	"path/filepath"

	"diwall/harness"
)

// zenityOnDisplay is the stand-in zenity for a real X server: it fails as zenity does unless it can open the display.
const zenityOnDisplay = `#!/bin/sh
xdotool getdisplaygeometry >/dev/null 2>&1 || { echo 'cannot open display' >&2; exit 1; }
exec "$0-stand-in" "$@"
`

func init() {
	define(`the operator has logged in again, so the server's XAUTHORITY names a file that is gone`,
		(*Scenario).logInAgain)
	define(`the operator logs out`, func(s *Scenario) error { return (*state[*harness.Display](s)).Close() })
}

func (s *Scenario) logInAgain() error {
	run, zenity := filepath.Join(s.Dir, "run"), filepath.Join(s.Dir, "bin", "zenity")
	display, err := harness.StartDisplay(filepath.Join(run, ".mutter-Xwaylandauth.TODAY"))
	if err != nil {
		return err
	}
	s.Defer(display.Close)
	*state[*harness.Display](s) = display
	s.Env["DISPLAY"], s.Env["XDG_RUNTIME_DIR"] = display.Name, run
	s.Env["XAUTHORITY"] = filepath.Join(run, ".mutter-Xwaylandauth.YESTERDAY")
	return errors.Join(os.Rename(zenity, zenity+"-stand-in"), harness.WriteProgram(zenity, zenityOnDisplay))
}
