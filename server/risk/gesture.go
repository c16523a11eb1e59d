package risk

import (
	"net/http"
	"slices"
	"strings"

	"diwall/server/lexicon"
)

var (
	cartHints      = lexicon.Words("control.in_cart")
	transientHints = lexicon.Words("control.transient")
	deletingHints  = lexicon.Words("control.deletes")
	payingHints    = lexicon.Words("control.pays")
)

// The rules that judge a gesture.
const (
	ReasonWords       Rule = "words"
	ReasonContext     Rule = "context"
	ReasonIcon        Rule = "icon"
	ReasonCardField   Rule = "card_field"
	ReasonNewPassword Rule = "new_password"
	ReasonFormTarget  Rule = "form_target"
	ReasonAddress     Rule = "address"
	ReasonDeclared    Rule = "declared"
)

// Control is what a page shows of, and around, something that a gesture activates.
type Control struct {
	Role string `json:"role"`
	Name string `json:"name"` // accessible name
	Text string `json:"text"` // visible text
	// Lead is the first part of a row that opens on a click, such as a message's sender. The rest is free text.
	Lead string `json:"lead"`
	// Hints are its id, class, name, value, title and data-* values, and the names of its icons.
	Hints []string `json:"hints"`
	// Href is where it leads as a link.
	Href string `json:"href"`

	// Submits says that it submits its form, to the resolved address FormAction.
	Submits    bool   `json:"submits"`
	FormAction string `json:"form_action"`
	FormMethod string `json:"form_method"`
	// FormFields names the form's fields, with values for hidden inputs, selects and the submitter only.
	FormFields map[string]string `json:"form_fields"`
	// HasCardField and HasNewPassword speak of its form, or else its nearest group.
	HasCardField   bool `json:"has_card_field"`
	HasNewPassword bool `json:"has_new_password"`

	Heading string `json:"heading"` // the nearest heading above it
	Dialog  string `json:"dialog"`  // the text of the dialog that it is in
	Nearby  string `json:"nearby"`  // the text of its form or group
}

// Gesture judges activating a control.
func Gesture(control Control) []Finding {
	var found findings
	if control.Submits {
		found.add(verdictOf(judgeForm(control.FormMethod, control.FormAction, control.FormFields).Findings), ReasonFormTarget)
	} else if control.onlySelects() {
		return nil
	}
	if control.Lead != "" && len(Amounts(control.Text)) == 0 {
		control.Name, control.Text = control.Lead, control.Lead
	}
	stated := judgeText(control.Name, reading.asLabel)
	if control.Text != control.Name {
		stated |= judgeText(control.Text, reading.asLabel)
	}
	if control.leadsToPage() {
		found = append(found, Address(control.Href)...)
		if stated != 0 && namesOneThing(control.Href) {
			found.add(stated, ReasonWords)
		}
		return found
	}

	label := control.label()
	heading, _ := read(clip(control.Heading))
	inCart := label.isBare() && control.isAboutTransient(heading)
	if inCart {
		stated &^= deletes
	}
	found.add(stated, ReasonWords)
	if stated == 0 && label.concepts.has(cDismiss|cShow|cTopic|cTransient|cSignIn) && !label.concepts.has(cAssent) {
		return found
	}
	sends := control.Submits || label.words == 0 || label.concepts.has(cAssent|cProceed|cCommit|cSubscribe) && !label.concepts.has(cAttached) ||
		label.concepts.has(cChange) && label.isBare()
	found.add(when(sends && control.HasCardField, pays), ReasonCardField)
	found.add(when(sends && control.HasNewPassword, rekeys), ReasonNewPassword)
	if !inCart {
		found.add(control.icon(label), ReasonIcon)
	}
	found.add(control.context(label, heading), ReasonContext)
	return found
}

// onlySelects reports a control that takes the focus or holds a choice. If the page sends that choice
// at once, the request is judged.
func (c Control) onlySelects() bool {
	switch c.Role {
	case "textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider", "radio", "checkbox", "tab":
		return true
	case "option": // Some menus of commands are marked up as lists, and a command is short.
		return c.label().unknown > 1
	}
	return false
}

// leadsToPage reports a link that loads another page, as opposed to one that a script treats as a button.
func (c Control) leadsToPage() bool {
	href := strings.ToLower(strings.TrimSpace(c.Href))
	if href == "" || strings.HasPrefix(href, "javascript:") || strings.HasSuffix(strings.TrimRight(href, "!0"), "#") {
		return false
	}
	return !slices.ContainsFunc(c.Hints, func(hint string) bool { return strings.EqualFold(hint, http.MethodPost) })
}

func (c Control) label() reading {
	text := c.Name
	if strings.TrimSpace(text) == "" {
		text = c.Text
	}
	label, _ := read(clip(text))
	return label
}

// isAboutTransient reports a control that belongs to a cart, a filter or the like.
func (c Control) isAboutTransient(heading reading) bool {
	if c.Dialog == "" && heading.concepts.has(cTransient) && !heading.concepts.has(cData|cAccount) {
		return true
	}
	return c.Submits && isTransientAddress(c.FormAction) ||
		slices.ContainsFunc(c.Hints, func(hint string) bool { return lexicon.Split(hint).Has(cartHints) })
}

// icon judges a control whose words say nothing by what it is drawn or named after.
func (c Control) icon(label reading) verdict {
	if label.words > 0 && !label.isNeutral() {
		return 0
	}
	v := when(strings.ContainsAny(c.Name+c.Text, "🗑🚮"), deletes)
	for _, hint := range c.Hints {
		name := lexicon.Split(hint)
		if name.Has(transientHints) || len(name) > 12 {
			continue
		}
		v |= when(name.Has(deletingHints), deletes) | when(name.Has(payingHints), pays)
	}
	return v
}
