package tools

import (
	"diwall/server/browser/page"
	"diwall/server/credential"
	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/naming"
	"diwall/server/outline"
	"diwall/server/policy"
	"diwall/server/redact"
	"diwall/server/risk"
)

// longestKept bounds what a result shows of a text that the page has changed.
const longestKept = 500

func init() {
	define(Tool{
		Name: "fill",
		Description: "Set a field's or editor's text, or type a credential that the operator stored for this origin. " +
			"With replace, text takes the place of that one passage only; with append, it goes at the end.",
		effect: policy.Edit, isStep: true,
	}, planFill)
}

func errSensitiveField() error {
	return fault.New(fault.SensitiveValueRefused, "This field holds a secret and takes no text from you.").
		WithHint("Use credential_ref, or hand_over.")
}

type fillArguments struct {
	onElement
	Text       *string              `json:"text,omitempty"`
	Replace    string               `json:"replace,omitempty"`
	Append     bool                 `json:"append,omitempty"`
	Credential *credentialReference `json:"credential_ref,omitempty"`
	noted
}

type credentialReference struct {
	Key  credential.Key `json:"key" enum:"username,password,totp"`
	Name string         `json:"name,omitempty" range:"1,500"`
}

func (a fillArguments) keepsTheRest() bool { return a.Replace != "" || a.Append }

func (a fillArguments) check() error {
	switch {
	case a.Replace != "" && a.Append:
		return invalid("Give replace or append, not both.")
	case a.keepsTheRest() && a.Text == nil, a.Append && *a.Text == "":
		return invalid("replace and append need text.")
	}
	return exactlyOne("text, credential_ref", a.Text != nil, a.Credential != nil)
}

func (a fillArguments) target() *gate.Target { return a.targetFor(naming.ToType) }

func planFill(view *gate.View, args fillArguments) (action gate.Action, err error) {
	isStepped := view.Element.Role == "slider" || view.Element.Role == "spinbutton"
	switch facts := view.Element; {
	case !facts.TakesText && (!isStepped || args.Text == nil || args.keepsTheRest()):
		return unsupported("The element takes no text. Use click or select_option.")
	case facts.IsDisabled:
		return disabled()
	case args.Text != nil && facts.Secrecy != "":
		return action, errSensitiveField()
	}
	var entry page.Entry
	fetch := func(*gate.Call) (string, error) { return entry.Text, nil }
	if args.Text != nil {
		entry.Text = *args.Text
	} else if fetch, err = view.Credential(args.Credential.Key, args.Credential.Name); err != nil {
		return action, err
	}
	whole := entry.Text
	if args.Text == nil {
		whole = redact.Mask
	}
	if args.keepsTheRest() {
		if entry, whole, err = planSplice(view, args); err != nil {
			return action, err
		}
	}
	action = view.Judge(risk.Gesture{Control: view.Control(), Enters: true, Value: whole, Typed: entry.Text})
	action.Effect, action.Text, action.Check = policy.Edit, entry.Text, checkKept
	if args.Text != nil && !args.keepsTheRest() && view.Element.TakesText {
		if action.Overwrites, err = presentText(view); err != nil {
			return action, err
		}
	}
	action.Do = func(call *gate.Call) (err error) {
		if entry.Text, err = fetch(call); err != nil {
			return err
		}
		return call.Tab.Fill(call.Ctx, call.Element, entry)
	}
	return action, nil
}

// presentText returns what the field holds, or "" if it is masked as a whole or does not give its text.
func presentText(view *gate.View) (string, error) {
	field, err := view.FieldText()
	if err != nil || field.Text == nil {
		return "", err
	}
	return *field.Text, nil
}

// planSplice returns the change to a part of the field, and the whole text after it as the model may see it.
func planSplice(view *gate.View, args fillArguments) (entry page.Entry, whole string, err error) {
	field, err := view.FieldText()
	switch {
	case err != nil:
		return entry, "", err
	case field.Masked:
		return entry, "", fault.New(fault.SensitiveValueRefused, "The whole value is masked, so no part of it can be edited.")
	case field.Text == nil:
		return entry, "", fault.New(fault.UnsupportedElement, "The element does not give its text.").
			WithHint("Leave out replace and append.")
	}
	before := *field.Text
	part, after, err := splice(before, args.Replace, *args.Text, view.Hidden)
	if err != nil {
		return entry, "", err
	}
	return page.Entry{Text: *args.Text, Span: page.SpanOf(before, part.Start, part.End)}, view.Mask(after), nil
}

// checkKept tells what the page made of the text, unless that is just what was asked for.
func checkKept(call *gate.Call) error {
	kept := call.Tab.Kept(call.Ctx, call.Element)
	shown := outline.Shorten(call.Mask(kept.Text), longestKept)
	switch kept.Verdict {
	case page.Reformatted:
		call.Notice("The page reformatted a text that was typed.")
		call.Content["kept"] = shown
	case page.Unknown:
		call.Notice("The editor does not give its text back, so it was not checked. Observe it.")
	case page.Changed:
		refusal := fault.New(fault.UnsupportedElement, "The text was typed, but the page kept another: see page_content.kept.").
			WithHint("The field may want another format, or single keys.")
		refusal.Page = map[string]any{"kept": shown}
		return refusal.Partly()
	case page.Same:
	}
	return nil
}
