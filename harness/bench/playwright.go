package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// playwright plays @playwright/mcp. Its actions write the page to a file; the model reads that for a form, and searches otherwise.
type playwright struct{ *session }

var snapshotFile = regexp.MustCompile(`\[Snapshot\]\((.+?)\)`)

func (p playwright) do(tool string, arguments object) { p.seen = p.call("browser_"+tool, arguments) }

func (p playwright) openTab(address string)  { p.do("tabs", object{"action": "new", "url": address}) }
func (p playwright) navigate(address string) { p.do("navigate", object{"url": address}) }
func (p playwright) observe()                { p.do("snapshot", object{}) }
func (p playwright) search(text string)      { p.do("find", object{"text": text}) }
func (p playwright) leave()                  {}

// readSnapshot costs the model a call of its client's file tool, and no time.
func (p playwright) readSnapshot() {
	link := snapshotFile.FindStringSubmatch(p.seen)
	if link == nil {
		p.observe()
		return
	}
	content, err := os.ReadFile(filepath.Join(p.world.Home, link[1]))
	p.check(err)
	p.seen = string(content)
	p.pay(0, "read "+link[1], p.seen)
}

func (p playwright) click(target control) {
	p.call("browser_click", object{"target": p.locate(target, nil)})
}

func (p playwright) fill(f field) {
	p.call("browser_type", object{"target": p.locate(f.control, nil), "text": f.value})
}

func (p playwright) press(target control) {
	p.do("click", object{"target": p.locate(target, func() { p.search(target.name) })})
}

func (p playwright) submit(fields []field, button control) {
	var form []object
	for _, f := range fields {
		form = append(form, object{"target": p.locate(f.control, p.readSnapshot), "name": f.name, "type": strings.Replace(f.role, "spinbutton", "textbox", 1), "value": f.value})
	}
	p.call("browser_fill_form", object{"fields": form})
	p.press(button)
}

func (p playwright) lookUp(address, text string) {
	p.navigate(address)
	p.search(text)
}

func (p playwright) pressOn(address string, target control) {
	p.navigate(address)
	p.press(target)
}

func (p playwright) pressInRow(address string, target control) {
	p.navigate(address)
	p.do("click", object{"target": rowSelector(target)})
}

func (p playwright) confirm(text string) {
	if !strings.Contains(p.seen, text) {
		p.search(text)
	}
}
