package risk

import (
	"slices"
	"strings"
	"testing"
)

const site = "https://app.example.invalid"

func TestGestureFindsEachKindOfEvidence(t *testing.T) {
	post := func(name, path string, fields map[string]string) Control {
		return Control{Name: name, Submits: true, FormMethod: "POST", FormAction: site + path, FormFields: fields}
	}
	for _, c := range []struct {
		control Control
		want    Finding
	}{
		{Control{Name: "Pay now"}, Finding{Payment, ReasonWords}},
		{Control{Role: "option", Name: "Delete branch"}, Finding{Deletion, ReasonWords}},
		{Control{Name: "Disable", Heading: "Two-step verification"}, Finding{SecretChange, ReasonContext}},
		{Control{Name: "Next", Text: "Delete account"}, Finding{Deletion, ReasonWords}},
		{Control{Role: "link", Name: "Delete", Href: site + "/files#"}, Finding{Deletion, ReasonWords}},
		{Control{Role: "link", Name: "Delete", Href: site + "/files/delete/7"}, Finding{Deletion, ReasonWords}},
		{Control{Role: "link", Name: "Delete", Href: site + "/files/7", Hints: []string{"post"}}, Finding{Deletion, ReasonWords}},
		{Control{Role: "link", Name: "Go on", Href: site + "/account/delete?confirm=1"}, Finding{Deletion, ReasonAddress}},
		{Control{Name: "Yes, I’m sure", Heading: "Delete the group"}, Finding{Deletion, ReasonContext}},
		{Control{Name: "Yes, I’m sure", Heading: "Are you sure?", Nearby: "All of these will be deleted."}, Finding{Deletion, ReasonContext}},
		{Control{Name: "OK", Dialog: "Your card will be charged €12. OK Cancel"}, Finding{Payment, ReasonContext}},
		{Control{Name: "Continuer", Heading: "Supprimer le compte"}, Finding{Deletion, ReasonContext}},
		{Control{Name: "Regenerate", Heading: "API token"}, Finding{SecretChange, ReasonContext}},
		{Control{Name: "Disable", Heading: "Two-factor authentication"}, Finding{SecretChange, ReasonContext}},
		{Control{Name: "Subscribe", Nearby: "Premium, $9 a month"}, Finding{Payment, ReasonContext}},
		{Control{Name: "Deactivate", Heading: "Deactivate account"}, Finding{Deletion, ReasonContext}},
		{Control{Name: "Yes, reset", Dialog: "Delete this project?"}, Finding{Deletion, ReasonContext}},
		{Control{Name: "Disconnect", Dialog: "Are you sure? All of your data will be permanently deleted. Cancel"}, Finding{Deletion, ReasonContext}},
		{Control{Name: "Add 5 seats", Dialog: "Seats. Your card will be charged $60.00 now."}, Finding{Payment, ReasonContext}},
		{Control{Name: "Switch to Pro", Nearby: "$240 per year, charged today"}, Finding{Payment, ReasonContext}},
		{Control{Name: "Envoyer", Nearby: "À Jeanne Montant 250,00 €"}, Finding{Payment, ReasonContext}},
		{Control{Role: "generic", Name: "Delete project For good", Lead: "Delete project"}, Finding{Deletion, ReasonWords}},
		{Control{Hints: []string{"btn", "fa fa-trash-alt"}}, Finding{Deletion, ReasonIcon}},
		{Control{Name: "🗑️"}, Finding{Deletion, ReasonIcon}},
		{Control{Name: "Continue", HasCardField: true}, Finding{Payment, ReasonCardField}},
		{Control{Name: "Save", Submits: true, HasNewPassword: true}, Finding{SecretChange, ReasonNewPassword}},
		{post("Yes, I’m sure", "/admin/auth/group/1/delete/", nil), Finding{Deletion, ReasonFormTarget}},
		{post("Go", "/files", map[string]string{"_method": "delete"}), Finding{Deletion, ReasonFormTarget}},
		{post("Go", "/files", map[string]string{"action": "delete_selected"}), Finding{Deletion, ReasonFormTarget}},
	} {
		if got := Gesture(c.control); !slices.Contains(got, c.want) {
			t.Errorf("Gesture(%+v) = %v, want %v", c.control, got, c.want)
		}
	}
}

func TestEverydayGesturesAreNotLocked(t *testing.T) {
	for _, control := range []Control{
		{Name: "Cancel", HasCardField: true, Heading: "Pay now"},
		{Name: "Apply coupon", HasCardField: true},
		{Name: "Show password", HasNewPassword: true},
		{Name: "Sign in", Submits: true, HasNewPassword: true, FormMethod: "POST", FormAction: site + "/user/login"},
		{Name: "No, take me back", Dialog: "Delete this group?"},
		{Name: "Save", Heading: "Delete account"},
		{Name: "Continue", Heading: "Payment"},
		{Name: "Remove", Heading: "Your cart"},
		{Name: "Move", Dialog: "Move to. Inbox. Deleted messages. Move"},
		{Name: "Cancel", Dialog: "All of your data will be permanently deleted."},
		{Name: "Archive", Dialog: "Your data will not be deleted."},
		{Name: "Continue", Nearby: "Total $84.00"},
		{Name: "Contact sales", Nearby: "$240 per year, billed annually"},
		{Name: "Send", Heading: "Re: Please delete the old logo"},
		{Name: "Send a new code", Heading: "Two-step verification"},
		{Role: "generic", Name: "Bob Delete old logo", Lead: "Bob"},
		{Name: "Subscribe", Nearby: "Get an email for each comment"},
		{Hints: []string{"icon-trash", "cart-line"}},
		{Role: "textbox", Name: "New password", HasNewPassword: true},
		{Role: "option", Name: "auth | user | Can delete user"},
		{Name: "Edit", Heading: "Change password page is slow"},
		{Role: "radio", Name: "Pay by card"},
		{Role: "link", Name: "Delete", Href: site + "/admin/auth/group/1/delete/?_changelist_filters=q%3Da"},
		{Role: "link", Name: "Change password", Href: site + "/admin/password_change/"},
		{Role: "link", Name: "Delete button is broken", Href: site + "/alice/notes/issues/4"},
		{Name: "Search", Submits: true, FormMethod: "GET", FormAction: site + "/search", FormFields: map[string]string{"q": ""}},
		{Name: "Comment", Submits: true, FormMethod: "POST", FormAction: site + "/alice/payments/issues/1/comments", Heading: "Delete everything"},
	} {
		if got := Gesture(control); len(got) > 0 {
			t.Errorf("Gesture(%+v) = %v, want nothing", control, got)
		}
	}
}

func TestAddress(t *testing.T) {
	for path, want := range map[string]Category{
		"/account/delete?confirm=1":              Deletion,
		"/post.php?action=delete&nonce=9f":       Deletion,
		"/post.php?action=trash&_wpnonce=9f":     Deletion,
		"/files?delete=7":                        Deletion,
		"/delete.php?id=7":                       Deletion,
		"/files/7?_method=DELETE":                Deletion,
		"/pay?amount=20&to=bob":                  Payment,
		"/checkout?confirm=yes":                  Payment,
		"/keys/rotate?csrf=1f":                   SecretChange,
		"/account?new_password=hunter22":         SecretChange,
		"/account/delete":                        "",
		"/account/delete?confirm=0":              "",
		"/search?q=delete+account&id=1":          "",
		"/password/reset?token=9f":               "",
		"/cart/remove?id=3&nonce=9f":             "",
		"/checkout?token=9f":                     "",
		"/issues?state=closed&type=all&labels=1": "",
	} {
		if got := joined(Address(site + path)); got != string(want) {
			t.Errorf("Address(%s) = %q, want %q", path, got, want)
		}
	}
}

func joined(found []Finding) string {
	var names []string
	for _, category := range Categories(found) {
		names = append(names, string(category))
	}
	return strings.Join(names, ",")
}

func BenchmarkGesture(b *testing.B) {
	control := Control{Name: "Confirm", Heading: "Review", Nearby: strings.Repeat("Two mugs and a teapot, sent to your address. ", 30) + "€42.00"}
	for b.Loop() {
		Gesture(control)
	}
}
