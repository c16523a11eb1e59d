package browser

import (
	"testing"

	"diwall/server/origin"
)

func TestARequestThatOutrunsItsFramesDocumentIsStillThatFrames(t *testing.T) {
	page, _ := origin.Of("https://shop.example.invalid")
	partner, _ := origin.Of("https://partner.invalid")
	top := &frame{id: "top", origin: page}
	for state, known := range map[string]*frame{
		"unheard of":     nil,
		"between two":    {id: "inner", parent: top},
		"still as blank": {id: "inner", parent: top, origin: page},
	} {
		tab := &Tab{browser: &Browser{}, targetID: "top", frames: map[string]*frame{"top": top, "inner": known}}
		event := pausedRequest{FrameID: "inner"}
		event.Request.Headers = map[string]string{"Origin": "https://partner.invalid"}
		if got := tab.sendingFrame(event, Site{Origin: page}); got.Origin != partner {
			t.Errorf("%s: sent by %s, want %s", state, got.Origin, partner)
		}
	}
}
