package apps

import (
	"errors"
	"fmt"

	"diwall/harness"
)

// signIn is a sign-in page, and the name that it takes.
type signIn struct{ path, user string }

// submitSignIn fills the password field and the text field before it, in a way that frameworks notice.
const submitSignIn = `(() => {
	const secret = document.querySelector('input[type=password]');
	if (!secret || window.submitted) return Boolean(secret);
	const name = [...secret.form.querySelectorAll('input[type=text], input[type=email]')][0];
	for (const [field, value] of [[name, %q], [secret, %q]]) {
		if (!field) continue;
		Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(field, value);
		field.dispatchEvent(new Event('input', {bubbles: true}));
	}
	window.submitted = setTimeout(() => secret.form.requestSubmit(), 200);
	return true;
})()`

// SignIn signs the browser in, as the operator does before lending it.
func (a *App) SignIn(browser *harness.Browser) error {
	for _, page := range a.signIns {
		tab, err := browser.OpenTab(a.URL + page.path)
		if err != nil {
			return err
		}
		for _, step := range []string{
			fmt.Sprintf(submitSignIn, page.user, Password),
			`!window.submitted && !document.querySelector('input[type=password][name*=pass i]')`,
		} {
			if err := awaitTrue(tab, step); err != nil {
				return fmt.Errorf("signing in at %s: %w", page.path, err)
			}
		}
		if err := tab.Close(); err != nil {
			return err
		}
	}
	return nil
}

func awaitTrue(tab harness.Tab, script string) error {
	return harness.Eventually(func() error {
		value, err := tab.Evaluate(script)
		if err == nil && value != true {
			return errors.New("the page has not come")
		}
		return err
	})
}
