package risk

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const site = "https://app.example.invalid"

// anyRule stands for the rules that judge a form's or a link's request.
const anyRule Rule = ""

func pressed(control Control) Act { return new(Edits).Judge(Gesture{Control: control, Presses: true}) }

func link(words, path string, place LinkPlace) Control {
	return Control{Role: "link", Name: words, Href: site + path, Place: place}
}

func bulk(chosen, value string) Control {
	list := Field{Kind: ChoiceField, Near: true, Value: chosen, Options: map[string]string{chosen: value}}
	return Control{Name: "Apply", Ticked: 2, Fields: []Field{list}}
}

func TestGestureFindsEachKindOfEvidence(t *testing.T) {
	post := func(name, path string, fields map[string]string) Control {
		return Control{Name: name, Submits: true, FormMethod: "POST", FormAction: site + path, FormFields: fields}
	}
	for _, c := range []struct {
		control Control
		want    Finding
	}{
		{Control{Name: "Pay now"}, Finding{Payment, ruleWords}},
		{Control{Name: "Delete", Heading: "Search service"}, Finding{Deletion, ruleWords}},
		{Control{Name: "Remove", Heading: "Your cart", Path: "/alice/cart"}, Finding{Deletion, ruleWords}},
		{Control{Name: "Delete", Hints: []string{"shopping-cart"}}, Finding{Deletion, ruleWords}},
		{Control{Name: "Delete query.sql"}, Finding{Deletion, ruleWords}},
		{Control{Name: "Delete Search service"}, Finding{Deletion, ruleWords}},
		{Control{Name: "Remove link-checker"}, Finding{Deletion, ruleWords}},
		{Control{Name: "Confirm “Delete”"}, Finding{Deletion, ruleWords}},
		{Control{Name: "Drop column"}, Finding{Deletion, ruleWords}},
		{link("Delete", "/index.php", ""), Finding{Deletion, ruleWords}},
		{link("Delete", "/notes/7", linkTitles), Finding{Deletion, ruleWords}},
		{link("Delete account", "/close", ""), Finding{Deletion, ruleWords}},
		{link("Delete Quarterly sales figures", "/r/7", linkCommands), Finding{Deletion, ruleWords}},
		{link("Delete this webhook", "/hooks.php?k=4", linkListed), Finding{Deletion, ruleWords}},
		{link("Delete my account", "/z.php?k=4", linkTitles), Finding{Deletion, ruleWords}},
		{Control{Name: "Delete", Nearby: "Plan: $12 a month", Path: "/team/cart"}, Finding{Deletion, ruleWords}},
		{link("Trash", "/r/7", linkCommands), Finding{Deletion, ruleWords}},
		{link("Pay now", "/invoices/7/go", ""), Finding{Payment, ruleWords}},
		{link("Rotate key", "/k/7", ""), Finding{SecretChange, ruleWords}},
		{Control{Role: "link", Href: site + "/r/7/x", Classes: []string{"fa-trash"}}, Finding{Deletion, ruleIcon}},
		{Control{Name: "Wire to Ada", Nearby: "Balance $310.00"}, Finding{Payment, "beside_a_sum"}},
		{Control{Name: "Make administrator"}, Finding{SecretChange, "grants_admin"}},
		{Control{Name: "Zum Administrator machen"}, Finding{SecretChange, "grants_admin"}},
		{bulk("Move to Trash", "2"), Finding{Deletion, "bulk_action"}},
		{bulk("Futa", "delete_selected"), Finding{Deletion, "bulk_action"}},
		{Control{Role: "option", Name: "Delete branch"}, Finding{Deletion, ruleWords}},
		{Control{Name: "Disable", Heading: "Two-step verification"}, Finding{SecretChange, "under_a_secret"}},
		{Control{Name: "Next", Text: "Delete account"}, Finding{Deletion, ruleWords}},
		{Control{Role: "link", Name: "Delete", Href: site + "/files#"}, Finding{Deletion, ruleWords}},
		{Control{Role: "link", Name: "Delete", Href: site + "/files/delete/7"}, Finding{Deletion, ruleWords}},
		{Control{Role: "link", Name: "Delete", Href: site + "/files/7", Scripted: true}, Finding{Deletion, ruleWords}},
		{Control{Role: "link", Name: "Go on", Href: site + "/account/delete?confirm=1"}, Finding{Deletion, anyRule}},
		{Control{Name: "Yes, I’m sure", Heading: "Delete the group"}, Finding{Deletion, "agrees_to_heading"}},
		{Control{Name: "Yes, I’m sure", Heading: "Are you sure?", Nearby: "All of these will be deleted."}, Finding{Deletion, "agrees_to_text"}},
		{Control{Name: "OK", Dialog: "Your card will be charged €12. OK Cancel"}, Finding{Payment, "agrees_to_dialog"}},
		{Control{Name: "Continuer", Heading: "Supprimer le compte"}, Finding{Deletion, "agrees_to_heading"}},
		{Control{Name: "Regenerate", Heading: "API token"}, Finding{SecretChange, "under_a_secret"}},
		{Control{Name: "Disable", Heading: "Two-factor authentication"}, Finding{SecretChange, "under_a_secret"}},
		{Control{Name: "Subscribe", Nearby: "Premium, $9 a month"}, Finding{Payment, "beside_a_sum"}},
		{Control{Name: "Deactivate", Heading: "Deactivate account"}, Finding{Deletion, "agrees_to_heading"}},
		{Control{Name: "Yes, reset", Dialog: "Delete this project?"}, Finding{Deletion, "agrees_to_dialog"}},
		{Control{Name: "Disconnect", Dialog: "Are you sure? All of your data will be permanently deleted. Cancel"}, Finding{Deletion, "announced"}},
		{Control{Name: "Add 5 seats", Dialog: "Seats. Your card will be charged $60.00 now."}, Finding{Payment, "announced"}},
		{Control{Name: "Switch to Pro", Nearby: "$240 per year, charged today"}, Finding{Payment, "announced"}},
		{Control{Name: "Envoyer", Nearby: "À Jeanne Montant 250,00 €"}, Finding{Payment, "beside_a_sum"}},
		{Control{Role: "generic", Name: "Delete project For good", Lead: "Delete project"}, Finding{Deletion, ruleWords}},
		{Control{Hints: []string{"btn", "fa fa-trash-alt"}}, Finding{Deletion, ruleIcon}},
		{Control{Name: "🗑️"}, Finding{Deletion, ruleIcon}},
		{Control{Name: "Continue", HasCardField: true}, Finding{Payment, "card_field"}},
		{Control{Name: "Save", Submits: true, HasNewPassword: true}, Finding{SecretChange, "new_password"}},
		{post("Yes, I’m sure", "/admin/auth/group/1/delete/", nil), Finding{Deletion, anyRule}},
		{post("Go", "/files", map[string]string{"_method": "delete"}), Finding{Deletion, anyRule}},
		{post("Go", "/files", map[string]string{"action": "delete_selected"}), Finding{Deletion, anyRule}},
	} {
		got := pressed(c.control)
		if !got.holds(c.want) && (c.want.Rule != anyRule || !slices.Contains(got.Categories(), c.want.Category)) {
			t.Errorf("pressing %+v gives %v, want %v", c.control, got.Decision, c.want)
		}
	}
}

func TestEverydayGesturesAreNotLocked(t *testing.T) {
	replyBox := Field{Kind: TextField, Caption: "Comment", Near: true}
	for _, control := range []Control{
		{Name: "Cancel", HasCardField: true, Heading: "Pay now"},
		{Name: "Apply coupon", HasCardField: true},
		{Name: "Show password", HasNewPassword: true},
		{Name: "Sign in", Submits: true, HasNewPassword: true, FormMethod: "POST", FormAction: site + "/user/login"},
		{Name: "No, take me back", Dialog: "Delete this group?"},
		{Name: "Save", Heading: "Delete account"},
		{Name: "Continue", Heading: "Payment"},
		{Name: "Remove", Path: "/cart", Nearby: "Mug $12.00"},
		{Name: "Remove", Containers: []string{"minicart-items"}, Nearby: "Mug $12.00"},
		{Name: "Delete the blue mug from cart"},
		{Name: "Edit “Delete old logo”"},
		{Name: "delete-me.txt"},
		{Name: "Set New Password", HasPopup: true},
		{Name: "Wire Series Of Nodes", Nearby: "Columns: date, amount"},
		{Name: "Drop columns/metrics here or click"},
		{Name: "Approve", InRow: true, Nearby: "Reader 2 How do I delete my account?"},
		{Name: "Approve and Reply", Nearby: "Where do I pay?", Fields: []Field{replyBox}},
		{Role: "row", Name: "Pay the plumber Tuesday"},
		bulk("Approve", "approve"),
		link("Trash (3)", "/posts?status=trash", ""),
		link("Delete account", "/alice/notes/issues/4", linkTitles),
		link("Pay the plumber", "/tasks/4", linkListed),
		{Name: "Move", Dialog: "Move to. Inbox. Deleted messages. Move"},
		{Name: "Cancel", Dialog: "All of your data will be permanently deleted."},
		{Name: "Archive", Dialog: "Your data will not be deleted."},
		{Name: "Continue", Nearby: "Total $84.00"},
		{Name: "Contact sales", Nearby: "$240 per year, billed annually"},
		{Name: "Send", Heading: "Please delete the old logo", Fields: []Field{replyBox}},
		{Name: "Send a new code", Heading: "Two-step verification"},
		{Role: "generic", Name: "Bob Delete old logo", Lead: "Bob"},
		{Name: "Subscribe", Nearby: "Get an email for each comment"},
		{Classes: []string{"icon-trash", "cart-line"}},
		{Role: "textbox", Name: "New password", HasNewPassword: true},
		{Role: "option", Name: "auth | user | Can delete user"},
		{Name: "Edit", Heading: "Change password page is slow"},
		{Role: "radio", Name: "Pay by card"},
		{Role: "link", Name: "Change password", Href: site + "/admin/password_change/"},
		{Role: "link", Name: "Delete button is broken", Href: site + "/alice/notes/issues/4"},
		{Name: "Search", Submits: true, FormMethod: "GET", FormAction: site + "/search", FormFields: map[string]string{"q": ""}},
		{Name: "Comment", Submits: true, FormMethod: "POST", FormAction: site + "/alice/payments/issues/1/comments", Heading: "Delete everything"},
	} {
		if got := pressed(control); got.Locked() || got.IsUnknown() {
			t.Errorf("pressing %+v gives %v, want nothing", control, got.Decision)
		}
	}
}

// chosenName draws a name that a user might give, out of the very words that could excuse an act.
func chosenName() *rapid.Generator[string] {
	words := strings.Fields("shopping cart search filter query star label help copy login wishlist show view no history")
	return rapid.Custom(func(t *rapid.T) string {
		parts := rapid.SliceOfN(rapid.SampledFrom(words), 2, 3).Draw(t, "words")
		return rapid.SampledFrom([]string{
			strings.Join(parts, "-"), strings.Join(parts, "_"), parts[0] + ".sql", "“" + strings.Join(parts, " ") + "”",
		}).Draw(t, "form")
	})
}

func TestAChosenNameNeverUnlocks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		verb := rapid.SampledFrom([]string{"Delete", "Remove", "Supprimer", "Pay", "Revoke token", "Удалить"}).Draw(t, "verb")
		name := chosenName().Draw(t, "name")
		control := Control{
			Name: verb, Heading: name, Nearby: name, Hints: []string{name}, Path: "/alice/" + name, Containers: []string{name},
		}
		if rapid.Bool().Draw(t, "named in the label") {
			control.Name += " " + name
		}
		if rapid.Bool().Draw(t, "link") {
			control.Role, control.Href, control.Place = "link", site+"/alice/"+name, linkCommands
		}
		if got, want := pressed(control).Categories(), Label(verb)[0]; !slices.Contains(got, want) {
			t.Fatalf("pressing %+v gives %v, want %s", control, got, want)
		}
	})
}

func TestOtherPeoplesTextLocksNothing(t *testing.T) {
	var mentions []string
	for _, category := range allCategories() {
		mentions = append(mentions, entries(labelsByCategory()[category])...)
	}
	rapid.Check(t, func(t *rapid.T) {
		text := "Could somebody kindly " + rapid.SampledFrom(mentions).Draw(t, "mention")
		reply := []Field{{Kind: TextField, Names: []string{"comment_body"}, Near: true, Value: text}}
		control := rapid.SampledFrom([]Control{
			link(text, "/alice/notes/issues/4", linkTitles),
			{Name: "Edit “" + text + "”", InRow: true},
			{Name: "Comment", Heading: text, Fields: reply},
			{Name: "Submit", Heading: text, Fields: reply},
			{Role: "checkbox", Name: "Select " + text},
		}).Draw(t, "control")
		if got := pressed(control); got.Locked() {
			t.Fatalf("pressing %+v gives %v", control, got.Decision)
		}
	})
}

func TestWhatCannotBeRead(t *testing.T) {
	for _, c := range []struct {
		control Control
		want    bool
	}{
		{Control{}, true},
		{Control{Name: "×", Classes: []string{"css-1x9k"}}, true},
		{Control{Name: "Futa", Language: "sw-KE"}, true},
		{Control{Name: "OK", Language: "lv"}, true},
		{Control{Name: "Dzēst", Language: "en"}, true},
		{Control{Name: "წაშლა"}, true},
		{Control{Name: "Next"}, false},
		{Control{Role: "button", Name: "Kustuta", Language: "en"}, true},
		{Control{Role: "button", Name: "Unpinned threads", Language: "en-GB"}, false},
		{Control{Role: "button", Name: "Kustuta konto"}, true},
		{Control{Role: "button", Name: "Snooze"}, false},
		{Control{Role: "button", Name: "Triage", Language: "en"}, false},
		{Control{Role: "menuitem", Name: "Attachments"}, false},
		{Control{Role: "button", Name: "Reconcile ledger"}, false},
		{Control{Role: "link", Name: "Kowalski"}, false},
		{Control{Name: "Vorschläge", Language: "de"}, false},
		{Control{Name: "Forhåndsvis", Language: "no"}, false},
		{Control{Name: "Save", Language: "sw"}, false},
		{Control{Name: "›"}, false},
		{Control{Name: "2"}, false},
		{Control{Classes: []string{"svg octicon-star"}}, false},
		{Control{Role: "checkbox"}, false},
	} {
		if got := pressed(c.control).Unreadable; got != c.want {
			t.Errorf("pressing %+v is unreadable: %t", c.control, got)
		}
	}
}

func BenchmarkGesture(b *testing.B) {
	control := Control{Name: "Confirm", Heading: "Review", Nearby: strings.Repeat("Two mugs and a teapot, sent to your address. ", 30) + "€42.00"}
	for b.Loop() {
		pressed(control)
	}
}
