package page

import (
	"context"
	"slices"
	"strings"

	"diwall/server/origin"
)

// wording is what a line says, whichever document it stands in.
type wording struct {
	site                            origin.Origin
	role, name, value, hint, states string
}

// showing is the last page on which some words were shown.
type showing struct {
	address string
	// page counts the tab's pages of which something was shown.
	page int
	// isShared says that they were shown at another address too.
	isShared bool
}

// earlierPages is what the model was shown of a tab's pages before the present one.
type earlierPages struct {
	lines map[wording]showing
	count int
	// address is the last one's.
	address string
}

// wordingOf leaves out which entry of a menu is the current one, since that differs on every page.
func wordingOf(line Line, site origin.Origin) wording {
	states := slices.DeleteFunc(slices.Clone(line.States), func(state string) bool { return state == "current" })
	return wording{site, line.Role, line.Name, line.Value, line.Hint, strings.Join(states, " ")}
}

func (e *earlierPages) add(address string, lines map[lineKey]Line) {
	if len(lines) == 0 {
		return
	}
	if e.lines == nil || len(e.lines) > mostKnownLines {
		e.lines = map[wording]showing{}
	}
	e.address, _, _ = strings.Cut(address, "#")
	e.count++
	site, _ := origin.Of(address)
	for _, line := range lines {
		words := wordingOf(line, site)
		last, wasShown := e.lines[words]
		e.lines[words] = showing{e.address, e.count, last.isShared || wasShown && last.address != e.address}
	}
}

// Familiarity says where the model has been shown a line's words before, in this tab and on this site.
type Familiarity struct {
	// Before is on any earlier page, and Elsewhere on one at another address.
	Before, Elsewhere bool
	// BeforeReload is on the last page, if that had the same path as this one.
	BeforeReload bool
	// WithOtherQuery says that the last page differed from this one in its query alone, as before a search.
	WithOtherQuery bool
}

// Familiarity returns what tells it for the lines of this reading.
func (r *Reading) Familiarity() func(Line) Familiarity {
	earlier := &r.Page.frames.memory.earlier
	address, _, _ := strings.Cut(r.Facts.URL, "#")
	site, _ := origin.Of(address)
	path, _, _ := strings.Cut(address, "?")
	lastPath, _, _ := strings.Cut(earlier.address, "?")
	return func(line Line) Familiarity {
		last, wasShown := earlier.lines[wordingOf(line, site)]
		if !wasShown {
			return Familiarity{}
		}
		return Familiarity{
			Before: true, Elsewhere: last.isShared || last.address != address,
			BeforeReload:   last.page == earlier.count && path == lastPath,
			WithOtherQuery: path == lastPath && address != earlier.address,
		}
	}
}

// NoteViewShown records that the model has had all that is in view.
func (d *Document) NoteViewShown() { d.frames.memory.wasViewTold = true }

// SkipView is for a result that holds only a part of a new page: the rest of the view is then no news to a gesture.
func (d *Document) SkipView(ctx context.Context, admits Admits) {
	m := &d.frames.memory
	if m.enter(d); m.wasViewTold {
		return
	}
	m.wasViewTold, m.skipped = true, map[lineKey]Line{}
	// What is not read counts as new.
	_, _ = d.eachLine(ctx, "view", admits, func(line Line) { m.skipped[line.key()] = line })
}
