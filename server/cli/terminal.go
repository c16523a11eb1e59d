package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/term"
)

const maxInputLineBytes = 32 << 20

// printable escapes what a terminal would obey or hide: control characters, direction overrides and line breaks.
func printable(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) || r == '\ufffd' }) {
		return text
	}
	var shown strings.Builder
	for _, r := range text {
		if strconv.IsGraphic(r) {
			shown.WriteRune(r)
		} else {
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return shown.String()
}

// say prints one line to stdout.
func say(format string, args ...any) { fmt.Println(printable(fmt.Sprintf(format, args...))) }

// row prints one line of tab-separated fields to stdout.
func row(fields ...string) {
	for i, field := range fields {
		fields[i] = printable(field)
	}
	fmt.Println(strings.Join(fields, "\t"))
}

// input reads standard input by lines.
type input struct{ lines *bufio.Scanner }

func newInput() input {
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, maxInputLineBytes)
	return input{lines}
}

func onTerminal() bool { return term.IsTerminal(int(os.Stdin.Fd())) }

func terminalOr(output, other *os.File) *os.File {
	if term.IsTerminal(int(output.Fd())) {
		return output
	}
	return other
}

func (in input) line() string { return strings.TrimPrefix(in.lines.Text(), "\ufeff") }

func (in input) err() error {
	if errors.Is(in.lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a line of input is over %d MiB", maxInputLineBytes>>20)
	}
	return in.lines.Err()
}

// ask reads a line, after a prompt if someone is there to see it. The end of input is an empty answer.
func (in input) ask(prompt string) (string, error) {
	if onTerminal() {
		fmt.Fprint(os.Stderr, prompt)
	}
	if !in.lines.Scan() {
		return "", in.err()
	}
	return in.line(), nil
}

// askSecret is ask without echo, which comes back even after Ctrl+C.
func (in input) askSecret(ctx context.Context, prompt string) (string, error) {
	terminal := int(os.Stdin.Fd())
	state, err := term.GetState(terminal)
	if err != nil {
		return in.ask(prompt)
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	fmt.Fprint(os.Stderr, prompt)
	defer fmt.Fprintln(os.Stderr)
	var secret []byte
	typed := make(chan error, 1)
	go func() {
		var err error
		secret, err = term.ReadPassword(terminal)
		typed <- err
	}()
	select {
	case err := <-typed:
		return string(secret), err
	case <-ctx.Done():
		return "", errors.Join(errReported, term.Restore(terminal, state))
	}
}

// eachInput visits the arguments, or the lines of standard input if there are none.
func eachInput(args []string, visit func(string)) error {
	if len(args) > 0 {
		for _, arg := range args {
			visit(arg)
		}
		return nil
	}
	in := newInput()
	for in.lines.Scan() {
		visit(in.line())
	}
	return in.err()
}
