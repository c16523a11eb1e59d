package tools

import (
	"slices"
	"strings"

	"diwall/server/browser/page"
	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/gate/result"
	"diwall/server/outline"
	"diwall/server/policy"
)

func init() {
	define(Tool{
		Name:        "observe",
		Description: "Read the page's controls and text, with [marks]. contains keeps only the rows or lines with that text.",
		ReadOnly:    true, need: gate.NeedsPageOrDialog, kind: gate.Looks, effect: policy.Read, isStep: true,
	}, looks(observe))
	define(Tool{
		Name: "read_page", Description: "Read the page or a download as Markdown. Narrow it with region, contains and links=false.",
		ReadOnly: true, kind: gate.Looks, effect: policy.Read, isStep: true,
	}, looks(readPage))
	define(Tool{
		Name: "save_evidence", Description: "Save a masked screenshot in the operator's private directory.",
		kind: gate.Records, effect: policy.Read,
	}, looks(saveEvidence))
}

type continued struct {
	Cursor string `json:"cursor,omitempty" range:"1,500" jsonschema:"A next_cursor"`
}

type inRegion struct {
	Region string `json:"region,omitempty" enum:"banner,navigation,main,complementary,contentinfo,search,form,region,dialog"`
}

type readPageArguments struct {
	onTab
	Download string `json:"download,omitempty" range:"1,4096" jsonschema:"A path in downloads: PDF or text"`
	inRegion
	Contains string `json:"contains,omitempty" range:"0,1000"`
	Links    *bool  `json:"links,omitempty"`
	continued
}

func (a readPageArguments) readsFile() bool {
	return a.Download != "" || gate.IsDocumentCursor(a.Cursor)
}

func readPage(call *gate.Call, args readPageArguments) error {
	contains := strings.TrimSpace(args.Contains)
	if args.readsFile() {
		return call.ShowDocument(gate.DocumentQuery{Path: args.Download, Contains: contains}, args.Cursor)
	}
	call.Server["origin"] = call.Page.Site().Origin
	query := page.Query{Markdown: true, Region: args.Region, Contains: contains, NoAddresses: args.Links != nil && !*args.Links}
	_, err := read(call, args.Cursor, query, outline.Shape{Markdown: true}, false)
	return err
}

type evidenceArguments struct {
	onTab
	Label string `json:"label" range:"1,500"`
}

func saveEvidence(call *gate.Call, args evidenceArguments) error {
	path, err := call.SaveEvidence(args.Label)
	if err == nil {
		call.Server["evidence_path"] = path
	}
	return err
}

type observeArguments struct {
	onTab
	Include []string `json:"include,omitempty" enum:"tree,elements,image" range:"0,3" jsonschema:"Default: tree"`
	inRegion
	Contains string `json:"contains,omitempty" range:"0,1000"`
	continued
}

func (a observeArguments) includes(part string) bool {
	return slices.Contains(a.Include, part) || len(a.Include) == 0 && part == "tree"
}

func observe(call *gate.Call, args observeArguments) (err error) {
	call.Server["origin"] = call.Page.Site().Origin
	if !call.IsStep() {
		call.Server["counters"] = call.Counters()
	}
	if dialog := call.Tab.Dialog(); dialog != nil {
		call.Content["url"] = outline.Shorten(call.Mask(call.Page.URL()), longestURL)
		showDialog(call, dialog)
		return nil
	}
	shape := outline.Shape{Tree: args.includes("tree"), Elements: args.includes("elements")}
	if shape.Elements {
		call.Limit = result.MaxBytes
	}
	var facts page.Facts
	if shape.Tree || shape.Elements {
		query := page.Query{Region: args.Region, Contains: strings.TrimSpace(args.Contains)}
		if facts, err = read(call, args.Cursor, query, shape, args.includes("image")); err != nil {
			return err
		}
	}
	if args.includes("image") {
		if call.Image, facts, err = call.Tab.Screenshot(call.Ctx, call.Page, call.Admits); err != nil {
			return err
		}
	}
	if !shape.Tree && !shape.Elements {
		showAddress(call, facts)
		call.Server["snapshot_id"] = call.Page.Snapshot(nil)
	}
	if !call.IsStep() || args.includes("image") {
		call.Server["viewport"] = facts.Viewport
	}
	return nil
}

// read shows a new reading, or continues the one that the cursor names.
func read(
	call *gate.Call, cursor string, query page.Query, shape outline.Shape, withImage bool,
) (facts page.Facts, err error) {
	var reading *page.Reading
	var from page.Position
	if cursor != "" {
		reading, from, err = call.Page.Resume(cursor)
	} else {
		reading, err = call.Page.Read(call.Ctx, query)
	}
	switch {
	case err != nil:
		return facts, err
	case reading.Query.Markdown != query.Markdown:
		return facts, invalid("That cursor belongs to the other of observe and read_page. Pass it to that one.")
	case isPicture(reading.Facts) && !withImage:
		return facts, fault.New(fault.UnsupportedElement, "The tab shows an image, which has no text. Call observe with include=[\"image\"].")
	}
	return reading.Facts, showPage(call, reading, from, shape)
}
