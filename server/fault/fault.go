// Package fault holds the refusals that a model or an operator can receive.
package fault

import (
	"errors"
	"fmt"
)

// Error is a refusal. Its message says what is wrong and what would lift it, and never quotes a page.
type Error struct {
	Code    Code
	Message string
	// ActionExpected names who must do what, for the refusals that have such a step.
	ActionExpected Action
	// Reason refines ProfileInvalid.
	Reason string
	// Origin is the origin that the refusal is about.
	Origin string
	// AfterEffect says that part of the call was done before it failed.
	AfterEffect bool
	// Page holds details that a page wrote; they leave under page_content only.
	Page map[string]any
}

// New returns a refusal with a formatted message.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Message }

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

// From returns the refusal inside err; any other error is an InternalError.
func From(err error) *Error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal
	}
	return New(InternalError, "The server failed (%v). Observe the tab before trying again.", err)
}

// Is reports whether err is a refusal with that code.
func Is(err error, code Code) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Code == code
}
