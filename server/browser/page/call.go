package page

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/chromedp/cdproto/runtime"

	"diwall/server/browser/cdp"
	"diwall/server/fault"
)

// evaluation is a call into the script that is under way.
type evaluation = cdp.Pending[runtime.CallFunctionOnResult]

// invoke calls a function in the document's isolated world.
func (d *Document) invoke(function runtime.CallFunctionOnParams, arguments ...any) evaluation {
	for _, argument := range arguments {
		value, _ := json.Marshal(argument) // Requests hold only numbers, strings and lists of them.
		function.Arguments = append(function.Arguments, &runtime.CallArgument{Value: value})
	}
	function.UniqueContextID = d.context.uniqueID
	return cdp.Send(d.context.session, runtime.CallFunctionOn, function)
}

// start begins one of the operations in script/entry.js. Its request travels as a value, never as source.
func (d *Document) start(operation string, request any) evaluation {
	unlock := d.frames.lock()
	judgedOrigin := d.frame.serialized
	unlock()
	entry := runtime.CallFunctionOnParams{FunctionDeclaration: "(...all) => diwall.call(...all)", AwaitPromise: new(true)}
	return d.invoke(entry, judgedOrigin, d.epoch, operation, request)
}

// call runs an operation and decodes its value into out, unless that is nil.
func (d *Document) call(ctx context.Context, operation string, request, out any) error {
	evaluated, err := Await(ctx, d.frames, d.start(operation, request))
	if err != nil {
		return err
	}
	err = d.decode(evaluated, out)
	if met, ok := errors.AsType[terminalMet](err); ok {
		if err := d.connectTerminal(ctx, met.id); err != nil {
			return err
		}
		return d.call(ctx, operation, request, out)
	}
	return err
}

// callUnlessLeaving is call for what follows a gesture: it returns ErrOvertaken if the page is on its way elsewhere.
func (d *Document) callUnlessLeaving(ctx context.Context, operation string, request, out any) error {
	evaluated, err := awaitUnless(ctx, d.frames, d.start(operation, request), d.frames.setting.Tab.Navigating)
	if err != nil {
		return err
	}
	return d.decode(evaluated, out)
}

func (d *Document) decode(evaluated runtime.CallFunctionOnResult, out any) error {
	if thrown := evaluated.ExceptionDetails; thrown != nil {
		kind := "value"
		if thrown.Exception != nil {
			kind, _, _ = strings.Cut(thrown.Exception.Description, ":")
		}
		return errors.New("the in-page script threw a " + kind)
	}
	var text string
	var answer struct {
		Value         json.RawMessage
		Secrets       []string
		ForgeryTokens []string `json:"forgery_tokens"`
		// Contexts are texts that are not shown, but tell which of those that are shown are secrets.
		Contexts []string
		Terminal int
		Unkept   []Line
		Refusal  *struct {
			Code   fault.Code
			Reason string
			Page   map[string]any
		}
	}
	if err := errors.Join(json.Unmarshal(evaluated.Result.Value, &text), json.Unmarshal([]byte(text), &answer)); err != nil {
		return err
	}
	d.learn(answer.Secrets)
	d.note(&d.frames.remarks.unkept, answer.Unkept)
	for _, token := range answer.ForgeryTokens {
		d.frames.setting.Tab.Redactor().RememberForgeryToken(token)
	}
	for _, text := range answer.Contexts {
		d.frames.setting.Tab.Redactor().Hidden(text)
	}
	if answer.Terminal != 0 {
		return terminalMet{answer.Terminal}
	}
	if refusal := answer.Refusal; refusal != nil {
		return &fault.Error{Code: refusal.Code, Cause: refusal.Reason + ". " + nextSteps[refusal.Code], Page: refusal.Page}
	}
	if out == nil {
		return nil
	}
	return json.Unmarshal(answer.Value, out)
}

// nextSteps completes the refusals that come from the in-page script.
var nextSteps = map[fault.Code]string{
	fault.ElementStale:             "Observe the tab again and use a fresh mark.",
	fault.SnapshotStale:            "Observe the tab again.",
	fault.ElementObscured:          "Close or scroll away whatever is in the way, then observe the tab again.",
	fault.UnsupportedElement:       "Choose another element or tool.",
	fault.OptionNotFound:           "Choose among page_content.options.",
	fault.InvalidArguments:         "Give a text that fits.",
	fault.CaptureUnavailable:       "Read the page as text instead.",
	fault.PageChangedDuringCapture: "Observe the tab again.",
}

func (d *Document) learn(secrets []string) {
	for _, secret := range secrets {
		d.frames.setting.Tab.Redactor().Remember(secret)
	}
}
