package steps

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"diwall/harness"
)

func init() {
	define(`the server is {killed|restarted|suspended|resumed|asked to terminate}`, (*Scenario).signalServer)
	define(`the server's child processes are killed`, func(s *Scenario) error {
		pids, err := s.processes()
		for _, pid := range pids {
			if pid != s.model.client.PID() {
				_ = syscall.Kill(pid, syscall.SIGKILL) // It may have followed its parent already.
			}
		}
		return err
	})
	define(`the server has no {process|socket|listening port}`, func(s *Scenario, what string) error {
		return map[string]func() error{
			"process": s.awaitNoProcess, "socket": s.hasNoSocket, "listening port": s.listensOnNoPort,
		}[what]()
	})
}

func (s *Scenario) awaitNoProcess() error {
	return harness.Eventually(func() error {
		pids, err := s.processes()
		if err == nil && len(pids) > 0 {
			return fmt.Errorf("processes %v remain", pids)
		}
		return err
	})
}

func (s *Scenario) hasNoSocket() error {
	notSocket := func(path string, info fs.FileInfo) error {
		if info.Mode().Type() == fs.ModeSocket {
			return fmt.Errorf("%s remains", path)
		}
		return nil
	}
	return errors.Join(walk(s.Dir, notSocket), walk(s.RunDir(), notSocket))
}

func (s *Scenario) listensOnNoPort() error {
	const listening, state, inode = "0A", 3, 9
	pids, err := s.processes()
	ipv4, readErr := os.ReadFile("/proc/net/tcp")
	ipv6, _ := os.ReadFile("/proc/net/tcp6") // Absent without IPv6.
	listeners := map[string]bool{}
	for row := range strings.Lines(string(ipv4) + string(ipv6)) {
		if fields := strings.Fields(row); fields[state] == listening {
			listeners["socket:["+fields[inode]+"]"] = true
		}
	}
	for _, pid := range pids {
		files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
		for _, file := range files {
			if opened, _ := os.Readlink(file); listeners[opened] {
				return fmt.Errorf("process %d does", pid)
			}
		}
	}
	return errors.Join(err, readErr)
}

// processes finds the server and all that it started, even what has left its
// parent: they alone have this scenario's private home in their environment.
// Chromium overwrites its own, but names its directory.
func (s *Scenario) processes() ([]int, error) {
	paths, err := filepath.Glob("/proc/[0-9]*/environ")
	if err != nil || len(paths) == 0 {
		return nil, harness.SetupError{Err: errors.Join(errors.New("this step needs /proc"), err)}
	}
	var pids []int
	for _, path := range paths {
		environment, err := os.ReadFile(path)
		command, _ := os.ReadFile(filepath.Join(filepath.Dir(path), "cmdline"))
		isBrowser := strings.Contains(string(command), "--user-data-dir="+s.Home)
		if err != nil || !isBrowser && !slices.Contains(strings.Split(string(environment), "\x00"), "HOME="+s.Home) {
			continue
		}
		if pid, err := strconv.Atoi(filepath.Base(filepath.Dir(path))); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids, nil
}

func (s *Scenario) signalServer(fate string) error {
	switch fate {
	case "suspended":
		return syscall.Kill(s.model.client.PID(), syscall.SIGSTOP)
	case "resumed":
		return syscall.Kill(s.model.client.PID(), syscall.SIGCONT)
	case "asked to terminate":
		return s.endServer(func(client *harness.Client) error { return syscall.Kill(client.PID(), syscall.SIGTERM) })
	case "killed":
		return s.endServer(func(client *harness.Client) error {
			client.Kill()
			return nil
		})
	default:
		return s.endServer((*harness.Client).Close)
	}
}
