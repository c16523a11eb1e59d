package main

import (
	"encoding/json"
	"strings"

	"diwall/harness"
)

// diwall plays our server. Its navigations and gestures return the page, so it rarely reads.
type diwall struct {
	*session
	tab, snapshot any
	// largest is the size of its largest result.
	largest int
}

func (d *diwall) do(tool string, arguments object) {
	if tool != "open_tab" {
		arguments["tab_id"] = d.tab
	}
	text := d.call(tool, arguments)
	var envelope object
	if d.err != nil || !d.check(json.Unmarshal([]byte(text), &envelope)) {
		return
	}
	d.largest = max(d.largest, len(text))
	if tool == "open_tab" {
		d.tab = harness.At[any](envelope, "server.tab_id")
	}
	d.snapshot = harness.At[any](envelope, "server.snapshot_id")
	lines := func(key string) string {
		var joined strings.Builder
		for _, line := range harness.At[[]any](envelope, "page_content."+key) {
			text, _ := line.(string)
			joined.WriteString(text + "\n")
		}
		return joined.String()
	}
	if tree := lines("tree"); tree != "" {
		d.seen = tree
	}
	d.seen += lines("changes")
}

func (d *diwall) mark(target control) json.Number { return json.Number(d.locate(target, d.observe)) }

func (d *diwall) openTab(address string)  { d.do("open_tab", object{"url": address}) }
func (d *diwall) navigate(address string) { d.do("navigate", object{"url": address}) }
func (d *diwall) observe()                { d.do("observe", object{}) }
func (d *diwall) search(text string)      { d.do("observe", object{"contains": text}) }
func (d *diwall) press(target control)    { d.click(target) }
func (d *diwall) leave()                  {}

func (d *diwall) click(target control) {
	mark := d.mark(target)
	d.do("click", object{"snapshot_id": d.snapshot, "mark": mark})
}

func (d *diwall) fill(f field) {
	tool, arguments := d.step(f)
	arguments["snapshot_id"] = d.snapshot
	d.do(tool, arguments)
}

func (d *diwall) step(f field) (string, object) {
	mark := d.mark(f.control)
	switch {
	case f.stored != "":
		return "fill", object{"mark": mark, "credential_ref": object{"key": f.stored}}
	case f.role == "combobox":
		return "select_option", object{"mark": mark, "option": f.value}
	case f.isToggle():
		return "click", object{"mark": mark}
	default:
		return "fill", object{"mark": mark, "text": f.value}
	}
}

func (d *diwall) submit(fields []field, button control) {
	var steps []object
	for _, f := range fields {
		tool, arguments := d.step(f)
		arguments["tool"] = tool
		steps = append(steps, arguments)
	}
	steps = append(steps, object{"tool": "click", "mark": d.mark(button)})
	d.do("run_steps", object{"snapshot_id": d.snapshot, "steps": steps})
}

func (d *diwall) lookUp(address, text string) { d.navigate(address + "#:~:text=" + text) }

func (d *diwall) pressOn(address string, target control) {
	d.lookUp(address, target.name)
	d.click(target)
}

func (d *diwall) pressInRow(address string, target control) {
	d.lookUp(address, target.row)
	d.click(target)
}

func (d *diwall) confirm(text string) {
	if !strings.Contains(d.seen, text) {
		d.search(text)
	}
}
