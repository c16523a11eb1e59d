package harness

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"os"
	"os/exec"
	"syscall"
)

// Display is an X server that admits only the holder of its authority file, as a desktop's does.
type Display struct {
	// Name is the value of DISPLAY.
	Name, Authority string
	server          *exec.Cmd
}

// StartDisplay logs in: it starts an X server, and writes a new cookie to the file authority.
func StartDisplay(authority string) (*Display, error) {
	d := &Display{Name: freeDisplay(), Authority: authority}
	cookie := make([]byte, 16)
	_, _ = rand.Read(cookie)
	err := errors.Join(WritePrivate(authority, ""),
		Run("xauth", "-f", authority, "add", d.Name, ".", fmt.Sprintf("%x", cookie)))
	if err != nil {
		return nil, SetupError{err}
	}
	d.server = exec.Command("Xvfb", d.Name,
		"-displayfd", "1", "-noreset", "-nolisten", "tcp", "-auth", authority, "-screen", "0", "1280x900x24")
	output, err := d.server.StdoutPipe()
	if err = errors.Join(err, d.server.Start()); err != nil {
		return nil, SetupError{err}
	}
	if _, err := bufio.NewReader(output).ReadString('\n'); err != nil {
		return nil, SetupError{errors.Join(err, d.Close())}
	}
	return d, nil
}

// freeDisplay does not leave the choice to Xvfb, which in a network namespace would take a real desktop's socket file.
func freeDisplay() string {
	for {
		number := 1000 + mathrand.IntN(50_000)
		if _, err := os.Lstat(fmt.Sprint("/tmp/.X11-unix/X", number)); err != nil {
			return fmt.Sprint(":", number)
		}
	}
}

// Close logs out: the server ends and its authority file goes.
func (d *Display) Close() error {
	if d.server.ProcessState != nil {
		return nil
	}
	err := d.server.Process.Signal(syscall.SIGTERM)
	_ = d.server.Wait()
	return errors.Join(err, os.Remove(d.Authority))
}
