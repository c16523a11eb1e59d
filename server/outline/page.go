package outline

import (
	"context"
	"slices"

	"diwall/server/browser/page"
)

// Shape says which forms of the lines a result holds.
type Shape struct {
	Tree, Elements, Markdown bool
	// Brief stops at the end of the view, unless the whole page is short.
	Brief bool
}

// ShortPageBytes is the most that a brief page spends on lines when it goes beyond the view.
const ShortPageBytes = 6000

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
	part := Page{Texts: []string{}, Elements: []Element{}}
	band, markdown := "", markdownWriter{}
	var view *Page
	used := 0
	fits := func(size int) bool {
		used += size
		return used <= room || len(part.Texts)+len(part.Elements) == 0
	}
	err := s.each(ctx, from.Line, func(next placed) bool {
		line, first := next.line, 0
		if next.index == from.Line {
			first = from.Piece
		}
		if shape.Brief && view == nil && line.Band != "" && len(part.Texts) > 0 {
			view = &Page{Texts: slices.Clone(part.Texts), Shown: part.Shown, Next: &page.Position{Line: next.index}}
			room = min(room, ShortPageBytes)
		}
		var texts []string
		if shape.Markdown {
			texts = markdown.texts(line)
		} else if shape.Tree {
			texts = treeLines(line)
		}
		if shape.Elements && line.Mark != 0 && !fits(cost(elementOf(line))) {
			part.Next = &page.Position{Line: next.index}
			return false
		}
		for piece := first; piece < len(texts); piece++ {
			if !fits(cost(texts[piece])) {
				part.Next = &page.Position{Line: next.index, Piece: piece}
				return false
			}
			if line.Band != band {
				band = line.Band
				part.Texts = append(part.Texts, bandNotes[band])
				used += cost(bandNotes[band])
			}
			part.Texts = append(part.Texts, texts[piece])
		}
		if shape.Elements && line.Mark != 0 {
			part.Elements = append(part.Elements, elementOf(line))
		}
		if shape.Tree || line.Mark != 0 {
			part.Shown = append(part.Shown, next.original)
		}
		return true
	})
	if view != nil && part.Next != nil {
		return *view, err
	}
	return part, err
}

var bandNotes = map[string]string{"": "(in view)", "below": "(below the view)", "above": "(above the view)"}
