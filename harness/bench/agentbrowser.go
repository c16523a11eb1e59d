package main

import (
	"fmt"
	"strings"
)

// agentBrowser plays agent-browser with its default tools, which take a call for each field.
type agentBrowser struct{ *session }

func (a agentBrowser) do(tool string, arguments object) string {
	return a.call("agent_browser_"+tool, arguments)
}

func (a agentBrowser) openTab(address string)  { a.seen = a.do("tab_new", object{"url": address}) }
func (a agentBrowser) navigate(address string) { a.seen = a.do("open", object{"url": address}) }
func (a agentBrowser) observe()                { a.seen = a.do("snapshot", object{"interactive": false}) }
func (a agentBrowser) listControls()           { a.seen = a.do("snapshot", object{}) }
func (a agentBrowser) search(text string) {
	a.seen = a.do("get_text", object{"selector": textSelector(text)})
}
func (a agentBrowser) click(target control) { a.do("click", object{"selector": a.ref(target)}) }
func (a agentBrowser) leave()               { a.do("close", object{}) }

func (a agentBrowser) ref(target control) string { return "@" + a.locate(target, a.listControls) }

func (a agentBrowser) fill(f field) {
	switch selector := a.ref(f.control); {
	case f.role == "combobox":
		a.do("select", object{"selector": selector, "values": []string{f.value}})
	case f.isToggle():
		a.do("check", object{"selector": selector})
	default:
		a.do("fill", object{"selector": selector, "text": f.value})
	}
}

func (a agentBrowser) press(target control) {
	a.click(target)
	a.seen = ""
}

func (a agentBrowser) submit(fields []field, button control) {
	for _, f := range fields {
		a.fill(f)
	}
	a.press(button)
}

func (a agentBrowser) lookUp(address, text string) {
	a.navigate(address)
	a.search(text)
}

// textSelector finds the row or paragraph that holds a text; the read tool's filter would return a whole section.
func textSelector(text string) string {
	return fmt.Sprintf("xpath=//*[self::tr or self::p][contains(., %q)]", text)
}

// rowSelector is a guess that a model could make without reading the table.
func rowSelector(target control) string {
	return fmt.Sprintf("xpath=//tr[td=%q]//%s", target.row, target.role)
}

func (a agentBrowser) pressOn(address string, target control) {
	a.navigate(address)
	a.press(target)
}

func (a agentBrowser) pressInRow(address string, target control) {
	a.navigate(address)
	a.do("click", object{"selector": rowSelector(target)})
}

func (a agentBrowser) confirm(text string) { a.seen = a.do("wait_for_text", object{"text": text}) }

// batchingAgentBrowser also has the batch tool, from the debug profile, and joins all that needs no reading in between.
type batchingAgentBrowser struct{ agentBrowser }

var listControls = []string{"snapshot", "-i"}

func (b batchingAgentBrowser) batch(commands ...[]string) {
	b.seen = strings.NewReplacer(`\n`, "\n", `\"`, `"`).Replace(b.do("batch", object{"commands": commands, "bail": true, "omitCommand": true}))
}

func (b batchingAgentBrowser) navigate(address string) {
	b.batch([]string{"open", address}, listControls)
}

func (b batchingAgentBrowser) press(target control) { b.submit(nil, target) }

func (b batchingAgentBrowser) submit(fields []field, button control) {
	var commands [][]string
	for _, f := range fields {
		switch {
		case f.role == "combobox":
			commands = append(commands, []string{"select", b.ref(f.control), f.value})
		case f.isToggle():
			commands = append(commands, []string{"check", b.ref(f.control)})
		default:
			commands = append(commands, []string{"fill", b.ref(f.control), f.value})
		}
	}
	b.batch(append(commands, []string{"click", b.ref(button)}, []string{"wait", "--load", "load"}, listControls)...)
}

func (b batchingAgentBrowser) lookUp(address, text string) {
	b.batch([]string{"open", address}, []string{"get", "text", textSelector(text)})
}

func (b batchingAgentBrowser) pressOn(address string, target control) {
	b.navigate(address)
	b.press(target)
}

func (b batchingAgentBrowser) pressInRow(address string, target control) {
	b.batch([]string{"open", address}, []string{"click", rowSelector(target)})
}

func (b batchingAgentBrowser) confirm(text string) {
	if !strings.Contains(b.seen, text) {
		b.agentBrowser.confirm(text)
	}
}
