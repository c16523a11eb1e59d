package tools

import (
	"strings"

	"diwall/server/browser"
	"diwall/server/browser/page"
	"diwall/server/gate"
	"diwall/server/outline"
)

const (
	longestURL    = 1000
	longestTitle  = 300
	longestDialog = 2000
)

// reportOf shows the new page, or what changed in the same one.
func reportOf(kind gate.Kind) func(*gate.Call) error {
	return reportWith(kind, func(call *gate.Call) error {
		if kind == gate.Navigates || !call.Page.Seen() {
			return showTree(call, outline.Brief{AfterGesture: kind == gate.Gestures})
		}
		return showChanges(call)
	})
}

// reportSought shows only the lines of the new page that hold the words, if there are any.
func reportSought(words string) func(*gate.Call) error {
	if words == "" {
		return reportOf(gate.Navigates)
	}
	return reportWith(gate.Navigates, func(call *gate.Call) error { return showSought(call, words) })
}

func reportWith(kind gate.Kind, show func(*gate.Call) error) func(*gate.Call) error {
	return func(call *gate.Call) error { return report(call, kind, show) }
}

// report says where an action led: the origin alone unless it is admitted, else the dialog, or what show gives.
func report(call *gate.Call, kind gate.Kind, show func(*gate.Call) error) error {
	tab := call.Tab
	if tab.Closed() {
		call.Notice("The tab closed.")
		return nil
	}
	call.Server["origin"] = tab.Site().Origin
	if kind == gate.Navigates {
		call.Server["tab_id"], call.Server["loaded"] = tab.ID, tab.Loaded()
	}
	dialog := tab.Dialog()
	if kind == gate.Gestures && !call.ByName() {
		call.Server["dialog_open"] = false
	}
	if dialog == nil && tab.Navigating() {
		call.Notice("The next page has not arrived yet. Call wait with for=load.")
		return nil
	}
	if isAdmitted, err := call.AdmitPageIfListed(); !isAdmitted {
		return err
	}
	call.Server["origin"] = call.Page.Site().Origin
	if dialog != nil {
		showDialog(call, dialog)
		return nil
	}
	return show(call)
}

func showDialog(call *gate.Call, dialog *browser.Dialog) {
	shown := map[string]any{"type": dialog.Type, "message": ""}
	if dialog.Readable(call.Admits) {
		shown["message"] = outline.Shorten(call.Mask(dialog.Message), longestDialog)
	} else {
		call.Notice("The dialog belongs to a frame that is not admitted; it can only be dismissed.")
	}
	call.Content["dialog"], call.Server["dialog_open"], call.Server["snapshot_id"] = shown, true, call.Page.Snapshot(nil)
}

func showSought(call *gate.Call, words string) error {
	reading, err := call.Page.Read(call.Ctx, page.Query{Contains: words})
	if err != nil {
		return err
	}
	found, err := sourceOf(call, reading).Find(call.Ctx, func(page.Line) bool { return true })
	switch {
	case err != nil:
		return err
	case found != nil:
		call.Notice("Only the lines with the address's text.")
		return showPage(call, reading, page.Position{}, outline.Shape{Tree: true})
	}
	call.Notice("The address's text is not on the page.")
	return showTree(call, outline.Brief{})
}

func showTree(call *gate.Call, brief outline.Brief) error {
	brief.ByName = brief.Offers || call.ByName()
	reading, err := call.Page.Read(call.Ctx, page.Query{BatchBytes: brief.Reach()})
	if err != nil {
		return err
	}
	if isPicture(reading.Facts) {
		call.Notice("The tab shows an image. Call observe with include=[\"image\"].")
	}
	showAddress(call, reading.Facts)
	part, err := sourceOf(call, reading).BriefPage(call.Ctx, brief, call.Room())
	if err == nil {
		showPart(call, reading, part, outline.Shape{Tree: true})
	}
	return err
}

func isPicture(facts page.Facts) bool {
	return strings.HasPrefix(facts.ContentType, "image/") && !strings.HasSuffix(facts.ContentType, "+xml")
}

func showAddress(call *gate.Call, facts page.Facts) {
	call.Content["url"] = outline.Shorten(call.Mask(facts.URL), longestURL)
	call.Content["title"] = outline.Shorten(call.Mask(facts.Title), longestTitle)
}

// showPage puts as much of a reading in the result as fits, with a cursor for the rest.
func showPage(call *gate.Call, reading *page.Reading, from page.Position, shape outline.Shape) error {
	showAddress(call, reading.Facts)
	part, err := sourceOf(call, reading).Page(call.Ctx, from, shape, call.Room())
	if err == nil {
		showPart(call, reading, part, shape)
	}
	return err
}

func showPart(call *gate.Call, reading *page.Reading, part outline.Page, shape outline.Shape) {
	if shape.Markdown {
		call.Content["text"] = strings.Join(part.Texts, "")
	} else {
		call.Server["snapshot_id"] = reading.Page.Snapshot(part.Shown)
		if reading.Query.Contains+reading.Query.Region == "" {
			reading.Page.NoteViewShown()
		} else {
			reading.Page.SkipView(call.Ctx, call.Admits)
		}
	}
	if shape.Tree {
		call.Content["tree"] = part.Texts
	}
	if shape.Elements {
		call.Content["elements"] = part.Elements
	}
	if part.Next != nil {
		call.Server["next_cursor"] = reading.Cursor(*part.Next)
		call.Notice("Cut: continue with cursor, or search with contains.")
	}
	if reading.Hidden > 0 && reading.Query.Contains == "" && !call.ByName() {
		call.Server["hidden_left_out"] = reading.Hidden
	}
	if reading.Bounded {
		call.Notice("Cut: frames past %d, or levels past 400, are left out.", page.MaxFrames)
	}
}

func sourceOf(call *gate.Call, reading *page.Reading) outline.Source {
	return outline.Source{Reading: reading, Admits: call.Admits, Mask: call.Mask}
}

func showChanges(call *gate.Call) error {
	changes, err := call.Page.Changes(call.Ctx, call.Admits)
	if err != nil {
		return err
	}
	if changes.Moved {
		showAddress(call, changes.Facts)
	}
	texts, shown, cut := outline.Changes(changes, call.ByName(), call.Mask, call.Room())
	call.Content["changes"], call.Server["snapshot_id"] = texts, call.Page.Snapshot(shown)
	if cut {
		call.Notice("Cut: more changed than fits. Call observe.")
	}
	return nil
}
