package steps

import (
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"diwall/harness"
)

// commandRun is the outcome of the latest operator's command.
type commandRun struct {
	output string
	status int
}

func init() {
	define(`the server is started with {json}`, func(s *Scenario, words string) error {
		s.Flags = append(s.Flags, splitWords(words)...)
		return nil
	})
	define(`the variable {word} is {text}`, func(s *Scenario, name, value string) error {
		s.Env[name] = value
		return nil
	})
	define(`the variable {word} is not set`, func(s *Scenario, name string) error {
		delete(s.Env, name)
		return nil
	})
	define(`the client closes the server's input`, func(s *Scenario) error { return s.endServer((*harness.Client).Close) })
	define(`the server's files are limited to {text} bytes`, (*Scenario).limitFileSize)

	define(`the operator runs {json}[ with the input {text}]`, (*Scenario).runCommand)
	define(`the command's verdicts are {text}`, func(s *Scenario, expected string) error {
		var verdicts []string
		for line := range strings.Lines(state[commandRun](s).output) {
			verdict, _, _ := strings.Cut(line, "\t")
			verdicts = append(verdicts, verdict)
		}
		return differ("the verdicts", list(expected), verdicts)
	})
	define(`the command fails`, func(s *Scenario) error {
		if run := state[commandRun](s); run.status == 0 {
			return fmt.Errorf("it succeeded, printing %q", run.output)
		}
		return nil
	})
}

// splitWords splits at spaces, except between single quotes.
func splitWords(line string) []string {
	var words []string
	for i, part := range strings.Split(line, "'") {
		if i%2 == 1 {
			words = append(words, part)
		} else {
			words = append(words, strings.Fields(part)...)
		}
	}
	return words
}

// endServer ends the current server. The next call starts another.
func (s *Scenario) endServer(end func(*harness.Client) error) error {
	client, err := s.client()
	if err != nil {
		return err
	}
	for _, call := range client.Calls() {
		call.Accounted = call.Accounted || !call.Done()
	}
	s.model.client = nil
	clear(s.model.noted)
	return end(client)
}

// limitFileSize makes the server's writes fail as on a full disk, without
// needing the right to mount one.
func (s *Scenario) limitFileSize(size string) error {
	client, err := s.client()
	if err != nil {
		return err
	}
	return harness.Run("prlimit", "--pid", strconv.Itoa(client.PID()), "--fsize="+size+":")
}

func (s *Scenario) runCommand(words, input string) error {
	command := s.Command(splitWords(words)...)
	var output, complaints harness.Log
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), &output, &complaints
	command.WaitDelay = time.Second
	if err := command.Start(); err != nil {
		return harness.SetupError{Err: err}
	}
	stuck := time.AfterFunc(harness.Patience, func() { _ = command.Process.Kill() })
	err := command.Wait()
	s.Trace.Note("$", words+"\n"+output.String()+complaints.String())
	if !stuck.Stop() {
		return errors.New("the command did not end")
	}
	*state[commandRun](s) = commandRun{output.String(), command.ProcessState.ExitCode()}
	if _, failed := errors.AsType[*exec.ExitError](err); failed {
		return nil
	}
	return err
}
