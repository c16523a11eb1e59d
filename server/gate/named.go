package gate

import (
	"cmp"
	"slices"
	"time"

	"diwall/server/browser/page"
	"diwall/server/fault"
	"diwall/server/naming"
	"diwall/server/outline"
	"diwall/server/policy"
)

const (
	// namePatience is how long a name is awaited, and doubtPatience how long something better than a doubtful match is.
	namePatience  = 5 * time.Second
	doubtPatience = 1500 * time.Millisecond
	// nameRecheck catches what changes without a mutation of the top document, such as a frame.
	nameRecheck = 250 * time.Millisecond
	// hoverPatience allows for a row that shows its controls after a delay.
	hoverPatience = 600 * time.Millisecond
	mostHovers    = 3
	mostOffered   = 12
	// ruleHovered tells the journal that the search moved the pointer.
	ruleHovered = "hovered_to_find"
)

// nameSearch looks for a target that the model gave by its name.
type nameSearch struct {
	call   *Call
	wanted naming.Wanted
	began  time.Time
	found  *page.Found
	// hovered are the hidden matches that hovering has not shown.
	hovered        []naming.Match
	hasTriedWithin bool
}

// findNamed returns the one element that a name stands for. After a question it is the same element, or stale.
func (c *Call) findNamed(wanted naming.Wanted) (*page.Element, error) {
	if element := c.named[wanted]; element != nil {
		return element, nil
	}
	if c.named == nil {
		c.named = map[naming.Wanted]*page.Element{}
	}
	search := &nameSearch{call: c, wanted: wanted, began: time.Now()}
	for {
		element, err := search.try()
		if element != nil {
			c.named[wanted] = element
			return element, nil
		}
		hasPageMoved := fault.Is(err, fault.PageChangedDuringCapture) || fault.Is(err, fault.ElementStale)
		if err != nil && !hasPageMoved {
			return nil, err
		}
		if time.Since(search.began) > namePatience {
			return nil, search.notFound()
		}
		c.Tab.AwaitChange(c.Ctx, nameRecheck)
		if err := c.Ctx.Err(); err != nil {
			return nil, err
		}
		if err := c.ReadmitPage(); err != nil {
			return nil, err
		}
	}
}

// wasNamedTooEarly reports whether the page redrew what a name stood for, before anybody was asked and before anything
// was done. The name is then looked for, and judged, again.
func (c *Call) wasNamedTooEarly(err error) bool {
	wasAsked := c.entry.read().Gates.Confirmation != "none"
	return len(c.named) > 0 && fault.Is(err, fault.ElementStale) && !fault.From(err).AfterEffect && !wasAsked
}

// try returns neither an element nor an error if it is worth waiting.
func (s *nameSearch) try() (*page.Element, error) {
	matches, err := s.look(s.wanted)
	switch {
	case err != nil:
		return nil, err
	case len(matches) == 0:
		return nil, s.hoverWithin()
	case !slices.ContainsFunc(matches, isShown):
		return s.reveal(matches)
	case len(matches) > 1:
		return nil, s.ambiguous(matches)
	case matches[0].IsDoubtful(s.wanted) && time.Since(s.began) < doubtPatience:
		return nil, nil
	}
	return s.found.Element(s.call.Ctx, matches[0])
}

func isShown(match naming.Match) bool { return !match.IsHidden() }

func (s *nameSearch) look(wanted naming.Wanted) (matches []naming.Match, err error) {
	c := s.call
	if s.found, err = c.Page.FindNamed(c.Ctx, wanted, c.Admits); err != nil {
		return nil, err
	}
	s.found.Candidates = slices.DeleteFunc(s.found.Candidates, s.staysHidden)
	return naming.Choose(wanted, s.found.Candidates, c.Mask), nil
}

// staysHidden reports whether hovering has failed to show the candidate, or its like in another row.
func (s *nameSearch) staysHidden(candidate naming.Candidate) bool {
	if candidate.Host == 0 {
		return false
	}
	return len(s.hovered) >= mostHovers || slices.ContainsFunc(s.hovered, func(tried naming.Match) bool {
		isItsLike := tried.List != 0 && tried.List == candidate.List && tried.Role == candidate.Role
		if tried.Path[0] == candidate.Path[0] { // In a menu within a menu, a nearer box can be hovered by now.
			return tried.Document == candidate.Document && tried.Host == candidate.Host
		}
		return tried.Document == candidate.Document && isItsLike
	})
}

// reveal hovers the row of the first hidden match, and goes on as if all were shown if that one then is.
func (s *nameSearch) reveal(hidden []naming.Match) (*page.Element, error) {
	c, first := s.call, hidden[0]
	if err := s.checkHoverRule(); err != nil {
		return nil, err
	}
	host, err := s.found.Host(c.Ctx, first)
	if err != nil {
		return nil, err
	}
	isRevealed := func(m naming.Match) bool {
		return m.Document == first.Document && m.Path[0] == first.Path[0] && isShown(m)
	}
	// A row that cannot be hovered shows nothing, and the search goes on without it.
	canHover := s.hover(host) == nil
	for end := time.Now().Add(hoverPatience); canHover && time.Now().Before(end); {
		matches, err := s.look(s.wanted)
		if err != nil {
			return nil, err
		}
		if at := slices.IndexFunc(matches, isRevealed); at >= 0 && len(hidden) == 1 {
			return s.found.Element(c.Ctx, matches[at])
		} else if at >= 0 {
			return nil, s.ambiguous(hidden)
		}
		c.Tab.AwaitChange(c.Ctx, hoverPatience/6)
	}
	s.hovered = append(s.hovered, first)
	return nil, nil
}

// checkHoverRule refuses a search's hover where the tool of that name would be refused.
func (s *nameSearch) checkHoverRule() error {
	hover := s.call.weigh(policy.Read)
	hover.Tool = "hover"
	return policy.Decide(hover).Err()
}

func (s *nameSearch) hover(row *page.Element) error {
	s.call.entry.noteRules(ruleHovered)
	return s.call.Tab.Hover(s.call.Ctx, row)
}

// hoverWithin hovers the words given as within, once: some rows make their controls only then.
func (s *nameSearch) hoverWithin() error {
	if s.wanted.Within == "" || s.hasTriedWithin || s.checkHoverRule() != nil {
		return nil
	}
	matches, err := s.look(naming.Wanted{Name: s.wanted.Within})
	if err != nil || len(matches) != 1 || matches[0].IsHidden() {
		return err
	}
	s.hasTriedWithin = true
	row, err := s.found.Element(s.call.Ctx, matches[0])
	if err == nil {
		_ = s.hover(row) // Words that cannot be hovered show nothing.
	}
	return err
}

func (s *nameSearch) ambiguous(matches []naming.Match) error {
	refusal := fault.New(fault.ElementAmbiguous, "%d things have that name.", len(matches)).
		WithHint("Add within or role, or give a mark of page_content.candidates.")
	return s.offer(refusal, "candidates", matches)
}

// notFound offers what has the name but another role or place.
func (s *nameSearch) notFound() error {
	fields := map[naming.Purpose]string{naming.ToType: "field that takes text", naming.ToChoose: "select, listbox or combobox"}
	what := cmp.Or(fields[s.wanted.Purpose], "visible thing")
	refusal := fault.New(fault.ElementNotFound, "No %s had that name within %.0f s.", what, namePatience.Seconds())
	near, err := s.look(naming.Wanted{Name: s.wanted.Name})
	if near = slices.DeleteFunc(near, naming.Match.IsHidden); err != nil || len(near) == 0 {
		return s.offerSimilar(refusal)
	}
	refusal = refusal.WithHint("page_content.candidates have the name, but another role or place.")
	return s.offer(refusal, "candidates", near)
}

// offerSimilar offers "Add New Category" for "Add Category".
func (s *nameSearch) offerSimilar(refusal *fault.Error) error {
	var similar []naming.Match
	if word := naming.LongestWord(s.wanted.Name); word != "" {
		if _, err := s.look(naming.Wanted{Name: word, Purpose: s.wanted.Purpose}); err == nil {
			similar = naming.Similar(s.wanted.Name, s.found.Candidates, s.call.Mask)
		}
	}
	if len(similar) == 0 {
		return refusal.WithHint("Observe the tab, and use the words that it shows.")
	}
	return s.offer(refusal.WithHint("page_content.similar has nearly that name."), "similar", similar)
}

func (s *nameSearch) offer(refusal *fault.Error, field string, matches []naming.Match) error {
	c := s.call
	if c.parent == nil { // Steps leave the snapshot to the whole.
		c.Server["snapshot_id"] = c.Page.Snapshot(nil)
	}
	var lines []string
	for _, match := range matches[:min(len(matches), mostOffered)] {
		offer, err := s.found.Offer(c.Ctx, match)
		if err != nil {
			return err
		}
		line := page.Line{Mark: offer.Mark, Role: match.Role, Name: match.Label}
		if match.IsHidden() { // Its own words are not shown to a person, so they are not told.
			line.Name, line.States = s.wanted.Name, []string{"on hover"}
		} else if match.Disabled {
			line.States = []string{"disabled"}
		}
		lines = append(lines, outline.Candidate(line, offer.Surroundings, c.Mask))
	}
	refusal.Page = map[string]any{field: lines}
	return refusal
}
