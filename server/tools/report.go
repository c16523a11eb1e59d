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

func reportOf(kind gate.Kind) func(*gate.Call) error {
	return func(call *gate.Call) error { return reportSought(call, kind, "") }
}

// reportSought says where an action led: the origin alone unless it is admitted, else the dialog, the new page or what
// changed. Given words, it shows only the lines of the new page that hold them.
func reportSought(call *gate.Call, kind gate.Kind, words string) error {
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
	if kind == gate.Gestures {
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
	switch {
	case dialog != nil:
		showDialog(call, dialog)
		return nil
	case words != "":
		return showSought(call, words)
	case kind == gate.Navigates || !call.Page.Seen():
		return showTree(call)
	}
	return showChanges(call)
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
	return showTree(call)
}

func showTree(call *gate.Call) error {
	reading, err := call.Page.Read(call.Ctx, page.Query{BatchBytes: outline.ShortPageBytes})
	if err != nil {
		return err
	}
	if isPicture(reading.Facts) {
		call.Notice("The tab shows an image. Call observe with include=[\"image\"].")
	}
	return showPage(call, reading, page.Position{}, outline.Shape{Tree: true, Brief: true})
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
	if err != nil {
		return err
	}
	if shape.Markdown {
		call.Content["text"] = strings.Join(part.Texts, "")
	} else {
		call.Server["snapshot_id"] = reading.Page.Snapshot(part.Shown)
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
	if reading.Hidden > 0 && reading.Query.Contains == "" {
		call.Server["hidden_left_out"] = reading.Hidden
	}
	if reading.Bounded {
		call.Notice("Cut: frames past %d, or levels past 400, are left out.", page.MaxFrames)
	}
	return nil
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
	texts, shown, cut := outline.Changes(changes, call.Mask, call.Room())
	call.Content["changes"], call.Server["snapshot_id"] = texts, call.Page.Snapshot(shown)
	if cut {
		call.Notice("Cut: more changed than fits. Call observe.")
	}
	return nil
}
