package page

import (
	"context"
	_ "embed"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"diwall/server/browser/cdp"
)

const terminalGroup = "diwall-terminal"

//go:embed xterm.js
var terminalListener string

// terminalMet is the script's answer, in place of a reading or a scan, when it meets an xterm.js terminal first.
type terminalMet struct{ id int }

func (terminalMet) Error() string { return "a terminal is not connected yet" }

// connectTerminal lets the script ask a terminal for its text. Nothing leads from a terminal's element to its object, so
// that is sought among all the objects of the page's world, once for each terminal.
func (d *Document) connectTerminal(ctx context.Context, id int) error {
	session := d.context.session
	defer cdp.Send(session, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: terminalGroup})
	isolated, release, err := d.object(ctx, id)
	if err != nil {
		return err
	}
	defer release()
	node, err := Await(ctx, d.frames, cdp.Send(session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: isolated}))
	if err != nil {
		return err
	}
	inPage := dom.ResolveNodeParams{BackendNodeID: node.Node.BackendNodeID, ObjectGroup: terminalGroup}
	element, err := Await(ctx, d.frames, cdp.Send(session, dom.ResolveNode, inPage))
	if err != nil {
		return err
	}
	prototype, err := Await(ctx, d.frames, cdp.Send(session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		ObjectID: element.Object.ObjectID, FunctionDeclaration: "() => Object.prototype", ObjectGroup: terminalGroup,
	}))
	if err != nil {
		return err
	}
	all := runtime.QueryObjectsParams{PrototypeObjectID: prototype.Result.ObjectID, ObjectGroup: terminalGroup}
	found, err := Await(ctx, d.frames, cdp.Send(session, runtime.QueryObjects, all))
	if err != nil {
		return err
	}
	_, err = Await(ctx, d.frames, cdp.Send(session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		ObjectID: element.Object.ObjectID, FunctionDeclaration: terminalListener, ObjectGroup: terminalGroup,
		Arguments: []*runtime.CallArgument{{ObjectID: element.Object.ObjectID}, {ObjectID: found.Objects.ObjectID}},
	}))
	return err
}
