package steps

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"diwall/harness"
)

// The console runs in a real terminal: a tmux server of the scenario's own.
func init() {
	define(`the operator has opened the console`, (*Scenario).openConsole)
	define(`the operator {presses|enters} {text} in the console`, func(s *Scenario, verb, text string) error {
		keys := []string{"send-keys", "-l", text, ";", "send-keys", "Enter"}
		if verb == "presses" {
			keys = []string{"send-keys", strings.Replace(text, "Shift+", "B", 1)}
		}
		_, err := s.tmux(keys...)
		return err
	})
}

func (s *Scenario) tmux(arguments ...string) (string, error) {
	command := exec.Command("tmux", slices.Concat([]string{"-u", "-f", "/dev/null", "-S", filepath.Join(s.Dir, "tmux")}, arguments)...)
	command.Env, command.Dir = s.Command().Env, s.Home
	output, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("tmux %s: %w: %s", arguments[0], err, output)
	}
	return string(output), nil
}

// openConsole returns once the server has the console for its channel.
func (s *Scenario) openConsole() error {
	if _, err := s.tmux(slices.Concat([]string{"new-session", "-d", "-x", "120", "-y", "40"}, s.Command("console").Args)...); err != nil {
		return harness.SetupError{Err: err}
	}
	s.Defer(func() error {
		_, _ = s.tmux("kill-server") // It has gone already if the console quit.
		return nil
	})
	return harness.Eventually(func() error {
		result, err := s.ask("status", object{})
		if err != nil {
			return err
		}
		return differ("the channel", "console", harness.At[string](result.Envelope, "server.confirmation_channel"))
	})
}
