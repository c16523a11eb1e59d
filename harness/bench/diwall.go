package main

import (
	"encoding/json"
	"strings"

	"diwall/harness"
)

// diwall plays our server as its instructions say. A task is one run_steps that gives names and ends with a narrow
// read, so this is a model whose guesses at names are right. Single calls are timed with marks.
type diwall struct {
	*session
	// planned are the steps of the task so far. isInTask makes a navigation one of them.
	planned  []object
	isInTask bool
	// largest is the size of its largest result.
	largest int
}

func (d *diwall) do(tool string, arguments object) {
	text := d.call(tool, arguments)
	var envelope object
	if d.err != nil || !d.check(json.Unmarshal([]byte(text), &envelope)) {
		return
	}
	d.largest = max(d.largest, len(text))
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
	d.seen += lines("changes") + harness.At[string](envelope, "page_content.text")
}

func (d *diwall) mark(target control) json.Number { return json.Number(d.locate(target, d.observe)) }

func (d *diwall) openTab(address string) { d.do("open_tab", object{"url": address}) }
func (d *diwall) observe()               { d.do("observe", object{}) }
func (d *diwall) search(text string)     { d.do("observe", object{"contains": text}) }
func (d *diwall) click(target control)   { d.do("click", object{"mark": d.mark(target)}) }
func (d *diwall) fill(f field)           { d.do("fill", object{"mark": d.mark(f.control), "text": f.value}) }
func (d *diwall) leave()                 {}
func (d *diwall) beginTasks()            { d.isInTask = true }

func (d *diwall) navigate(address string) {
	if d.isInTask {
		d.plan("navigate", object{"url": address})
	} else {
		d.do("navigate", object{"url": address})
	}
}

func (d *diwall) plan(tool string, step object) {
	step["tool"] = tool
	d.planned = append(d.planned, step)
}

func (d *diwall) press(target control) { d.plan("click", object{"name": target.name}) }

func (d *diwall) submit(fields []field, button control) {
	for _, f := range fields {
		switch {
		case f.stored != "":
			d.plan("fill", object{"name": f.name, "credential_ref": object{"key": f.stored}})
		case f.role == "combobox":
			d.plan("select_option", object{"name": f.name, "option": f.value})
		case f.isToggle():
			d.press(f.control)
		default:
			d.plan("fill", object{"name": f.name, "text": f.value})
		}
	}
	d.plan("click", object{"name": button.name, "role": button.role})
}

func (d *diwall) lookUp(address, text string) {
	d.do("navigate", object{"url": address + "#:~:text=" + text})
}

func (d *diwall) pressOn(address string, target control) {
	d.navigate(address)
	d.press(target)
}

func (d *diwall) pressInRow(address string, target control) {
	d.navigate(address)
	d.plan("click", object{"name": target.name, "within": target.row})
	d.confirm(target.row)
}

func (d *diwall) confirm(text string) {
	d.plan("read_page", object{"contains": text, "links": false})
	d.do("run_steps", object{"steps": d.planned})
	d.planned = nil
}
