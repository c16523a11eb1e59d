package page

import (
	"context"

	"diwall/server/fault"
	"diwall/server/risk"
)

// aim names an element to the in-page script, which checks on each use that it is still the same thing.
type aim struct {
	Mark     int    `json:"mark,omitempty"`
	Identity uint32 `json:"identity,omitempty"`
}

// Element is the target of a gesture: a marked element, or the one with the focus.
type Element struct {
	document *Document
	aim      aim
	// at is the one point at which a pointer is aimed, from the top left, if the model chose one.
	at *Offset
	// Facts are as Describe last found them.
	Facts ElementFacts
}

// ElementFacts is what the gate judges a gesture by.
type ElementFacts struct {
	ID             int
	Role, Name     string
	Identity       uint32
	IsPage         bool `json:"is_page"`
	IsFrame        bool `json:"is_frame"`
	TakesText      bool `json:"takes_text"`
	Multiline      bool
	IsToggle       bool `json:"is_toggle"`
	IsDisabled     bool `json:"is_disabled"`
	IsNativeOption bool `json:"is_native_option"`
	IsNativeSelect bool `json:"is_native_select"`
	IsFileInput    bool `json:"is_file_input"`
	// IsChoice says that it is a list to choose from, or the button that opens one.
	IsChoice bool `json:"is_choice"`
	// ArrowsChange says that arrow and paging keys change the element's value.
	ArrowsChange bool `json:"arrows_change"`
	Checked      Checked
	// Secrecy is the kind of secret that a sensitive field holds, or empty.
	Secrecy string
	// Control is what activating the element presses.
	Control risk.Control
	// Whole is the clickable box whose label the element is only a part of, if any.
	Whole *risk.Control
}

// Document returns the document that holds the element.
func (e *Element) Document() *Document { return e.document }

// Describe fills in Facts. With enter, a field's Control is the button that Enter would press.
func (e *Element) Describe(ctx context.Context, enter bool) error {
	var described struct {
		ElementFacts
		Secrets []string
	}
	err := e.document.call(ctx, "describe", struct {
		aim
		Enter bool `json:"enter"`
	}{e.aim, enter}, &described)
	if fault.Is(err, fault.PageChangedDuringCapture) {
		return errElementLeft()
	}
	e.document.learn(described.Secrets)
	e.Facts = described.ElementFacts
	if err == nil && e.aim.Mark != 0 { // It differs if the server's own hover or typing has reworded the element.
		e.aim.Identity = e.Facts.Identity
	}
	return err
}

func errElementLeft() error {
	return fault.New(fault.SnapshotStale, "The page changed before the gesture. Observe the tab again.")
}

// Focused returns the element that keys would reach. It enters a frame only if vet accepts that frame's document.
func (d *Document) Focused(ctx context.Context, enter bool, vet func(sites []Site) error) (*Element, error) {
	for document := d; ; {
		element := &Element{document: document}
		if err := element.Describe(ctx, enter); err != nil {
			return nil, err
		}
		if !element.Facts.IsFrame {
			element.aim.Identity = element.Facts.Identity
			return element, nil
		}
		inner := document.childDocument(ctx, element.Facts.ID, func(Site) bool { return true })
		if inner.document == nil {
			return nil, vet([]Site{{}})
		}
		if err := vet(inner.document.Sites()); err != nil {
			return nil, err
		}
		document = inner.document
	}
}

// Surroundings reads what a question says about the element. byKey is for a key that acts on what is selected.
// The texts around it go on through the frames that hold it.
func (e *Element) Surroundings(ctx context.Context, byKey bool) (risk.Surroundings, error) {
	var all risk.Surroundings
	for document, id := e.document, e.Facts.ID; document != nil; document, id = document.parent() {
		var own risk.Surroundings
		if err := document.call(ctx, "surroundings", map[string]any{"id": id, "by_key": byKey}, &own); err != nil {
			return all, err
		}
		if document == e.document {
			all = own
		} else {
			all.Around, all.Entries = append(all.Around, own.Around...), append(all.Entries, own.Entries...)
		}
	}
	return all, nil
}
