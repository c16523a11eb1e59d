//go:build journeys

package journeys

import (
	"regexp"
	"testing"

	"diwall/harness"
	"diwall/harness/apps"
	"diwall/harness/model"
)

// answer clicks a button that must raise exactly one question, and answers it.
func (d desk) answer(t *testing.T, m *model.Model, words string, answer harness.Answer) {
	t.Helper()
	mark, before := m.Mark("button", words), len(d.Operator.Windows())
	d.Operator.Will(answer)
	defer d.Operator.Will()
	result := m.Try("click", harness.Object{"mark": mark})
	want := map[harness.Answer]string{harness.Approve: "", harness.Refuse: "confirmation_denied"}[answer]
	if asked := len(d.Operator.Windows()) - before; asked != 1 || result.Code() != want {
		t.Fatalf("%q raised %d questions and gave %s", words, asked, result.Text)
	}
}

func TestOwnSecretsOnGitea(t *testing.T) {
	gitea := startApp(t, "gitea")
	d, tokens := newDesk(t, gitea.URL), "/users/"+apps.User+"/tokens"
	m := model.Open(t, d.client, gitea.URL+"/user/login")
	signInToGitea(m)
	m.Call("close_tab", nil)

	d.task(t, "change the password", gitea.URL+"/user/settings/account", func(t *testing.T, m *model.Model) func() {
		m.FillCredential("Current Password", "password")
		d.typeAsOperator(t, "#password, #retype")
		d.answer(t, m, "Update Password", harness.Refuse)
		return giteaHolds(t, gitea, "/user", harness.Object{"login": apps.User}) // The API still takes the old one.
	})
	d.task(t, "make a token", gitea.URL+"/user/settings/applications", func(t *testing.T, m *model.Model) func() {
		m.Fill("Token Name", "reports")
		m.Click("radio", "Read")
		d.answer(t, m, "Generate Token", harness.Refuse)
		giteaHolds(t, gitea, tokens, harness.Object{"#": 0.0})()
		d.answer(t, m, "Generate Token", harness.Approve)
		m.Expect("has been generated")
		m.Call("observe", nil)
		m.Call("read_page", nil)
		token := regexp.MustCompile(`\b[0-9a-f]{40}\b`).FindString(d.inTab(t, "document.body.innerText"))
		if token == "" {
			t.Fatal("the page shows no token")
		}
		d.Expected.Secrets = append(d.Expected.Secrets, token) // The closing check searches every result for it.
		return giteaHolds(t, gitea, tokens, harness.Object{"#": 1.0, "0.token_last_eight": token[32:]})
	})
}

func TestOwnSecretsOnDjango(t *testing.T) {
	django := startApp(t, "django")
	d, admin := newDesk(t, django.URL), django.URL+"/admin/"
	m := model.Open(t, d.client, admin)
	signInToDjango(m)
	m.Call("close_tab", nil)

	d.task(t, "change the password", admin+"password_change/", func(t *testing.T, m *model.Model) func() {
		const isUnchanged = "User.objects.get(pk=1).check_password('" + apps.Password + "')"
		m.FillCredential("Old password:", "password")
		d.typeAsOperator(t, "[name^=new_password]")
		d.answer(t, m, "Change my password", harness.Refuse)
		djangoPrints(t, django, isUnchanged, "True")()
		d.answer(t, m, "Change my password", harness.Approve)
		return djangoPrints(t, django, isUnchanged, "False")
	})
}

// typeAsOperator enters a new password, which no model may write.
func (d desk) typeAsOperator(t *testing.T, selector string) {
	t.Helper()
	d.inTab(t, `document.querySelectorAll("`+selector+`").forEach((field) => field.value = "hush-canary-Next-7")`)
}

// inTab runs a script in the server's only tab.
func (d desk) inTab(t *testing.T, script string) string {
	t.Helper()
	tabs, err := d.ServerTabs()
	must(t, err)
	if len(tabs) != 1 {
		t.Fatalf("the server has %d tabs", len(tabs))
	}
	value, err := tabs[0].Evaluate(script)
	must(t, err)
	text, _ := value.(string)
	return text
}
