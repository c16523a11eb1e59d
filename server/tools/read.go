package tools

import (
	"slices"
	"strings"

	"diwall/server/browser"
	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/outline"
	"diwall/server/policy"
)

func readTools() []Tool {
	cursor := word("cursor").says("A next_cursor")
	return []Tool{{
		Name: "observe",
		Description: "Read the page as a tree of lines with [marks]: layers first, then what is in view, then the rest. " +
			"contains finds text anywhere on the page and returns its row or item.",
		params: []param{
			tabID, list("include", choice("include", "tree", "elements", "image"), 3).says("Default: tree"),
			choice("region", "banner", "navigation", "main", "complementary", "contentinfo", "search", "form", "region", "dialog"),
			text("contains").within(0, 1000), cursor,
		},
		need: gate.NeedsPageOrDialog, kind: gate.Looks, effect: policy.Read,
		plan: func(call *gate.Call, args arguments) (gate.Action, error) {
			return gate.Look(func() error { return observe(call, args) })
		},
	}, {
		Name: "read_page", Description: "Read the page's visible content as Markdown, with links and tables.",
		params: []param{tabID, cursor},
		need:   gate.NeedsPage, kind: gate.Looks, effect: policy.Read,
		plan: func(call *gate.Call, args arguments) (gate.Action, error) {
			return gate.Look(func() error {
				call.Server["origin"] = call.Page.Site().Origin
				_, err := read(call, args, browser.Query{Markdown: true}, outline.Shape{Markdown: true})
				return err
			})
		},
	}, {
		Name: "save_evidence", Description: "Save a masked screenshot in the operator's private directory.",
		params: []param{tabID, word("label").must()},
		need:   gate.NeedsPage, kind: gate.Records, effect: policy.Read,
		plan: func(call *gate.Call, args arguments) (gate.Action, error) {
			return gate.Look(func() error {
				path, err := call.SaveEvidence(args.text("label"))
				if err == nil {
					call.Server["evidence_path"] = path
				}
				return err
			})
		},
	}}
}

func observe(call *gate.Call, args arguments) (err error) {
	call.Server["origin"], call.Server["counters"] = call.Page.Site().Origin, call.Counters()
	if dialog := call.Tab.Dialog(); dialog != nil {
		call.Content["url"] = outline.Shorten(call.Mask(call.Page.URL()), longestURL)
		showDialog(call, dialog)
		return nil
	}
	include := args.texts("include")
	shape := outline.Shape{Tree: include == nil || slices.Contains(include, "tree"), Elements: slices.Contains(include, "elements")}
	if shape.Elements {
		call.Limit = gate.MaxResultBytes
	}
	var facts browser.PageFacts
	if shape.Tree || shape.Elements {
		query := browser.Query{Region: args.text("region"), Contains: strings.TrimSpace(args.text("contains"))}
		if facts, err = read(call, args, query, shape); err != nil {
			return err
		}
	}
	if slices.Contains(include, "image") {
		if call.Image, facts, err = call.Page.Screenshot(call.Ctx, call.Admits); err != nil {
			return err
		}
	}
	if !shape.Tree && !shape.Elements {
		showAddress(call, facts)
		call.Server["snapshot_id"] = call.Page.Snapshot(nil)
	}
	call.Server["viewport"] = facts.Viewport
	return nil
}

// read shows a new reading, or continues the one that the cursor names.
func read(call *gate.Call, args arguments, query browser.Query, shape outline.Shape) (facts browser.PageFacts, err error) {
	var reading *browser.Reading
	var from browser.Position
	if args.has("cursor") {
		reading, from, err = call.Page.Resume(args.text("cursor"))
	} else {
		reading, err = call.Page.Read(call.Ctx, query)
	}
	switch {
	case err != nil:
		return facts, err
	case reading.Query.Markdown != query.Markdown:
		return facts, invalid("That cursor belongs to the other of observe and read_page. Pass it to that one.")
	case isPicture(reading.Facts) && !slices.Contains(args.texts("include"), "image"):
		return facts, fault.New(fault.UnsupportedElement, "The tab shows an image, which has no text. Call observe with include=[\"image\"].")
	}
	return reading.Facts, showPage(call, reading, from, shape)
}
