package tools

import (
	"diwall/server/browser"
	"diwall/server/credential"
	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/naming"
	"diwall/server/policy"
	"diwall/server/risk"
)

func init() {
	define(Tool{
		Name:        "fill",
		Description: "Replace a field's text with text, or with a credential that the operator stored for this origin.",
		effect:      policy.Edit, isStep: true,
	}, planFill)
	define(Tool{
		Name: "select_option", Description: "Choose an option, by its name, in a select, listbox or combobox.",
		effect: policy.Edit, isStep: true,
	}, planSelect)
	define(Tool{
		Name: "handle_dialog", Description: "Accept or dismiss the open alert, confirm or prompt; text answers a prompt.",
		need: gate.NeedsPageOrDialog, effect: policy.Read, isStep: true,
	}, planDialog)
}

func errSensitiveField() error {
	return fault.New(fault.SensitiveValueRefused, "This field holds a secret and takes no text from you. Use credential_ref, or hand_over.")
}

type fillArguments struct {
	onElement
	Text       *string              `json:"text,omitempty"`
	Credential *credentialReference `json:"credential_ref,omitempty"`
	noted
}

type credentialReference struct {
	Key  credential.Key `json:"key" enum:"username,password,totp"`
	Name string         `json:"name,omitempty" range:"1,500"`
}

func (a fillArguments) check() error {
	return exactlyOne("text, credential_ref", a.Text != nil, a.Credential != nil)
}

func (a fillArguments) target() *gate.Target { return a.targetFor(naming.ToType) }

func planFill(view *gate.View, args fillArguments) (action gate.Action, err error) {
	switch facts := view.Element; {
	case !facts.TakesText:
		return unsupported("The element takes no text. Use click or select_option.")
	case facts.IsDisabled:
		return disabled()
	case args.Text != nil && facts.Secrecy != "":
		return action, errSensitiveField()
	}
	var value string
	fetch := func(*gate.Call) (string, error) { return value, nil }
	if args.Text != nil {
		value = *args.Text
	} else if fetch, err = view.Credential(args.Credential.Key, args.Credential.Name); err != nil {
		return action, err
	}
	action = view.Judge(risk.Gesture{Control: view.Control(), Enters: args.Text != nil, Value: value, Typed: value})
	action.Effect, action.Text = policy.Edit, value
	action.Do = func(call *gate.Call) (err error) {
		if value, err = fetch(call); err != nil {
			return err
		}
		return call.Tab.Fill(call.Ctx, call.Element, value)
	}
	action.Check = func(call *gate.Call) error { return call.Tab.CheckKept(call.Ctx, call.Element, value) }
	return action, nil
}

type selectArguments struct {
	onElement
	Option string `json:"option" range:"0,1000"`
	noted
}

func (a selectArguments) target() *gate.Target { return a.targetFor(naming.ToChoose) }

func planSelect(view *gate.View, args selectArguments) (gate.Action, error) {
	gesture := risk.Gesture{Control: view.Control(), Enters: true, Value: args.Option}
	if gesture.Control.Field != nil {
		gesture.Control.Field.Kind = risk.ChoiceField
	}
	action := view.Judge(gesture)
	action.Effect, action.Text = policy.Edit, args.Option
	action.Do = func(call *gate.Call) error { return call.Tab.Select(call.Ctx, call.Element, args.Option) }
	switch facts := view.Element; {
	case facts.Role != "combobox" && facts.Role != "listbox":
		return unsupported("The element is not a select, listbox or combobox. Click it, then click the option.")
	case facts.IsDisabled:
		return disabled()
	case !facts.IsNativeSelect: // Its options are clicked, and a click can do anything.
		option := risk.Control{Role: "option", Name: args.Option}
		pressed := view.Judge(risk.Gesture{Control: option, Presses: true})
		action.Judged.Decision = action.Judged.Join(pressed.Judged.Decision)
	}
	return action, nil
}

type dialogArguments struct {
	onTab
	Accept bool   `json:"accept"`
	Text   string `json:"text,omitempty"`
}

func planDialog(view *gate.View, args dialogArguments) (action gate.Action, err error) {
	dialog := view.Dialog()
	if dialog == nil {
		return action, browser.ErrNoDialog
	}
	action = gate.Action{Effect: policy.Read, Dialog: dialog}
	action.Do = func(call *gate.Call) error { return call.Tab.Answer(call.Ctx, dialog, args.Accept, args.Text) }
	if !args.Accept {
		return action, nil
	}
	action.Effect, action.Text = policy.Opaque, args.Text
	if dialog.Type != "alert" {
		action.Judged.Findings = risk.Dialog(dialog.Message)
	}
	action.Words, err = view.DialogMessage(dialog)
	return action, err
}
