package page

import (
	"context"
	"encoding/json"

	protocol "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"diwall/server/browser/cdp"
)

const (
	shadowGroup       = "diwall-shadow"
	deepestClosedRoot = 8
)

// openClosedRoots hands the in-page script the closed shadow roots, which DevTools sees and scripts do not.
// Unless everyOne is set, a large page is searched only where they usually are.
func (d *Document) openClosedRoots(ctx context.Context, everyOne bool) error {
	session := d.context.session
	defer cdp.Send(session, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: shadowGroup})
	for range deepestClosedRoot {
		roots, err := d.closedRoots(ctx, everyOne)
		if err != nil || len(roots) == 0 {
			return err
		}
		for _, root := range roots {
			node := dom.ResolveNodeParams{BackendNodeID: root, ExecutionContextID: d.context.id, ObjectGroup: shadowGroup}
			resolved, err := Await(ctx, d.frames, cdp.Send(session, dom.ResolveNode, node))
			if err != nil {
				return err
			}
			cdp.Send(session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
				ObjectID: resolved.Object.ObjectID, FunctionDeclaration: "function () { diwall.adoptShadow(this) }",
			})
		}
	}
	return nil
}

// closedRoots returns the roots behind the hosts that the script suspects.
func (d *Document) closedRoots(ctx context.Context, everyOne bool) (roots []protocol.BackendNodeID, err error) {
	evaluated, err := Await(ctx, d.frames, d.invoke(runtime.CallFunctionOnParams{
		FunctionDeclaration: "(everyOne) => diwall.shadowCandidates(everyOne)",
		ObjectGroup:         shadowGroup,
		SerializationOptions: &runtime.SerializationOptions{
			Serialization: "deep", MaxDepth: new(int64(2)), AdditionalParameters: []byte(`{"maxNodeDepth":0}`),
		},
	}, everyOne))
	if err != nil || evaluated.Result.DeepSerializedValue == nil {
		return nil, err
	}
	var hosts []struct {
		Value struct {
			ShadowRoot *struct {
				Value struct{ BackendNodeID protocol.BackendNodeID }
			}
		}
	}
	_ = json.Unmarshal(evaluated.Result.DeepSerializedValue.Value, &hosts) // Without a list there is nothing to open.
	for _, host := range hosts {
		if root := host.Value.ShadowRoot; root != nil {
			roots = append(roots, root.Value.BackendNodeID)
		}
	}
	return roots, nil
}
