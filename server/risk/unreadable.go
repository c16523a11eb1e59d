package risk

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"diwall/server/lexicon"
)

var knownIcons = lexicon.Words("control.known_icons")

// knownSigns are read alike everywhere. A cross is not among them: it closes a box, or deletes a row.
const knownSigns = "+<>‹›«»←→↑↓▲▼▶◀▾▸…⋮⋯☰✓✔★☆♥♡❤👍👎🔍🔔✎✏⚙↻⟳?"

// isUnreadable reports a control of which neither the words nor the icon can be understood.
func (s *scene) isUnreadable() bool {
	holdsState := slices.Contains([]string{"switch", "menuitemcheckbox", "menuitemradio"}, s.Role)
	hasKnownIcon := anyHas(s.Classes, knownIcons) || anyHas(s.Hints, knownIcons)
	words := s.words()
	switch {
	case holdsState:
		return false
	case !strings.ContainsFunc(words, unicode.IsLetter):
		return !hasKnownIcon && !strings.ContainsAny(words, knownSigns) && !strings.ContainsFunc(words, unicode.IsDigit)
	case s.label.unknown == 0 && !s.label.isNeutral():
		return false
	}
	// A noun such as "konto" is shared by many languages, and does not say what is done to it.
	hasNoKnownVerb := (s.label.concepts|s.caption.concepts)&^(cFiller|cAnd|cAll|cSelected|cAccount|cData|cSecret) == 0
	return lacksLanguage(s.Language) || hasNoKnownVerb && (hasForeignLetter(words) || s.onlySeemsEnglish())
}

// onlySeemsEnglish reports a button without an English word on a page that declares English, as templates do, or
// nothing. Other controls are often named after people or things.
func (s *scene) onlySeemsEnglish() bool {
	isCommand := s.Role == "button" || s.Role == "menuitem"
	declaresEnglish := s.Language == "" || languageCode(s.Language) == "en"
	return isCommand && declaresEnglish && !slices.ContainsFunc(lexicon.Split(s.words()), lexicon.IsEnglish)
}

func languageCode(declared string) string {
	code, _, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(strings.TrimSpace(declared), "_", "-")), "-")
	return code
}

// lacksLanguage reports a declared language that has no file in the lexicon.
func lacksLanguage(declared string) bool {
	code := languageCode(declared)
	isCode := len(code) == 2 || len(code) == 3 && code != "und"
	return isCode && code != "no" && !knownWriting().languages[code] // "no" is written as "nb"
}

// hasForeignLetter reports a letter that no language of the lexicon writes, whatever the page declares.
func hasForeignLetter(text string) bool {
	return slices.ContainsFunc(fold(text).accented, func(r rune) bool {
		return r > unicode.MaxASCII && unicode.IsLetter(r) && !isOfKnownScript(r) && !knownWriting().letters[r]
	})
}

// isOfKnownScript reports the letters of which the lexicon's entries show too few to list them.
func isOfKnownScript(r rune) bool {
	isVietnamese := r >= 'Ạ' && r <= 'ỹ'
	return isUnspaced(r) || isVietnamese || unicode.In(r, unicode.Greek, unicode.Hebrew, unicode.Devanagari) ||
		strings.ContainsRune("ëïîûùÿœæìòñõäöüåøßľĺŕôťďňůěźżńőűğşçțёъэїєґ", r)
}

type writing struct {
	languages map[string]bool
	letters   map[rune]bool
}

var knownWriting = sync.OnceValue(func() writing {
	known := writing{languages: map[string]bool{}, letters: map[rune]bool{}}
	for _, list := range lexicon.Languages() {
		known.languages[strings.TrimSuffix(path.Base(list.File), ".txt")] = true
		for _, letter := range strings.Join(list.Entries, "") {
			known.letters[letter] = true
		}
	}
	return known
})
