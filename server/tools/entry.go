package tools

import (
	"cmp"

	"diwall/server/browser"
	"diwall/server/browser/page"
	"diwall/server/gate"
	"diwall/server/naming"
	"diwall/server/policy"
	"diwall/server/risk"
)

func init() {
	define(Tool{
		Name: "select_option", Description: "Choose an option, by its name, in a select, listbox or combobox.",
		effect: policy.Edit, isStep: true,
	}, planSelect)
	define(Tool{
		Name: "handle_dialog", Description: "Accept or dismiss the open alert, confirm or prompt; text answers a prompt.",
		need: gate.NeedsPageOrDialog, effect: policy.Read, isStep: true,
	}, planDialog)
}

type selectArguments struct {
	onElement
	Option string `json:"option" range:"0,1000"`
	noted
}

func (a selectArguments) target() *gate.Target { return a.targetFor(naming.ToChoose) }

func planSelect(view *gate.View, args selectArguments) (gate.Action, error) {
	gesture := risk.Gesture{Control: view.Control(), Enters: true, Value: args.Option}
	gesture.Presses = view.Element.Role != "combobox" && view.Element.Role != "listbox" // A button opens the list.
	if gesture.Control.Field != nil {
		gesture.Control.Field.Kind = risk.ChoiceField
	}
	action := view.Judge(gesture)
	action.Effect, action.Text = policy.Edit, args.Option
	var clicked *page.Element
	action.Do = func(call *gate.Call) (err error) {
		clicked, err = call.Tab.Select(call.Ctx, call.Element, args.Option)
		return err
	}
	action.Check = func(call *gate.Call) error {
		if clicked != nil && clicked.CheckedNow(call.Ctx) == page.Off {
			call.TellNotKept([]string{cmp.Or(view.Element.Name, view.Element.Role)})
		}
		return nil
	}
	switch facts := view.Element; {
	case !facts.IsChoice:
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
