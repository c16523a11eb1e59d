package guard

import (
	"testing"

	"diwall/server/browser/page"
	"diwall/server/origin"
)

func site(address string) page.Site {
	from, _ := origin.Of(address)
	return page.Site{Origin: from}
}

func TestARequestThatOutrunsItsFramesDocumentIsStillThatFrames(t *testing.T) {
	shop, partner := site("https://shop.example.invalid"), site("https://partner.invalid")
	for state, place := range map[string]Place{
		"unheard of":     {Page: shop},
		"between two":    {Page: shop, IsKnown: true},
		"still as blank": {Page: shop, IsKnown: true, Frame: shop},
	} {
		if got := place.sendingFrame(partner, shop); got != partner {
			t.Errorf("%s: sent by %s, want %s", state, got.Origin, partner.Origin)
		}
	}
}
