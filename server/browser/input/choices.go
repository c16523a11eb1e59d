package input

import (
	"context"

	"diwall/server/browser/page"
	"diwall/server/fault"
)

// Select chooses an option by its name in a native select, a listbox or a combobox, which it opens if need be.
// It returns the option if that was clicked.
func (g *Gestures) Select(ctx context.Context, e *page.Element, name string) (clicked *page.Element, err error) {
	option, err := e.FindOption(ctx, name)
	switch {
	case err != nil:
		return nil, err
	case e.Facts.IsNativeSelect && option == nil:
		return nil, fault.New(fault.OptionNotFound, "The list has no options.")
	case e.Facts.IsNativeSelect:
		awaitsKey, err := option.ChooseOptionByKey(ctx)
		if err != nil || !awaitsKey {
			return nil, g.unlessEffect(err)
		}
		return nil, g.Press(ctx, e, "ArrowDown")
	case option == nil:
		if option, err = g.openAndFind(ctx, e, name); err != nil {
			return nil, err
		}
	}
	return option, g.Click(ctx, option, Click{})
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
