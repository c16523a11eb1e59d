package browser

import "diwall/server/browser/page"

// These names stay until the gate and the tools import package page themselves.
type (
	Admits       = page.Admits
	Changes      = page.Changes
	Document     = page.Document
	Element      = page.Element
	ElementFacts = page.ElementFacts
	Line         = page.Line
	PageFacts    = page.PageFacts
	Position     = page.Position
	Query        = page.Query
	Reading      = page.Reading
	Site         = page.Site
)

// MaxFrames bounds the frames that one reading enters.
const MaxFrames = page.MaxFrames

// Ailment is Interruption.
func (t *Tab) Ailment() error { return t.Interruption() }
