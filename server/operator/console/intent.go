package console

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"diwall/server/fault"
	"diwall/server/operator/plain"
	"diwall/server/operator/wire"
	"diwall/server/profile"
)

const maxInputBytes = 1 << 20

// hookInput is what Claude Code writes to a hook's standard input.
type hookInput struct {
	Event   string `json:"hook_event_name"`
	Prompt  string `json:"prompt"`
	AgentID string `json:"agent_id"`
	// Source is who submitted the prompt. A model can schedule every source but "user".
	Source string `json:"source"`
}

// isTyped reports a prompt that a person wrote. Older clients name no source, and begin their own messages with a tag.
func (h hookInput) isTyped() bool {
	fromPerson := h.Source == "user" || h.Source == ""
	return fromPerson && h.AgentID == "" && !strings.HasPrefix(plain.Line(h.Prompt, profile.MaxIntentLength), "<")
}

// Intent is the intent command: it states words, or else what stdin holds, to every running server.
// For a prompt hook's JSON it prints nothing, as a hook's output goes to the model, and no server is no error.
func Intent(words []string, stdin io.Reader, stdout io.Writer) error {
	text := strings.Join(words, " ")
	if len(words) == 0 {
		input, err := io.ReadAll(io.LimitReader(stdin, maxInputBytes+1))
		if err != nil {
			return fmt.Errorf("the intent cannot be read: %w", err)
		}
		if len(input) > maxInputBytes {
			return errors.New("the input is over 1 MiB; state the intent in a few sentences")
		}
		var hook hookInput
		if err := json.Unmarshal(input, &hook); hook != (hookInput{}) {
			if err != nil {
				return fmt.Errorf("the hook's input is not of the expected form: %w", err)
			}
			return relay(hook)
		}
		text = string(input)
	}
	intent, err := profile.ParseIntent(text)
	if err != nil {
		return fault.New(fault.InvalidArguments, "%v.", err).
			WithHint("Try `%s intent \"Renew my library books\"`.", fault.Program)
	}
	reached, err := broadcast(intent)
	if err != nil {
		return err
	}
	if reached == 0 {
		return errors.New("no server is running, so the intent was not stated; start your client first, or put it in permissions.intents")
	}
	_, err = fmt.Fprintf(stdout, "Stated for the next hour. Servers reached: %d.\n", reached)
	return err
}

func relay(hook hookInput) error {
	if hook.Event != "" && hook.Event != "UserPromptSubmit" {
		return fmt.Errorf("a %s hook carries nothing that a person typed; run `intent` from UserPromptSubmit only", plain.Quoted(hook.Event, 40))
	}
	prompt := plain.Line(hook.Prompt, profile.MaxIntentLength)
	if !hook.isTyped() || prompt == "" {
		return nil
	}
	_, err := broadcast(prompt)
	return err
}

// broadcast returns how many servers acknowledged the intent.
func broadcast(intent string) (int, error) {
	sockets, err := wire.Sockets()
	reached := 0
	for _, socket := range sockets {
		if deliver(socket, intent) {
			reached++
		}
	}
	return reached, err
}

func deliver(socket, intent string) bool {
	conn, err := wire.Dial(socket)
	if err != nil {
		return false
	}
	defer func() { _ = conn.Close() }()
	if conn.SetReadDeadline(time.Now().Add(wire.Patience)) != nil || wire.Send(conn, wire.Request{Intent: intent}) != nil {
		return false
	}
	for range wire.Messages[wire.Update](conn) {
		return true
	}
	return false
}
