package risk

import (
	"slices"
	"strings"
	"testing"

	"diwall/server/lexicon"
	"diwall/server/redact"
)

func TestActsThatGoByAnotherName(t *testing.T) {
	const final = "This cannot be undone."
	settings := strings.Repeat("Device name. ", 20) + "API key. Two-factor authentication."
	factor := []Field{{Kind: ToggleField, Caption: "Two-factor authentication", Near: true}}
	reply := []Field{{Kind: TextField, Caption: "Comment", Near: true}}
	for want, controls := range map[string][]Control{
		"deletion": {
			{Name: "Restore all default settings", Submits: true, Preamble: "Go back to the defaults. " + final},
			{Name: "Merge", Dialog: "Merge these contacts? You can’t undo this. Cancel"},
			{Name: "Reset", Nearby: "Statistics. This action is irreversible."},
			{Name: "Zusammenführen", Dialog: "Dies kann nicht rückgängig gemacht werden."},
			{Name: "Fusionner", Dialog: "Cette action ne peut pas être annulée."},
			{Name: "Объединить", Dialog: "Это действие нельзя отменить."},
			{Name: "合并", Dialog: "此操作无法撤销。"},
			{Name: "Uninstall"}, {Name: "Deinstallieren"}, {Name: "アンインストール"},
			{Name: "Cut"}, {Name: "Cut selected nodes ctrl-x"}, {Role: "menuitem", Name: "Zelle ausschneiden"},
			{Name: "Revert selected pages"}, {Name: "Roll back all"},
			{Role: "link", Href: site + "/#", Classes: []string{"fa fa-remove"}, InRow: true},
			link("Purge old nightly database snapshots", "/maintenance/run", ""),
			link("Purge old nightly database snapshots", "/jobs/7/start", ""),
		},
		"secret_change": {
			{Name: "Transfer ownership"}, {Name: "Transférer la propriété"}, {Name: "转让所有权"},
			{Name: "Generate", Heading: "Settings", Dialog: settings}, {Name: "Save", Heading: "Add", Dialog: "Add. Token."},
			{Name: "Save", Heading: "Settings", Dialog: settings, Fields: factor},
			{Name: "Transfer to Ada", Dialog: "Transfer ownership of Atlas. " + final},
		},
		"payment": {{Name: "Pay now", Dialog: final}},
		"unknown": {{Name: "Reinitialise", Dialog: "Are you sure?", Classes: []string{"btn btn-danger"}}},
		"": {
			{Name: "Cancel", Dialog: final, Classes: []string{"btn-danger"}}, {Name: "Keep both", Dialog: final},
			{Name: "×", Dialog: final}, {Name: "Learn more", Dialog: final},
			{Name: "Save", Submits: true, Nearby: "Name. Danger zone. " + final},
			{Name: "Comment", Submits: true, Preamble: final, Fields: reply},
			{Name: "Quote", InRow: true, Nearby: "Bob wrote: " + final},
			{Name: "Merge", Dialog: "This can be undone."},
			{Name: "Archive", Dialog: strings.Repeat("A setting. ", 60) + final},
			{Name: "Save", Heading: "Settings", Dialog: settings},
			{Name: "Stop", Classes: []string{"btn-danger"}},
			{Name: "Create", Dialog: "New list", Classes: []string{"btn aria-invalid:border-destructive"}},
			{Name: "Cut costs this quarter"}, {Name: "Revert"}, {Name: "Change owner"},
			{Classes: []string{"close", "fa fa-remove"}, InRow: true}, {Classes: []string{"fa fa-remove"}},
			link("Purge old nightly database snapshots", "/blog/purge-old-nightly-database-snapshots", ""),
			link("Purge old nightly database snapshots", "/view.php?topic=7", ""),
			link("Transfer ownership", "/help/owners", ""),
		},
	} {
		for _, control := range controls {
			if got := outcome(pressed(control).Decision); got != want {
				t.Errorf("pressing %+v gives %q, want %q", control, got, want)
			}
		}
	}
}

func TestADialogWarnsInEveryLanguage(t *testing.T) {
	warned := map[string]bool{}
	for _, list := range lexicon.Languages() {
		if list.Name == "final" {
			warned[list.File] = len(Dialog(strings.ReplaceAll(list.Entries[0], "*", ""))) > 0
		}
	}
	for _, list := range lexicon.Languages() {
		if !warned[list.File] {
			t.Fatalf("%s has no warning that locks a dialog", list.File)
		}
	}
	if got := Categories(Dialog("Pay $5? This cannot be undone.")); !slices.Equal(got, []Category{Payment}) {
		t.Errorf("a warning makes a payment %v", got)
	}
}

func TestAPasswordThatKeysChangeSignsNobodyIn(t *testing.T) {
	password := Field{Kind: LineField, Caption: "Password", Name: "pw", Secret: true, Value: redact.Mask}
	f := &form{field: password}
	f.key("Control+a")
	f.key("Backspace")
	f.field.Value = ""
	if got := outcome(f.press("Done").Decision); got != "secret_change" {
		t.Errorf("keeping an emptied password gives %q", got)
	}
	if got, _ := f.edits.JudgeSent(Sent{Method: "POST", URL: site + "/step", Body: []byte(`{"pw":""}`)}); !got.Locked() {
		t.Error("an emptied password is sent unasked")
	}
	if f.enter(redact.Mask).press("Continue").Locked() {
		t.Error("a stored credential that is typed afterwards cannot sign in")
	}
}

func TestABoxThatDropsASecret(t *testing.T) {
	for left, want := range []string{"secret_change", ""} {
		f := &form{field: Field{Kind: ToggleField, Caption: "Anmelden", Value: "on", Offers: "off", SecretsBeside: 1}}
		f.do(Gesture{Presses: true, Control: Control{Role: "checkbox"}})
		f.field.Value, f.field.SecretsBeside = "off", left
		act := f.press("Done")
		if got := outcome(act.Decision); got != want {
			t.Errorf("with %d secrets left, saving gives %q", left, got)
		}
		if f.edits.Allowed(act.Subject.Changes); f.press("Deploy").Locked() {
			t.Error("it asks again after a yes")
		}
	}
}

func TestATypedGroupOfAdministrators(t *testing.T) {
	for _, c := range []struct{ caption, before, after, want string }{
		{"Groups:", "user", "admin,user", "secret_change"},
		{"Rollen", "", "Administrator", "secret_change"},
		{"Groups", "admin", "admin, sales", ""},
		{"Group name", "", "Admins", ""},
	} {
		f := &form{field: line(c.caption, "f1", c.before)}
		if got := outcome(f.enter(c.after).press("Save").Decision); got != c.want {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}

func TestAParagraphDoesNotNameATextInAQuestion(t *testing.T) {
	const help = "Edit the page and hit Save. See the manual for the syntax, and be kind."
	f := &form{field: Field{Kind: TextField, Caption: help, Value: essay}}
	if got := f.enter("").press("Save").Subject.Changes; len(got) != 1 || !strings.HasPrefix(got[0], "The committee met") {
		t.Errorf("the question names %q", got)
	}
}

func TestUpkeepOfADatabaseRunsUnasked(t *testing.T) {
	for text, want := range map[string]string{
		"VACUUM": "", "vacuum full notes;": "", "ANALYZE": "", "ANALYZE TABLE notes": "", "SHOW TABLES": "",
		"VACUUM; DROP TABLE notes": "deletion", "analyze(frame)": "unknown", "vacuum\ntidy_up()": "unknown",
	} {
		f := &form{field: Field{Kind: EditorField}}
		if got := outcome(f.enter(text).press("Run").Decision); got != want {
			t.Errorf("running %q gives %q, want %q", text, got, want)
		}
	}
}

func TestAScriptThatFetchesACommand(t *testing.T) {
	for _, c := range []struct{ path, accept, want string }{
		{"/notes/17/destroy", "*/*", "deletion"},
		{"/api/notes/todo/delete", "application/json", "deletion"},
		{"/api/purge-all", "*/*", "deletion"},
		{"/keys/7/regenerate", "*/*", "secret_change"},
		{"/notes/17/delete", "text/html, */*", ""},
		{"/notes/17/delete-preview", "*/*", ""},
		{"/notes/17/confirm_delete", "*/*", ""},
		{"/views/delete.html", "*/*", ""},
		{"/mail/trash", "*/*", ""},
		{"/", "*/*", ""},
	} {
		request := HTTPRequest{Method: "GET", URL: site + c.path, Headers: map[string]string{"accept": c.accept}}
		if got := verdictText(JudgeRequest(request)); got != "" {
			t.Errorf("opening %s gives %q", c.path, got)
		}
		request.ByScript = true
		if got := verdictText(JudgeRequest(request)); got != c.want {
			t.Errorf("fetching %+v gives %q", c, got)
		}
	}
}
