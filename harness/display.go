package harness

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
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
	cookie := make([]byte, 16)
	_, _ = rand.Read(cookie)
	authorize := func(name string) error {
		return errors.Join(WritePrivate(authority, ""), Run("xauth", "-f", authority, "add", name, ".", fmt.Sprintf("%x", cookie)))
	}
	// The server takes every cookie in its file, whichever display it names, and chooses its own number.
	if err := authorize(":0"); err != nil {
		return nil, SetupError{err}
	}
	d := &Display{Authority: authority, server: exec.Command("Xvfb",
		"-displayfd", "1", "-noreset", "-nolisten", "tcp", "-auth", authority, "-screen", "0", "1280x900x24")}
	output, err := d.server.StdoutPipe()
	if err = errors.Join(err, d.server.Start()); err != nil {
		return nil, SetupError{err}
	}
	number, err := bufio.NewReader(output).ReadString('\n')
	d.Name = ":" + strings.TrimSpace(number)
	if err = errors.Join(err, authorize(d.Name)); err != nil {
		return nil, SetupError{errors.Join(err, d.Close())}
	}
	return d, nil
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
