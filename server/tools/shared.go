package tools

import (
	"cmp"
	"strings"

	"diwall/server/gate"
	"diwall/server/naming"
)

// The structs of this file are the arguments that tools share. A tool embeds those that it takes, and define hands
// them to the gate.

type onTab struct {
	TabID string `json:"tab_id,omitempty" range:"1,500"`
}

func (a onTab) tab() string { return a.TabID }

type noted struct {
	Intent string `json:"intent,omitempty" range:"0,500"`
}

func (a noted) note() string { return a.Intent }

// maybeOnElement names the element that a tool works on, by its mark or by its name, for a tool that can do without.
type maybeOnElement struct {
	onTab
	SnapshotID string `json:"snapshot_id,omitempty" range:"1,500"`
	Mark       int    `json:"mark,omitempty" range:"1,2147483647"`
	Name       string `json:"name,omitempty" range:"1,1000"`
	Role       string `json:"role,omitempty" range:"0,100"`
	Within     string `json:"within,omitempty" range:"0,1000"`
}

func (a maybeOnElement) hasTarget() bool { return a.Mark != 0 || a.Name != "" }

func (a maybeOnElement) target() *gate.Target {
	if !a.hasTarget() {
		return nil
	}
	return a.targetFor("")
}

func (a maybeOnElement) targetFor(purpose naming.Purpose) *gate.Target {
	named := naming.Wanted{Name: a.Name, Role: strings.ToLower(a.Role), Within: strings.TrimSpace(a.Within), Purpose: purpose}
	return &gate.Target{SnapshotID: a.SnapshotID, Mark: a.Mark, Named: named}
}

func (a maybeOnElement) checkTarget() error {
	switch {
	case a.Mark != 0 && a.Name != "":
		return invalid("Give mark or name, not both.")
	case strings.TrimSpace(a.Name) == "" && a.Name+a.Role+a.Within != "":
		return invalid("Give name, the words on the element; role and within only narrow it.")
	}
	return nil
}

// onElement is maybeOnElement for a tool that needs an element.
type onElement struct{ maybeOnElement }

func (a onElement) checkTarget() error {
	return cmp.Or(a.maybeOnElement.checkTarget(), exactlyOne("mark, name", a.Mark != 0, a.Name != ""))
}
