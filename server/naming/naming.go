// Package naming decides which thing on a page a name stands for. It compares masked texts only, so a name tells a
// model nothing that a reading would not.
package naming

import (
	"slices"
)

// Purpose is what a tool needs of its target.
type Purpose string

// The purposes. The zero value takes anything.
const (
	// ToPress and ToStrike are for a click and a key, which would do nothing on a heading or a sentence.
	ToPress  Purpose = "press"
	ToStrike Purpose = "key"
	ToType   Purpose = "text"
	ToChoose Purpose = "choice"
)

// Wanted is a target as the model names it.
type Wanted struct {
	Name    string  `json:"name"`
	Role    string  `json:"role,omitempty"`
	Within  string  `json:"within,omitempty"`
	Purpose Purpose `json:"purpose,omitempty"`
}

// Mask hides secrets.
type Mask func(string) string

// Words is a text of the page, not yet masked.
type Words struct {
	Text string
	// Lines are the whole lines that Text is a piece of; nil if it is whole itself.
	Lines []string
	// Source is "name" for an accessible name, "content" for other words on the thing, "caption" for words beside it.
	Source string
}

// Scope is a box that holds both a candidate and the words given as Within.
type Scope struct {
	Words []Words
	Path  []int
}

// Candidate is something that a name may stand for, as page/script/named.js describes it.
type Candidate struct {
	// Document tells the frames of a page apart. Ids are unique within one only.
	Document int `json:"-"`
	// Path holds the candidate's id, then those of the boxes around it.
	Path     []int
	Identity uint32
	Role     string
	Names    []Words
	// Scopes come nearest first.
	Scopes                []Scope
	Interactive, Disabled bool
	// Prose says that it is a heading or part of a paragraph.
	Prose bool
	// Behind says that a modal dialog keeps a person from it; InPopup, that it is in a menu or list that is open.
	Behind  bool
	InPopup bool `json:"in_popup"`
	// Host is set if it is hidden now: the id of the box whose hovering may show it.
	Host int
	// List is the id of the list that its row is in, and UnderPointer says that the pointer rests on that row.
	List         int
	UnderPointer bool `json:"under_pointer"`
	// Effect is equal, and not empty, for candidates that do the same.
	Effect string
}

// Match is a candidate that answers to the name.
type Match struct {
	Candidate
	// Label is the masked text that it answers by.
	Label string

	fit, withinFit fit
	source         int
	hasOtherCase   bool
	scope          []int
}

// IsHidden reports whether it is not shown, though hovering its Host may show it.
func (m Match) IsHidden() bool { return m.Host != 0 }

// IsDoubtful reports whether a page that is still drawing may soon offer something better.
func (m Match) IsDoubtful(wanted Wanted) bool {
	return wanted.Purpose != "" && (m.Disabled || m.Behind || !m.Interactive && m.fit != exact)
}

// Choose returns the best matches in the page's order. More than one means that the name is ambiguous.
func Choose(wanted Wanted, candidates []Candidate, mask Mask) []Match {
	var all []Match
	for _, candidate := range candidates {
		if match, ok := matchOf(candidate, wanted, mask); ok {
			all = append(all, match)
		}
	}
	all = prefer(all, func(m Match) bool { return m.Role == wanted.Role })
	inScope := keepLeast(all, func(m Match) int { return int(m.withinFit) })
	best := keepLeast(inScope, func(m Match) int { return int(m.fit) })
	best = prefer(best, func(m Match) bool { return m.Interactive })
	best = prefer(best, func(m Match) bool { return !m.Behind })
	best = dropOuter(best, func(m Match) []int { return m.scope })
	best = preferUsable(best)
	best = prefer(best, func(m Match) bool { return m.InPopup })
	best = dropPartners(best, wanted.Purpose)
	best = keepLeast(best, func(m Match) int { return m.source })
	best = prefer(best, func(m Match) bool { return !m.hasOtherCase })
	best = dropCaptions(dropOuter(best, func(m Match) []int { return m.Path }))
	acts := wanted.Purpose == ToPress || wanted.Purpose == ToStrike
	if acts && len(best) > 0 && !slices.ContainsFunc(best, func(m Match) bool { return !m.Prose }) {
		// Of the heading "Search" and the button "Search now", the exact one does nothing and the other is a guess.
		best = append(best, filter(inScope, func(m Match) bool { return m.Interactive && !m.IsHidden() && !m.Behind })...)
	}
	return dropTwins(best)
}

func matchOf(candidate Candidate, wanted Wanted, mask Mask) (Match, bool) {
	match := Match{Candidate: candidate, fit: noFit}
	for _, name := range candidate.Names {
		text, source := name.shown(mask), slices.Index([]string{"name", "content", "caption"}, name.Source)
		if own := fitOf(text, wanted.Name); own < match.fit || own == match.fit && source < match.source {
			match.Label, match.fit, match.source = text, own, source
			match.hasOtherCase = own == exact && plain(text) != plain(wanted.Name)
		}
	}
	if wanted.Within != "" {
		match.withinFit = noFit
		for _, scope := range candidate.Scopes {
			for _, words := range scope.Words {
				if own := fitOf(words.shown(mask), wanted.Within); own < match.withinFit {
					match.withinFit, match.scope = own, scope.Path
				}
			}
		}
	}
	return match, match.fit != noFit && match.withinFit != noFit
}

func filter(matches []Match, keeps func(Match) bool) []Match {
	return slices.DeleteFunc(slices.Clone(matches), func(m Match) bool { return !keeps(m) })
}

// prefer keeps those that pass the test, unless none does.
func prefer(matches []Match, test func(Match) bool) []Match {
	if kept := filter(matches, test); len(kept) > 0 {
		return kept
	}
	return matches
}

func keepLeast(matches []Match, rank func(Match) int) []Match {
	if len(matches) == 0 {
		return nil
	}
	least := rank(slices.MinFunc(matches, func(a, b Match) int { return rank(a) - rank(b) }))
	return filter(matches, func(m Match) bool { return rank(m) == least })
}

// dropOuter drops a match whose box holds another's.
func dropOuter(matches []Match, path func(Match) []int) []Match {
	return filter(matches, func(outer Match) bool {
		return !slices.ContainsFunc(matches, func(inner Match) bool {
			return inner.Document == outer.Document && len(path(inner)) > 0 && slices.Contains(path(inner)[1:], path(outer)[0])
		})
	})
}

// dropCaptions drops a match without a role that stands beside a control of the same name, as its label does.
func dropCaptions(matches []Match) []Match {
	return filter(matches, func(caption Match) bool {
		return caption.Role != "generic" || !slices.ContainsFunc(matches, func(m Match) bool {
			isBeside := m.Document == caption.Document && len(m.Path) > 1 && slices.Equal(m.Path[1:], caption.Path[1:])
			return isBeside && m.Role != "generic" && m.Label == caption.Label
		})
	})
}

// dropPartners keeps one of a field and the button of the same name beside it: the button for a click, and the field
// for a key.
func dropPartners(matches []Match, purpose Purpose) []Match {
	const farthestBox = 5
	boxes := func(m Match) []int { return m.Path[1:min(len(m.Path), 1+farthestBox)] }
	isButton := func(m Match) bool { return m.Role == "button" }
	isField := func(m Match) bool { return m.Role == "textbox" || m.Role == "searchbox" || m.Role == "combobox" }
	return filter(matches, func(m Match) bool {
		return !slices.ContainsFunc(matches, func(other Match) bool {
			yields := purpose == ToPress && isField(m) && isButton(other) ||
				purpose == ToStrike && isButton(m) && isField(other)
			return yields && m.Document == other.Document &&
				slices.ContainsFunc(boxes(m), func(box int) bool { return slices.Contains(boxes(other), box) })
		})
	})
}

// preferUsable drops what is hidden or disabled, but not in another row of the same list: that a row happens to be
// under the pointer, or alone in being enabled, does not make it the one that was meant.
func preferUsable(matches []Match) []Match {
	shown := prefer(matches, func(m Match) bool { return !m.IsHidden() })
	usable := prefer(shown, func(m Match) bool { return !m.Disabled })
	return filter(matches, func(m Match) bool {
		return slices.ContainsFunc(usable, func(other Match) bool {
			isPeer := m.List != 0 && m.List == other.List && (!m.IsHidden() || other.UnderPointer)
			return m.Document == other.Document && (m.Path[0] == other.Path[0] || isPeer)
		})
	})
}

// dropTwins keeps one of the matches that do the same, a shown one if it can.
func dropTwins(matches []Match) (kept []Match) {
	for _, m := range matches {
		twin := slices.IndexFunc(kept, func(other Match) bool {
			return m.Effect != "" && m.Effect == other.Effect && m.Document == other.Document
		})
		if twin < 0 {
			kept = append(kept, m)
		} else if kept[twin].IsHidden() {
			kept[twin] = m
		}
	}
	return kept
}
