package tools

import "diwall/server/gate"

// The structs of this file are the arguments that tools share. A tool embeds those that it takes, and define hands
// them to the gate.

type onTab struct {
	TabID string `json:"tab_id" range:"1,500"`
}

func (a onTab) tab() string { return a.TabID }

type noted struct {
	Intent string `json:"intent,omitempty" range:"0,500"`
}

func (a noted) note() string { return a.Intent }

// onElement names the element that a tool works on.
type onElement struct {
	onTab
	SnapshotID string `json:"snapshot_id" range:"1,500"`
	Mark       int    `json:"mark" range:"1,2147483647"`
}

func (a onElement) target() *gate.Target { return &gate.Target{SnapshotID: a.SnapshotID, Mark: a.Mark} }

// maybeOnElement is onElement for a tool that can do without.
type maybeOnElement struct {
	onTab
	SnapshotID string `json:"snapshot_id,omitempty" range:"1,500"`
	Mark       int    `json:"mark,omitempty" range:"1,2147483647"`
}

func (a maybeOnElement) target() *gate.Target {
	if a.Mark == 0 {
		return nil
	}
	return onElement(a).target()
}

func (a maybeOnElement) checkTarget() error {
	if a.Mark != 0 && a.SnapshotID == "" {
		return invalid("mark needs the snapshot_id that it comes from.")
	}
	return nil
}
