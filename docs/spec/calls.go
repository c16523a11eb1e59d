package spec

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
)

// Call is one way to call a tool, as calls.md describes it.
type Call struct {
	Set, Kind, Tool string
	// Arguments hold a control's name in place of each mark.
	Arguments map[string]any
	// AsStep says that the call is made as the only step of run_steps.
	AsStep bool
}

// Tool is as much of a tool's input schema as says which arguments it takes.
type Tool struct {
	Properties map[string]Tool
	Items      *Tool
	Enum       []string
	Required   []string
}

// Takes reports whether the tool has that argument.
func (t Tool) Takes(argument string) bool {
	_, takes := t.Properties[argument]
	return takes
}

// Tools reads schemas/tools.json.
func Tools() (tools map[string]Tool, err error) {
	text, err := files.ReadFile("schemas/tools.json")
	if err != nil {
		return nil, err
	}
	return tools, json.Unmarshal(text, &tools)
}

var callRow = regexp.MustCompile("(?m)^\\| (core|more) \\| ([a-z ]+) \\| `(\\w+)` \\| `(.+)` \\|$")

// Calls lists the rows of calls.md, then the same by name, then as steps.
func Calls() ([]Call, error) {
	text, err := files.ReadFile("calls.md")
	if err != nil {
		return nil, err
	}
	tools, err := Tools()
	if err != nil {
		return nil, err
	}
	stepTools := tools["run_steps"].Properties["steps"].Items.Properties["tool"].Enum
	var rows, names, steps []Call
	for _, cells := range callRow.FindAllStringSubmatch(string(text), -1) {
		row := Call{Set: cells[1], Kind: cells[2], Tool: cells[3]}
		if err := json.Unmarshal([]byte(cells[4]), &row.Arguments); err != nil {
			return nil, fmt.Errorf("calls.md: %s: %w", cells[0], err)
		}
		rows = append(rows, row)
		if row.Arguments["mark"] != nil {
			names = append(names, row.byName())
		}
		if slices.Contains(stepTools, row.Tool) {
			row.Set, row.AsStep = "steps", true
			steps = append(steps, row)
		}
	}
	return slices.Concat(rows, names, steps), nil
}

// roles gives the role of each control that the table names.
var roles = map[any]string{
	"Note": "textbox", "User": "textbox", "Password": "textbox", "Size": "combobox", "News": "checkbox",
	"Tips": "checkbox", "Card": "button", "Proceed": "button", "Attachment": "button",
}

func (c Call) byName() Call {
	c.Set, c.Arguments = "names", maps.Clone(c.Arguments)
	c.Arguments["role"], c.Arguments["within"] = roles[c.Arguments["mark"]], "Controls"
	for mark, name := range map[string]string{"mark": "name", "to_mark": "to_name"} {
		if control, given := c.Arguments[mark]; given {
			c.Arguments[name] = control
			delete(c.Arguments, mark)
		}
	}
	return c
}
