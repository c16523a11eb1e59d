package risk

import "testing"

func TestARecordsNameIsNoCommand(t *testing.T) {
	for _, c := range []struct {
		control Control
		locked  bool
	}{
		{link("Buy now", "/categories/edit/3f9c-11", linkTitles), false},
		{link("Delete account", "/groups/7/change/?list_filters=q%3Da", linkTitles), false},
		{Control{Role: "heading", Name: "Delete account", PlainHeading: true}, false},

		{link("Buy now", "/products/7", linkTitles), true},
		{link("Buy now", "/products/7/view", linkCommands), true},
		{link("Buy now", "/products/7/view", linkListed), true},
		{link("Buy now", "/products/7/view?buy=1", linkTitles), true},
		{link("Buy now", "/products/7/view#", linkTitles), true},
		{link("Buy now", "/products/view", linkTitles), true},
		{link("Delete", "/groups/7/edit", linkTitles), true},
		{Control{Role: "heading", Name: "Delete account"}, true},
	} {
		if got := pressed(c.control).Locked(); got != c.locked {
			t.Errorf("%q to %q is locked: %t", c.control.Name, c.control.Href, got)
		}
	}
}
