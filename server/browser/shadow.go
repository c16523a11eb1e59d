package browser

import (
	"context"
	"encoding/json"

	"diwall/server/browser/cdp"
)

const (
	shadowGroup       = "diwall-shadow"
	deepestClosedRoot = 8
)

// openClosedRoots hands the in-page script the closed shadow roots, which DevTools sees and scripts do not.
// Unless everyOne is set, a large page is searched only where they usually are.
func (d *Document) openClosedRoots(ctx context.Context, everyOne bool) error {
	s := d.context.session
	defer s.send("Runtime.releaseObjectGroup", cdp.Params{"objectGroup": shadowGroup})
	for range deepestClosedRoot {
		roots, err := d.closedRoots(ctx, everyOne)
		if err != nil || len(roots) == 0 {
			return err
		}
		for _, root := range roots {
			var resolved struct{ Object remoteObject }
			params := cdp.Params{"backendNodeId": root, "executionContextId": d.context.id, "objectGroup": shadowGroup}
			if err := d.tab.wait(ctx, s.send("DOM.resolveNode", params), &resolved); err != nil {
				return err
			}
			s.send("Runtime.callFunctionOn", cdp.Params{"objectId": resolved.Object.ObjectID, "functionDeclaration": "function () { diwall.adoptShadow(this) }"})
		}
	}
	return nil
}

// closedRoots returns the backend node ids of the roots behind the hosts that the script suspects.
func (d *Document) closedRoots(ctx context.Context, everyOne bool) (roots []int, err error) {
	var evaluated evaluation
	err = d.tab.wait(ctx, d.invoke("(everyOne) => diwall.shadowCandidates(everyOne)", cdp.Params{
		"objectGroup":          shadowGroup,
		"serializationOptions": cdp.Params{"serialization": "deep", "maxDepth": 2, "additionalParameters": cdp.Params{"maxNodeDepth": 0}},
	}, everyOne), &evaluated)
	if err != nil {
		return nil, err
	}
	var hosts struct {
		Value []struct {
			Value struct {
				ShadowRoot *struct{ Value struct{ BackendNodeID int } }
			}
		}
	}
	_ = json.Unmarshal(evaluated.Result.DeepSerializedValue, &hosts) // Without a list there is nothing to open.
	for _, host := range hosts.Value {
		if root := host.Value.ShadowRoot; root != nil {
			roots = append(roots, root.Value.BackendNodeID)
		}
	}
	return roots, nil
}
