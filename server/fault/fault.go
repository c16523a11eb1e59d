// Package fault holds the refusals that a model or an operator can receive.
package fault

import (
	"errors"
	"fmt"
)

// Program is the name under which the operator runs this server's commands.
const Program = "mcp-server-diwall-browser"

// Error is a refusal. It never quotes a page, and never says whether anything was done: the result adds that.
type Error struct {
	Code Code
	// Cause says what is wrong, and Hint what would lift it. Both are whole sentences.
	Cause, Hint string
	// Command is the shell line that the operator runs next, if there is one.
	Command string
	// ActionExpected names who must do what, for the refusals that have such a step.
	ActionExpected Action
	// Reason refines ProfileInvalid.
	Reason string
	// Key and Line place the fault in the profile, where they are known.
	Key  string
	Line int
	// Origin is the origin that the refusal is about.
	Origin string
	// AfterEffect says that part of the call was done before it failed.
	AfterEffect bool
	// Page holds details that a page wrote; they leave under page_content only.
	Page map[string]any
}

// New returns a refusal with a formatted cause.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Cause: fmt.Sprintf(format, args...)}
}

// Error returns the cause, the hint and the command as one message.
func (e *Error) Error() string {
	message := e.Cause
	if e.Hint != "" {
		message += " " + e.Hint
	}
	if e.Command != "" {
		message += " The operator can run `" + e.Command + "`."
	}
	return message
}

// WithHint says what would lift the refusal.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// WithCommand names the command of this program that the operator runs next, such as "vault open".
func (e *Error) WithCommand(arguments string) *Error {
	return e.WithShellLine(Program + " " + arguments)
}

// WithShellLine is WithCommand for another program. The line must be quoted for a shell.
func (e *Error) WithShellLine(line string) *Error {
	e.Command = line
	return e
}

// Expecting sets the step that would lift the refusal.
func (e *Error) Expecting(action Action) *Error {
	e.ActionExpected = action
	return e
}

// Partly marks a refusal that came after part of the call was done.
func (e *Error) Partly() *Error {
	e.AfterEffect = true
	return e
}

// After returns a copy of the refusal whose cause begins with a sentence about what came before it.
func (e *Error) After(format string, args ...any) *Error {
	longer := *e
	longer.Cause = fmt.Sprintf(format, args...) + " " + e.Cause
	return &longer
}

// From returns the refusal inside err; any other error is an InternalError.
func From(err error) *Error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal
	}
	return New(InternalError, "The server failed (%v).", err).WithHint("Observe the tab before trying again.")
}

// Is reports whether err is a refusal with that code.
func Is(err error, code Code) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Code == code
}
