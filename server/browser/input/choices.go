package input

import (
	"context"

	"diwall/server/browser/page"
	"diwall/server/fault"
)

// Select chooses an option by its name in a native select, a listbox or a combobox, which it opens if need be.
func (g *Gestures) Select(ctx context.Context, e *page.Element, name string) error {
	option, err := e.FindOption(ctx, name)
	switch {
	case err != nil:
		return err
	case e.Facts.IsNativeSelect && option == nil:
		return fault.New(fault.OptionNotFound, "The list has no options.")
	case e.Facts.IsNativeSelect:
		awaitsKey, err := option.ChooseOptionByKey(ctx)
		if err != nil || !awaitsKey {
			return g.unlessEffect(err)
		}
		return g.Press(ctx, e, "ArrowDown")
	case option == nil:
		if option, err = g.openAndFind(ctx, e, name); err != nil {
			return err
		}
	}
	return g.Click(ctx, option, Click{})
}

// openAndFind opens a closed list by a click, or else by the key that a combobox's field answers.
func (g *Gestures) openAndFind(ctx context.Context, e *page.Element, name string) (*page.Element, error) {
	openers := []func() error{func() error { return g.Click(ctx, e, Click{}) }}
	if e.Facts.Role == "combobox" && e.Facts.TakesText {
		openers = append(openers, func() error { return g.Press(ctx, e, "ArrowDown") })
	}
	for _, open := range openers {
		if err := open(); err != nil {
			return nil, err
		}
		g.tab.Settle(ctx)
		option, err := e.FindOption(ctx, name)
		if err != nil {
			return nil, fault.From(err).Partly() // The list is open now.
		}
		if option != nil {
			return option, nil
		}
	}
	return nil, fault.New(fault.OptionNotFound,
		"The element was clicked, but shows no options. If it suggests as you type, fill it first.").Partly()
}
