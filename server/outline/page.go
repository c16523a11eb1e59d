package outline

import (
	"context"

	"diwall/server/browser/page"
)

// Shape says which forms of the lines a result holds.
type Shape struct{ Tree, Elements, Markdown bool }

// Page is as much of a reading as fits one result.
type Page struct {
	Texts    []string
	Elements []Element
	Shown    []page.Line
	// Next is where the next page starts, or nil at the end.
	Next *page.Position
}

// Page fills room bytes with the lines from a position on.
func (s Source) Page(ctx context.Context, from page.Position, shape Shape, room int) (Page, error) {
	writer := newPageWriter(shape, from, room)
	err := s.each(ctx, from.Line, writer.add)
	return writer.Page, err
}

type pageWriter struct {
	Page
	shape    Shape
	from     page.Position
	room     int
	band     string
	markdown markdownWriter
}

func newPageWriter(shape Shape, from page.Position, room int) *pageWriter {
	return &pageWriter{Page: Page{Texts: []string{}, Elements: []Element{}}, shape: shape, from: from, room: room}
}

// fits takes room for something. The first thing always fits.
func (w *pageWriter) fits(size int) bool {
	w.room -= size
	return w.room >= 0 || len(w.Texts)+len(w.Elements) == 0
}

// add writes a line, or sets Next and returns false if the page is full.
func (w *pageWriter) add(next placed) bool {
	line, first := next.line, 0
	if next.index == w.from.Line {
		first = w.from.Piece
	}
	var texts []string
	if w.shape.Markdown {
		texts = w.markdown.texts(line)
	} else if w.shape.Tree {
		texts = treeLines(line)
	}
	isElement := w.shape.Elements && line.Mark != 0
	if isElement && !w.fits(cost(elementOf(line))) {
		w.Next = &page.Position{Line: next.index}
		return false
	}
	for piece := first; piece < len(texts); piece++ {
		if !w.fits(cost(texts[piece])) {
			w.Next = &page.Position{Line: next.index, Piece: piece}
			return false
		}
		if line.Band != w.band {
			w.band = line.Band
			w.Texts = append(w.Texts, bandNotes[w.band])
			w.room -= cost(bandNotes[w.band])
		}
		w.Texts = append(w.Texts, texts[piece])
	}
	if isElement {
		w.Elements = append(w.Elements, elementOf(line))
	}
	if line.Role != summaryRole && (w.shape.Tree || line.Mark != 0) {
		w.Shown = append(w.Shown, next.original)
	}
	return true
}

var bandNotes = map[string]string{"": "(in view)", "below": "(below the view)", "above": "(above the view)"}
