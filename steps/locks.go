package steps

import (
	"errors"
	"fmt"

	"github.com/pquerna/otp/totp"

	"diwall/harness"
)

func init() {
	define(`the field {text} holds a current code of the seed {text}`, func(s *Scenario, id, seed string) error {
		values, err := s.evaluate("document.getElementById(" + encode(id) + ").value")
		code := plainText(values)
		if err != nil || !totp.Validate(code, seed) {
			return errors.Join(fmt.Errorf("the field holds %q", code), err)
		}
		s.Expected.Secrets = append(s.Expected.Secrets, `"`+code)
		return nil
	})
	define(`the model is told of the refusal`, (*Scenario).isToldOfRefusal)
}

// isToldOfRefusal looks in the call's result, and then observes: a request may be refused after its call has returned.
func (s *Scenario) isToldOfRefusal() error {
	told := func(r harness.Result) bool {
		return r.Code() == "confirmation_denied" || match(r.Envelope, "server.notices", "(present)") == nil
	}
	var failure error
	untold := harness.Eventually(func() error {
		if failure = s.endsWith("ok, confirmation_denied"); failure != nil {
			return nil
		}
		return s.withResult(func(r harness.Result) error {
			if told(r) {
				return nil
			}
			return errors.Join(errors.New("no result has told of it"), s.callOnTab("observe", object{}))
		})
	})
	return errors.Join(failure, untold)
}
