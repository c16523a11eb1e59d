package risk

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Wording is what a page says of a gesture, as far as it tells one deletion from another.
type Wording struct {
	// Words are the control's, and Things name what it acts on. NamesRows says that those are rows of a list.
	Words     string
	Things    []string
	NamesRows bool
	// Others are the words of the other buttons of its dialog, or else of its page.
	Others []string
}

// Confirms reports whether a control can be the "Are you sure?" of a deletion that was shown: it reaches no further,
// names no other thing, and is not one choice among several.
func (w Wording) Confirms(shown Wording) bool {
	rivals := slices.DeleteFunc(slices.Clone(w.Others), func(other string) bool { return judgeLabel(other)&deletes == 0 })
	namesSameThing := w.NamesSameAs(shown)
	if judgeLabel(w.Words)&deletes == 0 {
		rivals = nil // It only agrees, and its dialog says to what.
	}
	addedScope := scopeOf(w.Words) &^ shown.scope()
	switch {
	case addedScope.has(cAll) && len(shown.Things) == 1 && shown.NamesRows:
		return false
	case addedScope != 0 && len(rivals) > 0:
		return false
	case w.NamesRows && len(rivals) > 0:
		return namesSameThing
	case len(shown.Things) > 0 && !namesSameThing && (addedScope != 0 || w.asksAboutAnother(shown)):
		return false
	}
	if slices.Contains(rivals, w.Words) {
		return namesSameThing
	}
	label, _ := read(clip(w.Words))
	repeatsWords := label.isBare() || holdsAll(namesIn(shown.text()), namesIn(w.Words))
	return repeatsWords || !slices.ContainsFunc(rivals, func(rival string) bool { return scopeOf(rival)&^shown.scope() == 0 })
}

// asksAboutAnother reports a question that is about an account, or quotes a name, of which nothing was shown.
func (w Wording) asksAboutAnother(shown Wording) bool {
	question, _, isQuestion := strings.Cut(strings.Join(w.Things, " "), "?")
	if !isQuestion {
		return false
	}
	known, quoted := namesIn(shown.text()), namesIn(strings.Join(chosenNames().FindAllString(question, -1), " "))
	isUnseen := len(shown.Things) == 1 && len(quoted) > 0 && !holdsAll(known, quoted) && !holdsAll(quoted, shown.names())
	hasFileName := chosenNames().MatchString(strings.Join(shown.Things, " "))
	return isUnseen && (hasFileName || !sharesAny(known, quoted)) || (scopeOf(question) &^ shown.scope()).has(cAccount)
}

// OnlyAgrees reports words such as "Yes, delete", which answer a question.
func (w Wording) OnlyAgrees() bool {
	label, _ := read(clip(w.Words))
	return label.concepts.has(cAssent) && label.isBare()
}

// Announces reports whether the wording prepares the operator for an act on that many things: it gives their
// number, or is about all that something holds.
func (w Wording) Announces(count int) bool {
	label, _ := read(clip(w.Words))
	isSweeping := label.concepts.has(cClear) || scopeOf(w.Words) != 0
	return isSweeping || slices.Contains(namesIn(w.text()), strconv.Itoa(count))
}

// Lists reports whether the wording spells out each of that many things. A bare number could stand there by chance.
func (w Wording) Lists(things []string, count int) bool {
	said := " " + strings.Join(namesIn(strings.Join(w.Things, " ")), " ") + " "
	return len(things) == count && !slices.ContainsFunc(things, func(thing string) bool {
		name := " " + strings.Join(namesIn(thing), " ") + " "
		return !strings.ContainsFunc(thing, unicode.IsLetter) || !strings.Contains(said, name)
	})
}

// scopeOf finds the words that make a deletion a wide one: "all", "account".
func scopeOf(text string) concept {
	text = withoutNames(clip(text))
	said, _ := read(text)
	if said.concepts.has(cRemove) && said.unknown > 0 { // "Remove Ann from this workspace"
		said.concepts = 0
	}
	return said.concepts&cAccount | readCaption(text).concepts&cAll
}

func (w Wording) scope() concept  { return scopeOf(w.text()) }
func (w Wording) text() string    { return w.Words + "\n" + strings.Join(w.Things, "\n") }
func (w Wording) names() []string { return namesIn(strings.Join(w.Things, " ")) }

// NamesSameAs reports whether both name something, and the names of one are all among the other's.
func (w Wording) NamesSameAs(other Wording) bool {
	return holdsAll(w.names(), other.names()) || holdsAll(other.names(), w.names())
}

func namesIn(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func holdsAll(all, some []string) bool {
	return len(some) > 0 && !slices.ContainsFunc(some, func(one string) bool { return !slices.Contains(all, one) })
}

func sharesAny(some, others []string) bool {
	return slices.ContainsFunc(some, func(one string) bool { return slices.Contains(others, one) })
}
