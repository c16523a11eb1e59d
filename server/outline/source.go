package outline

import (
	"context"

	"diwall/server/browser/page"
)

// Source gives a reading's lines, masked and, for a search, checked again against what masking left.
type Source struct {
	Reading *page.Reading
	Admits  page.Admits
	Mask    Mask
}

// placed is a masked line with its index in the reading.
type placed struct {
	index int
	line  page.Line
	// original is what the tab remembers as shown.
	original page.Line
}

func (s Source) at(ctx context.Context, index int) (placed, bool, error) {
	line, ok, err := s.Reading.Line(ctx, index, s.Admits)
	return placed{index, narrowed(s.Mask.line(line), s.Reading.Query.Contains), line}, ok, err
}

// each calls visit with the lines from an index on, until it returns false.
func (s Source) each(ctx context.Context, index int, visit func(placed) bool) error {
	var groups []placed // Those that no find has been seen in yet.
	for {
		unit, err := s.unit(ctx, index)
		if len(unit) == 0 {
			return err
		}
		index += len(unit)
		for len(groups) > 0 && groups[len(groups)-1].line.Depth >= unit[0].line.Depth {
			groups = groups[:len(groups)-1]
		}
		if !s.keeps(unit) {
			if unit[0].line.Group && len(unit) == 1 {
				groups = append(groups, unit[0])
			}
			continue
		}
		for _, line := range append(groups, unit...) {
			if line.line.Role != "" && !visit(line) {
				return nil
			}
		}
		groups = nil
	}
}

// unit returns the line at an index, with the rest of its row or item if a search found it in one.
func (s Source) unit(ctx context.Context, index int) (unit []placed, err error) {
	for {
		next, ok, err := s.at(ctx, index+len(unit))
		if err != nil {
			return nil, err
		}
		if !ok || len(unit) > 0 && next.line.Item != unit[0].line.Item {
			return unit, nil
		}
		if unit = append(unit, next); next.line.Item == 0 {
			return unit, nil
		}
	}
}

func (s Source) keeps(unit []placed) bool {
	wanted := s.Reading.Query.Contains
	for _, each := range unit {
		if wanted == "" || each.line.Role != "note" && Matches(each.line, wanted) {
			return true
		}
	}
	return false
}

// Find returns the first line that satisfies the test once it is masked, or nil. The line itself is not masked.
func (s Source) Find(ctx context.Context, test func(page.Line) bool) (found *page.Line, err error) {
	err = s.each(ctx, 0, func(next placed) bool {
		if test(next.line) {
			found = &next.original
		}
		return found == nil
	})
	return found, err
}
