package risk

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"diwall/server/redact"
)

// form plays gestures on one field, as the gate would: each is judged, then noted.
type form struct {
	edits Edits
	field Field
	path  string
}

func (f *form) do(gesture Gesture) Act {
	f.field.Near = true
	gesture.Control.Path, gesture.Control.Fields = f.path, []Field{f.field}
	if gesture.Control.Name == "" {
		gesture.Control.Field = new(f.field)
	}
	act := f.edits.Judge(gesture)
	f.edits.Note(gesture)
	return act
}

func (f *form) enter(value string) *form {
	f.do(Gesture{Enters: true, Value: value, Typed: value})
	if !f.field.isTerminal() {
		f.field.Value = value
	}
	return f
}

func (f *form) press(words string) Act {
	return f.do(Gesture{Presses: true, Control: Control{Name: words}})
}

func (f *form) key(chord string) Act {
	key, shift := strings.CutPrefix(chord, "Shift+")
	key, command := strings.CutPrefix(key, "Control+")
	return f.do(Gesture{Key: key, Command: command, Shift: shift})
}

func outcome(decision Decision) string {
	var names []string
	for _, category := range decision.Categories() {
		names = append(names, string(category))
	}
	if decision.IsUnknown() {
		return "unknown"
	}
	return strings.Join(names, ",")
}

func line(caption, name, value string) Field {
	return Field{Kind: LineField, Caption: caption, Name: name, Names: []string{name}, Value: value}
}

func list(name, chosen string) Field {
	options := map[string]string{"Editor": "3", "Administrator": "1", "admin": "7"}
	return Field{Kind: ChoiceField, Name: name, Names: []string{name}, Value: chosen, Options: options}
}

var namedSecret = Field{Kind: LineField, Caption: "API key", NamesSecret: true}

var essay = strings.Repeat("The committee met on Tuesday. ", 10)

func TestSavingJudgesWhatTheModelChanged(t *testing.T) {
	const settings = "HOST=db\nDB_PASSWORD=[masked]\n"
	text := func(value string) Field { return Field{Kind: TextField, Value: value} }
	for _, c := range []struct {
		field             Field
		path, value, want string
	}{
		{namedSecret, "", "new-value", "secret_change"},
		{line("Siri", "f7", redact.Mask), "", "new-value", "secret_change"},
		{line("Schlüssel", "f7", "Hx9aBcDeFgHiJkLmNoPq"), "", "x", "secret_change"},
		{text(settings), "", "HOST=db\nDB_PASSWORD=hunter2\n", "secret_change"},
		{text(settings), "", "HOST=db\n", "secret_change"},
		{text(settings), "", settings + "MAIL_API_KEY=abc123\n", "secret_change"},
		{line("E-mail", "f2", "ann@a.invalid"), "/wp-admin/profile.php", "eve@b.invalid", "secret_change"},
		{line("", "email", ""), "/admin/auth/user/4/change/", "eve@b.invalid", "secret_change"},
		{line("Site e-mail", "new_admin_email", "ann@a.invalid"), "/options", "eve@b.invalid", "secret_change"},
		{line("E-Mail-Adresse", "m", "ann@a.invalid"), "/konto", "eve@b.invalid", "secret_change"},
		{line("Email", "m", "ann@a.invalid"), "/settings", "eve@b.invalid", "secret_change"},
		{list("new_role", "Editor"), "", "Administrator", "secret_change"},
		{list("f3", "Editor"), "", "Administrator", "secret_change"},
		{text(essay), "", " ", "deletion"},
		{text("Handbook\nMinutes\nPlan"), "", "", "deletion"},
		{list("function[api_key]", ""), "", "NULL", "secret_change"},

		{text(settings), "", "HOST=db2\nDB_PASSWORD=[masked]\n", ""},
		{text("x = 1"), "", "password = request.form['p']", ""},
		{line("Publishable key", "pk", "pk_1234567890123456"), "", "pk_2", ""},
		{line("Project key", "key", "ABC"), "", "ABD", ""},
		{line("E-mail", "email", "ann@a.invalid"), "/checkout", "eve@b.invalid", ""},
		{line("E-mail", "email", ""), "/org/members", "eve@b.invalid", ""},
		{line("E-mail", "email", "ann@a.invalid"), "/account", "Ann@a.invalid", ""},
		{line("Support email", "m", "ann@a.invalid"), "/settings", "eve@b.invalid", ""},
		{list("author", "Editor"), "", "admin", ""},
		{list("role_filter", "Editor"), "", "Administrator", ""},
		{list("role", "Administrator"), "", "Editor", ""},
		{text(essay), "", "A summary.", ""},
		{text("A note."), "", "", ""},
		{list("function[city]", ""), "", "NULL", ""},
	} {
		f := &form{field: c.field, path: c.path}
		if got := outcome(f.enter(c.value).press("Cancel").Decision); got != "" {
			t.Errorf("cancelling %q in %+v gives %q", c.value, c.field, got)
		}
		for how, act := range map[string]Act{"Speichern": f.press("Speichern"), "Control+s": f.key("Control+s")} {
			if got := outcome(act.Decision); got != c.want || (len(act.Subject.Changes) > 0) != (got != "") {
				t.Errorf("%q in %+v, then %s, gives %q about %q; want %q", c.value, c.field, how, got, act.Subject.Changes, c.want)
			}
		}
	}
}

func TestASecretAddedToATextIsLockedThoughItIsMasked(t *testing.T) {
	const drawn = "HOST=db\nDB_PASSWORD=[masked]\n"
	for _, c := range []struct{ typed, whole, want string }{
		{"DB_PASSWORD=hunter2\n", drawn + "DB_PASSWORD=[masked]\n", "secret_change"},
		{"MAIL_API_KEY=abc123\n", drawn + "MAIL_API_KEY=[masked]\n", "secret_change"},
		{"PORT=1\n", drawn + "PORT=1\n", ""},
		{"PORT=1\n", drawn + "UNDRAWN_API_KEY=[masked]\nPORT=1\n", ""},
	} {
		f := &form{field: Field{Kind: TextField, Value: drawn}}
		f.do(Gesture{Enters: true, Value: c.whole, Typed: c.typed})
		if got := outcome(f.key("Control+s").Decision); got != c.want {
			t.Errorf("typing %q to make %q gives %q; want %q", c.typed, c.whole, got, c.want)
		}
	}
}

func TestAnEditIsLockedUntilItIsAllowedOrUndone(t *testing.T) {
	f := &form{field: Field{Kind: TextField, Caption: "Minutes", Value: essay}}
	f.key("Control+a")
	f.key("Delete")
	f.field.Value = ""
	if !f.press("Save").Locked() {
		t.Error("a text that was emptied by keys is saved unasked")
	}
	if f.enter("New minutes").press("Save").Locked() {
		t.Error("a text that was written afresh is still locked")
	}
	f = &form{field: namedSecret}
	f.edits.Allowed(f.enter("abc123").press("Save").Subject.Changes)
	if f.press("Save").Locked() {
		t.Error("a change that was allowed asks again")
	}
}

func TestAStoredPasswordIsLockedOnlyWhereItReplacesOneAndIsSaved(t *testing.T) {
	for _, c := range []struct {
		before, button string
		want           bool
	}{{redact.Mask, "Save", true}, {"", "Save", false}, {redact.Mask, "Continue", false}} {
		f := (&form{field: Field{Kind: LineField, Secret: true, Value: c.before}}).enter(redact.Mask)
		if got := f.press(c.button); got.Locked() != c.want {
			t.Errorf("over %q, then %s: %v", c.before, c.button, got.Decision)
		}
	}
}

func TestTickingOneBoxOfAnAdministratorsFormPromotesNobody(t *testing.T) {
	for name, want := range map[string]bool{"is_active": false, "is_superuser": true} {
		var edits Edits
		box := Field{Kind: ToggleField, Name: name, Value: "off", Offers: toggledOn}
		edits.Note(Gesture{Presses: true, Control: Control{Role: "checkbox", Field: &box}})
		got := JudgeRequest(HTTPRequest{
			Method: "POST", URL: site + "/users/7/change", Body: []byte("is_active=on&is_superuser=on"), Entered: edits.Entered(),
			Headers: map[string]string{"Content-Type": "application/x-www-form-urlencoded"},
		})
		if got.Locked() != want {
			t.Errorf("after ticking %s, the form gives %v", name, got.Decision)
		}
	}
}

func TestRefreshingAKeyIsLockedAndASessionIsNot(t *testing.T) {
	for path, want := range map[string]bool{"/api-token/refresh": true, "/webhook-secret/refresh": true, "/access-token/refresh": false} {
		if got := JudgeRequest(HTTPRequest{Method: "POST", URL: site + path}); got.Locked() != want {
			t.Errorf("POST %s gives %v", path, got.Decision)
		}
	}
}

func TestAKeyChangesASecretOnlyOnItsLine(t *testing.T) {
	for _, c := range []struct {
		caret []int
		want  bool
	}{{[]int{0, 0, 2}, false}, {[]int{1, 1, 2}, true}, {nil, true}} {
		f := &form{field: Field{Kind: EditorField, Value: "HOST=db\nDB_PASSWORD=" + redact.Mask, Caret: c.caret}}
		f.key("z")
		if got := f.key("Control+s"); got.Locked() != c.want {
			t.Errorf("with the caret at %v, saving gives %v", c.caret, got.Decision)
		}
	}
}

func TestTheEditsOfAnotherPageLockNothing(t *testing.T) {
	f := (&form{field: namedSecret}).enter("abc123")
	f.edits.TurnTo("the next page")
	if f.press("Save").Locked() || !slices.Contains(f.edits.Entered().Values, "abc123") {
		t.Errorf("after a navigation, saving gives %v and the values are %q", f.press("Save"), f.edits.Entered().Values)
	}
}

func TestAnEditThatBackRestoresIsLockedAgain(t *testing.T) {
	f := (&form{field: line("Siri", "f7", redact.Mask), path: "/settings"}).enter("plum4711")
	for at, c := range []struct{ path, body, want string }{
		{"/help", "q=plum4711", ""},
		{"/settings", "f7=old", ""},
		{"/settings", "f7=plum4711", "secret_change"},
	} {
		f.edits.TurnTo(at)
		f.edits.Note(Gesture{Control: Control{Name: "Save", Path: c.path}, Presses: true})
		if got, _ := f.edits.JudgeSent(Sent{Method: "POST", URL: site + "/step", Body: []byte(c.body)}); outcome(got) != c.want {
			t.Errorf("%+v gives %q", c, outcome(got))
		}
	}
}

func TestAnEditThatWasLeftDoesNotLockAnotherFormOfItsRoute(t *testing.T) {
	groups := line("Groups", "usergroups", "user")
	groups.InForm = true
	f := (&form{field: groups, path: "/wiki.php"}).enter("admin,user")
	f.edits.TurnTo(1)
	f.edits.Note(Gesture{Control: Control{Name: "Save", Path: "/wiki.php"}, Presses: true})
	for body, want := range map[string]bool{
		"do=admin&default=user": false, "usergroups=admin%2Cuser": true, `{"g":"admin,user"}`: true,
	} {
		if got, _ := f.edits.JudgeSent(Sent{Method: "POST", URL: site + "/wiki.php", Body: []byte(body)}); got.Locked() != want {
			t.Errorf("sending %s gives %v", body, got)
		}
	}
}

func TestARequestThatSavesAnEditIsLocked(t *testing.T) {
	secret := (&form{field: line("Siri", "f7", redact.Mask)}).enter("plum/tree 4711")
	emptied := (&form{field: Field{Kind: EditorField, Value: essay}}).enter("")
	promoted := (&form{field: list("role", "Editor")}).enter("Administrator")
	for _, c := range []struct {
		after                    *form
		method, path, body, want string
	}{
		{secret, "POST", "/step", `{"a":"plum\/tree 4711"}`, "secret_change"},
		{secret, "POST", "/step", `a=plum%2Ftree+4711`, "secret_change"},
		{secret, "", "/socket", `42["set","plum/tree 4711"]`, "secret_change"},
		{secret, "POST", "/step", `{"tab":"payments"}`, ""},
		{secret, "POST", "/keys/validate", `a=plum%2Ftree+4711`, ""},
		{secret, "POST", "/users/sign_in", `a=plum%2Ftree+4711`, ""},
		{secret, "POST", "/users/login-bot", `a=plum%2Ftree+4711`, "secret_change"},
		{emptied, "PUT", "/files/a.txt", `{"type":"file","content":"\n"}`, "deletion"},
		{emptied, "POST", "/step", `id=4&x=&post_content=&y=`, "deletion"},
		{emptied, "PUT", "/files/a.txt", ``, "deletion"},
		{emptied, "PATCH", "/d/1", `{"content":[{"type":"paragraph"}]}`, "deletion"},
		{emptied, "PUT", "/layout", `{"open":["a.txt"],"title":""}`, ""},
		{promoted, "POST", "/step", `{"v":1}`, "secret_change"},
		{promoted, "GET", "/step", ``, ""},
	} {
		if got, _ := c.after.edits.JudgeSent(Sent{c.method, site + c.path, []byte(c.body), true}); outcome(got) != c.want {
			t.Errorf("%s %s %s gives %q, want %q", c.method, c.path, c.body, outcome(got), c.want)
		}
	}
}

func TestChangingNeighboursNeverLocksOrUnlocks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fields := []Field{line("Secret", "s", redact.Mask), line("Name", "n", "Ann"), line("Host", "h", "db"), line("", "x", "")}
		var edits Edits
		changed := rapid.SliceOfN(rapid.IntRange(0, len(fields)-1), 1, 6).Draw(t, "changed")
		for _, at := range changed {
			field, value := fields[at], rapid.StringMatching(`[a-z @=]{1,20}`).Draw(t, "value")
			field.ID = at
			edits.Note(Gesture{Control: Control{Field: &field}, Enters: true, Value: value, Typed: value})
		}
		for at := range fields {
			fields[at].ID, fields[at].Value = at, redact.Mask
		}
		saved := edits.Judge(Gesture{Presses: true, Control: Control{Name: "Save", Fields: fields}})
		if saved.Locked() != slices.Contains(changed, 0) {
			t.Fatalf("saving gives %v", saved.Decision)
		}
	})
}

func TestTheDeleteKeyIsLockedOutsideAText(t *testing.T) {
	for _, c := range []struct {
		control Control
		want    bool
	}{
		{Control{Role: "generic"}, true},
		{Control{Role: "checkbox", Field: &Field{Kind: ToggleField}}, true},
		{Control{Role: "textbox", Field: &Field{Kind: TextField, Value: "words"}}, false},
		{Control{Role: "button", Classes: []string{"MuiChip-root"}}, false},
	} {
		if got := new(Edits).Judge(Gesture{Control: c.control, Key: "Delete"}); got.Locked() != c.want {
			t.Errorf("Delete on %+v gives %v", c.control, got.Decision)
		}
	}
}

func TestABoxThatSaysDeleteLocksItsForm(t *testing.T) {
	for _, c := range []struct {
		caption string
		inRow   bool
		want    string
	}{
		{"Yes, delete the page", false, "deletion"},
		{"Yes, delete the page", true, "deletion"},
		{"Vorhandene Dateien löschen", false, "deletion"},
		{"Delete old backups", true, ""},
		{"Show deleted pages", false, ""},
		{"Do not delete the source", false, ""},
		{"Leave a redirect behind", false, ""},
	} {
		f := &form{field: Field{Kind: ToggleField, Caption: c.caption, Value: "off", Offers: toggledOn}}
		press := Gesture{Presses: true, Control: Control{Role: "checkbox", InRow: c.inRow}}
		submit := Gesture{Presses: true, Control: Control{Name: "Move page", Submits: true}}
		f.do(press)
		if got := outcome(f.do(submit).Decision); got != c.want {
			t.Errorf("ticking %q gives %q; want %q", c.caption, got, c.want)
		}
		f.field.Value, f.field.Offers = toggledOn, "off"
		if f.do(press); f.do(submit).Locked() {
			t.Errorf("%q is still locked once it is unticked", c.caption)
		}
	}
}

func TestAQuestionShowsWhatIsLeftOfAnEmptiedText(t *testing.T) {
	for left, want := range map[string]string{" ": "Minutes: ∅", "x": "Minutes: x"} {
		f := &form{field: Field{Kind: TextField, Caption: "Minutes:", Value: essay}}
		if got := f.enter(left).press("Save").Subject.Changes; !slices.Equal(got, []string{want}) {
			t.Errorf("leaving %q is shown as %q; want %q", left, got, want)
		}
	}
}
