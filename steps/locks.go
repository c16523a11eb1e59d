package steps

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/pquerna/otp/totp"

	"diwall/harness"
)

func init() {
	define(`the evidence {text} shows no magenta`, (*Scenario).evidenceIsMasked)
	define(`the field {text} holds a current code of the seed {text}`, func(s *Scenario, id, seed string) error {
		values, err := s.evaluate("document.getElementById(" + encode(id) + ").value")
		code := plainText(values)
		if err != nil || !totp.Validate(code, seed) {
			return errors.Join(fmt.Errorf("the field holds %q", code), err)
		}
		s.Expected.Secrets = append(s.Expected.Secrets, `"`+code)
		return nil
	})
	// The refusal takes a moment to reach the server, and may come back as an error or as a notice.
	define(`a later observation tells of the refusal`, func(s *Scenario) error {
		return harness.Eventually(func() error {
			if err := errors.Join(s.callOnTab("observe", object{}), s.endsWith("ok, confirmation_denied")); err != nil {
				return err
			}
			return s.withResult(func(r harness.Result) error {
				if r.Code() != "" {
					return nil
				}
				return match(r.Envelope, "server.notices", "(present)")
			})
		})
	})
}

// evidenceIsMasked checks the pictures that the call left, by name or pattern.
func (s *Scenario) evidenceIsMasked(names string) error {
	result, err := s.result()
	if err != nil {
		return err
	}
	for _, name := range list(names) {
		paths, _ := filepath.Glob(filepath.Join(s.Root, "evidence", "*", harness.At[string](result.Envelope, "server.operation_id"), name))
		if len(paths) != 1 {
			return fmt.Errorf("the call's evidence %s is [%s]", name, strings.Join(paths, ", "))
		}
		content, err := os.ReadFile(paths[0])
		if err != nil {
			return err
		}
		picture, _, err := image.Decode(bytes.NewReader(content))
		if err != nil {
			return err
		}
		if count := countPixels(picture, magenta); count > 0 {
			return fmt.Errorf("%s has %d magenta pixels", name, count)
		}
	}
	return nil
}
