package main

import (
	"encoding/json"
	"regexp"
	"strings"
)

// devtools plays chrome-devtools-mcp. It has no search, and a click can return the whole page.
type devtools struct {
	*session
	page json.Number
}

var selectedPage = regexp.MustCompile(`(?m)^(\d+): .*\[selected\]`)

func (d *devtools) do(tool string, arguments object) string {
	arguments["pageId"] = d.page
	return d.call(tool, arguments)
}

func (d *devtools) openTab(address string) {
	d.seen = d.call("new_page", object{"url": address})
	if found := selectedPage.FindStringSubmatch(d.seen); found != nil {
		d.page = json.Number(found[1])
	}
}

func (d *devtools) navigate(address string) { d.seen = d.do("navigate_page", object{"url": address}) }
func (d *devtools) observe()                { d.seen = d.do("take_snapshot", object{}) }
func (d *devtools) search(string)           { d.observe() }
func (d *devtools) click(target control)    { d.do("click", object{"uid": d.locate(target, nil)}) }
func (d *devtools) leave()                  {}

func (d *devtools) fill(f field) {
	d.do("fill", object{"uid": d.locate(f.control, nil), "value": f.value})
}

func (d *devtools) press(target control) {
	d.seen = d.do("click", object{"uid": d.locate(target, d.observe), "includeSnapshot": true})
}

func (d *devtools) submit(fields []field, button control) {
	var form []object
	for _, f := range fields {
		form = append(form, object{"uid": d.locate(f.control, d.observe), "value": f.value})
	}
	d.do("fill_form", object{"elements": form})
	d.press(button)
}

func (d *devtools) lookUp(address, _ string) {
	d.navigate(address)
	d.observe()
}

func (d *devtools) pressOn(address string, target control) {
	d.navigate(address)
	d.press(target)
}

func (d *devtools) pressInRow(address string, target control) {
	d.lookUp(address, target.row)
	d.click(target)
}

func (d *devtools) confirm(text string) {
	if !strings.Contains(d.seen, text) {
		d.observe()
	}
}
