// Package credential keeps the operator's sign-in secrets in ROOT/credentials, each bound to exact origins.
package credential

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"diwall/server/jsonedit"
	"diwall/server/origin"
)

const maxFileBytes = 16 << 10

// Key names a value of a credential.
type Key string

// The values of credential_ref.key.
const (
	Username Key = "username"
	Password Key = "password"
	TOTP     Key = "totp"
)

// IsSecret reports whether the value may enter a sensitive field only.
func (k Key) IsSecret() bool { return k != Username }

// Keys lists the keys in the order of a sign-in.
func Keys() []Key { return []Key{Username, Password, TOTP} }

const originsKey = "allowed_origins"

// Credential is one file. A broken one keeps what could be read, so that its secrets are still masked.
type Credential struct {
	Name    string
	Origins []origin.Origin
	Values  map[Key]Value
	// Problem is the refusal that using this file gives; it never quotes a value.
	Problem error
}

// parse reads past the first problem. Keys that it does not know are left alone, as notes or another tool's.
func parse(content []byte, encrypted bool) (Credential, error) {
	credential := Credential{Values: map[Key]Value{}}
	if !utf8.Valid(content) {
		return credential, errors.New("it is not UTF-8 text; save it as UTF-8")
	}
	document, err := jsonedit.Parse(content)
	if err != nil {
		// The library's message may quote a secret; only its position is kept.
		var line, column int
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
		return credential, fmt.Errorf("it is not JSON at line %d, column %d", line, column)
	}
	document.Root.Standardize()
	if document.Root.Value.Kind() != '{' {
		return credential, errors.New("it is not a JSON object")
	}
	var problems []error
	var seen []string
	for _, member := range jsonedit.Members(&document.Root) {
		written := jsonedit.Literal(&member.Name)
		name := strings.ToLower(strings.TrimSpace(written))
		switch {
		case name != originsKey && !slices.Contains(Keys(), Key(name)):
			continue
		case slices.Contains(seen, name):
			problems = append(problems, fmt.Errorf("it has %s twice", name))
		case name != written:
			problems = append(problems, fmt.Errorf("the key %q must be written %q", written, name))
		}
		seen = append(seen, name)
		problems = append(problems, credential.set(name, member.Value.Pack()))
	}
	for _, problem := range append(problems, credential.check(encrypted)) {
		if problem != nil {
			return credential, problem
		}
	}
	return credential, nil
}

func (c *Credential) set(name string, value []byte) error {
	if name != originsKey {
		parsed, err := parseValue(value)
		if err != nil {
			return fmt.Errorf("%s %w", name, err)
		}
		if !parsed.IsZero() {
			c.Values[Key(name)] = parsed
		}
		return nil
	}
	var entries []string
	if json.Unmarshal(value, &entries) != nil {
		return fmt.Errorf(`%s must be a list such as ["https://example.com"]`, name)
	}
	for i, entry := range entries {
		exact, err := origin.ParseExact(entry)
		if err != nil {
			return fmt.Errorf("%s[%d]: %w", name, i, err)
		}
		c.Origins = append(c.Origins, exact)
	}
	return nil
}

func (c *Credential) check(encrypted bool) error {
	if len(c.Origins) == 0 {
		return fmt.Errorf("%s names no origin", originsKey)
	}
	if !encrypted && len(c.secrets()) > 0 {
		return errNotEncrypted()
	}
	if seed := c.Values[TOTP].Text; seed != "" {
		_, err := parseGenerator(seed)
		return err
	}
	return nil
}

func (c *Credential) marshal() ([]byte, error) {
	text, err := json.MarshalIndent(struct {
		Origins  []origin.Origin `json:"allowed_origins"`
		Username Value           `json:"username,omitzero"`
		Password Value           `json:"password,omitzero"`
		TOTP     Value           `json:"totp,omitzero"`
	}{c.Origins, c.Values[Username], c.Values[Password], c.Values[TOTP]}, "", "  ")
	return append(text, '\n'), err
}

// secrets returns those that the file itself holds.
func (c *Credential) secrets() []string {
	return slices.Concat(secretsIn(Password, c.Values[Password].Text), secretsIn(TOTP, c.Values[TOTP].Text))
}
