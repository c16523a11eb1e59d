package desktop

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
)

type variables map[string]string

func parse(entries []string) variables {
	parsed := variables{}
	for _, entry := range entries {
		name, value, _ := strings.Cut(entry, "=")
		parsed[name] = value
	}
	return parsed
}

// sources yields the accounts of where the desktop is, the nearest first: this process's, those of the programs that
// started it, the service manager's, and what the usual files show. Only the first costs nothing.
//
// A source with another HOME is not this operator's session, so a server in a scratch home finds no real desktop.
func sources(yield func(variables) bool) {
	if !yield(parse(os.Environ())) {
		return
	}
	home := os.Getenv("HOME")
	for pid := os.Getppid(); pid > 1; pid = parentOf(pid) {
		// Some clients hide or overwrite their environment; the shell above them still has it.
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
		ancestor := parse(strings.Split(string(text), "\x00"))
		if ancestor["HOME"] == "" {
			continue
		}
		if ancestor["HOME"] != home {
			break
		}
		if !yield(ancestor) {
			return
		}
	}
	dir := usualRuntimeDir()
	if manager := askServiceManager(dir); manager["HOME"] == home && !yield(manager) {
		return
	}
	for _, guess := range guesses(dir) {
		if !yield(guess) {
			return
		}
	}
}

// parentOf returns 0 where there is no /proc.
func parentOf(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := bytes.Cut(status, []byte("\nPPid:"))
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	parent, _ := strconv.Atoi(string(bytes.TrimSpace(line)))
	return parent
}

// askServiceManager returns what the desktop told systemd at the latest login.
func askServiceManager(dir string) variables {
	if _, err := os.Stat(filepath.Join(dir, "systemd")); dir == "" || err != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	command := exec.CommandContext(ctx, "systemctl", "--user", "show-environment")
	command.Env, command.WaitDelay = append(os.Environ(), runtimeDir+"="+dir), patience
	output, _ := command.Output() // Without an answer there is one source fewer.
	return parse(strings.Split(string(output), "\n"))
}

// guesses returns the sessions that the run-time directory and the authority files point to.
func guesses(dir string) []variables {
	var found []variables
	for _, socket := range newestFirst(inDir(dir, "wayland-[0-9]")) {
		found = append(found, variables{waylandDisplay: filepath.Base(socket)})
	}
	for _, file := range authorityFiles(dir) {
		for _, cookie := range readCookies(file) {
			if cookie.display != "" && !isAnotherUsers(xSocket(cookie.display)) {
				found = append(found, variables{xDisplay: ":" + cookie.display, xAuthority: file})
			}
		}
	}
	if dir != "" {
		found = append(found, variables{runtimeDir: dir, sessionBus: "unix:path=" + filepath.Join(dir, "bus")})
	}
	return found
}

// usualRuntimeDir is empty if there is none.
func usualRuntimeDir() string {
	dir := fmt.Sprintf("/run/user/%d", os.Getuid())
	if _, err := os.Stat(dir); err != nil || !inAccountsHome() {
		dir = ""
	}
	return cmp.Or(os.Getenv(runtimeDir), dir)
}

func inAccountsHome() bool {
	account, err := user.Current()
	return err == nil && account.HomeDir == os.Getenv("HOME")
}
