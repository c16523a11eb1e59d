package credential

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"diwall/server/fault"
)

// Value is a text that the file holds, or the command that prints it.
type Value struct {
	Text    string   `json:"-"`
	Command []string `json:"command"`
}

// IsZero reports a value that the file does not give.
func (v Value) IsZero() bool { return v.Text == "" && v.Command == nil }

// MarshalJSON writes the form that parseValue reads.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.Command != nil {
		return json.Marshal(map[string][]string{"command": v.Command})
	}
	return json.Marshal(v.Text)
}

func parseValue(written []byte) (Value, error) {
	var value Value
	if json.Unmarshal(written, &value.Text) == nil {
		return value, nil
	}
	if json.Unmarshal(written, &value) != nil || len(value.Command) == 0 || value.Command[0] == "" {
		return Value{}, errors.New(
			`must be text in double quotes, or a command such as {"command": ["pass", "show", "shop"]}`)
	}
	return value, nil
}

// readyCode is what a password manager prints when it makes the one-time code itself.
var readyCode = regexp.MustCompile(`^\d{6,8}$`)

// Fetch returns the text to type, which for TOTP is the current code, and the secrets to mask from now on.
// A command's error output goes to complaints, which may be nil. The error is a refusal.
func (c Credential) Fetch(ctx context.Context, key Key, complaints io.Writer) (text string, secrets []string, err error) {
	value := c.Values[key]
	text = value.Text
	if value.Command != nil {
		text, err = runCommand(ctx, value.Command, complaints)
	}
	secrets = secretsIn(key, text)
	if isCode := value.Command != nil && readyCode.MatchString(text); err == nil && key == TOTP && !isCode {
		text, err = currentCode(text)
		secrets = append(secrets, text)
	}
	if err != nil {
		return "", nil, fault.New(fault.CredentialInvalid, "The command for the %s of %s failed: %v.", key, c.Name, err).
			WithHint("Use hand_over.").WithCommand("credential check " + c.Name)
	}
	return text, secrets, nil
}

func currentCode(seed string) (string, error) {
	generator, err := parseGenerator(seed)
	if err != nil {
		return "", err
	}
	return generator.code(time.Now())
}

// secretsIn returns a password, or a seed both as written and bare.
func secretsIn(key Key, text string) []string {
	if !key.IsSecret() || text == "" {
		return nil
	}
	secrets := []string{text}
	if generator, err := parseGenerator(text); key == TOTP && err == nil {
		secrets = append(secrets, generator.seed, strings.ToLower(generator.seed))
	}
	return slices.Compact(secrets)
}
