package page

import "context"

// Offset is a distance in CSS pixels, to the right and down.
type Offset struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// AtPoint returns what lies at a point of the element, counted from its top left. A pointer is aimed at that very point
// of it. pressesOuter says that it is another element, whose click is a click on this one too.
func (e *Element) AtPoint(ctx context.Context, at Offset) (thing *Element, pressesOuter bool, err error) {
	return e.findByPixels(ctx, "findAtPoint", &at, nil)
}

// AtDistance returns what lies that far from the point at which a pointer is aimed at the element.
func (e *Element) AtDistance(ctx context.Context, by Offset) (*Element, error) {
	thing, _, err := e.findByPixels(ctx, "findAtDistance", e.at, &by)
	return thing, err
}

func (e *Element) findByPixels(ctx context.Context, operation string, at, by *Offset) (*Element, bool, error) {
	memory := &e.document.frames.memory
	var found struct {
		aim
		At           Offset
		PressesOuter bool `json:"presses_outer"`
		NextMark     int  `json:"next_mark"`
	}
	err := e.document.call(ctx, operation, struct {
		aim
		At       *Offset `json:"at,omitempty"`
		By       *Offset `json:"by,omitempty"`
		NextMark int     `json:"next_mark"`
	}{e.aim, at, by, memory.nextMark}, &found)
	if err != nil {
		memory.nextMark++ // A call that was lost may have given a mark out.
		return nil, false, err
	}
	memory.nextMark = found.NextMark
	thing := &Element{document: e.document, aim: found.aim, at: &found.At}
	return thing, found.PressesOuter, thing.Describe(ctx, false)
}

// Checked says whether a control is on. It is empty for an element without such a state.
type Checked string

// The states besides the empty one and "mixed".
const (
	On  Checked = "on"
	Off Checked = "off"
)

// CheckedNow reads the element's state again. It is empty if that cannot be done.
func (e *Element) CheckedNow(ctx context.Context) (state Checked) {
	_ = e.document.callUnlessLeaving(ctx, "checkedNow", e.aim, &state)
	return state
}

// Scroll is a movement of the view: by DX and DY pixels, or To "top" or "bottom".
type Scroll struct {
	DX *int   `json:"dx,omitempty"`
	DY *int   `json:"dy,omitempty"`
	To string `json:"to,omitempty"`
}

// Scroll moves the page, or the pane that holds the element. An element without a movement is brought into view.
// It does nothing to an element that scrolls itself and wants the wheel.
func (d *Document) Scroll(ctx context.Context, element *Element, movement Scroll) (wantsWheel bool, err error) {
	d.frames.memory.passed, d.frames.memory.skipped = nil, nil
	if element == nil {
		element = &Element{document: d}
	}
	err = element.document.call(ctx, "scrollPage", struct {
		aim
		Scroll
	}{element.aim, movement}, &wantsWheel)
	return wantsWheel, err
}
