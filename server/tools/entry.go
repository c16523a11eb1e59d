package tools

import (
	"diwall/server/browser"
	"diwall/server/credential"
	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/policy"
	"diwall/server/risk"
)

func entryTools() []Tool {
	return []Tool{{
		Name: "fill", Description: "Replace a field's text with text, or with a credential that the operator stored for this origin.",
		params: marked(text("text"), object("credential_ref", choice("key", "username", "password", "totp").must(), word("name")), intent),
		check:  func(args arguments) error { return args.oneOf("text", "credential_ref") },
		effect: policy.Edit, plan: planFill,
	}, {
		Name: "select_option", Description: "Choose an option, by its name, in a select, listbox or combobox.",
		params: marked(text("option").within(0, 1000).must(), intent),
		effect: policy.Edit, plan: planSelect,
	}}
}

func errSensitiveField() error {
	return fault.New(fault.SensitiveValueRefused, "This field holds a secret and takes no text from you. Use credential_ref, or hand_over.")
}

func planFill(call *gate.Call, args arguments) (gate.Action, error) {
	element := call.Element
	switch facts := element.Facts; {
	case !facts.TakesText:
		return unsupported("The element takes no text. Use click or select_option.")
	case facts.IsDisabled:
		return disabled()
	case args.has("text") && facts.Secrecy != "":
		return gate.Action{}, errSensitiveField()
	}
	action, value := gate.Action{Effect: policy.Edit, Text: args.text("text")}, args.text("text")
	if reference := args.object("credential_ref"); reference != nil {
		var err error
		if value, err = call.Credential(credential.Key(reference.text("key")), reference.text("name")); err != nil {
			return action, err
		}
	}
	action.Do = func() error { return element.Fill(call.Ctx, value) }
	action.Check = func() error { return element.CheckKept(call.Ctx, value) }
	return action, nil
}

func planSelect(call *gate.Call, args arguments) (gate.Action, error) {
	element, option := call.Element, args.text("option")
	action := gate.Action{Effect: policy.Edit, Text: option, Do: func() error { return element.Select(call.Ctx, option) }}
	switch facts := element.Facts; {
	case facts.Role != "combobox" && facts.Role != "listbox":
		return unsupported("The element is not a select, listbox or combobox. Click it, then click the option.")
	case facts.IsDisabled:
		return disabled()
	case !facts.IsNativeSelect: // Its options are clicked, and a click can do anything.
		action.Findings = append(risk.Gesture(facts.Control), risk.Gesture(risk.Control{Role: "option", Name: option})...)
	}
	return action, nil
}

func dialogTool() Tool {
	return Tool{
		Name: "handle_dialog", Description: "Accept or dismiss the open alert, confirm or prompt; text answers a prompt.",
		params: []param{tabID, {name: "accept", types: []string{"boolean"}, required: true}, text("text")},
		need:   gate.NeedsPageOrDialog, effect: policy.Read, plan: planDialog,
	}
}

func planDialog(call *gate.Call, args arguments) (gate.Action, error) {
	dialog, accept := call.Tab.Dialog(), args["accept"] == true
	if dialog == nil {
		return gate.Action{}, browser.ErrNoDialog
	}
	action := gate.Action{Effect: policy.Read, Dialog: dialog, Do: func() error { return call.Tab.Answer(call.Ctx, dialog, accept, args.text("text")) }}
	if !accept {
		return action, nil
	}
	action.Effect, action.Words, action.Text = policy.Opaque, call.MaskLoose(dialog.Message), args.text("text")
	if dialog.Type != "alert" {
		action.Findings = risk.Dialog(dialog.Message)
	}
	return action, call.VetDialog(dialog)
}
