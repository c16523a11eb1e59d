package naming

import (
	"slices"
	"strings"
)

// LongestWord returns the word by which to look for names that are similar to this one.
func LongestWord(name string) string {
	return slices.MaxFunc(append(wordsOf(name), ""), func(a, b string) int { return len(a) - len(b) })
}

// Similar returns the shown controls whose name differs from this one by added or missing words, if two words remain.
func Similar(name string, candidates []Candidate, mask Mask) (matches []Match) {
	wanted := wordsOf(name)
	for _, candidate := range candidates {
		at := slices.IndexFunc(candidate.Names, func(own Words) bool {
			words := wordsOf(own.shown(mask))
			return holdsAll(words, wanted) || holdsAll(wanted, words)
		})
		if at >= 0 && candidate.Interactive && candidate.Host == 0 {
			matches = append(matches, Match{Candidate: candidate, Label: candidate.Names[at].shown(mask)})
		}
	}
	return dropTwins(matches)
}

func wordsOf(name string) []string { return strings.Fields(strings.ToLower(plain(name))) }

func holdsAll(words, some []string) bool {
	return len(some) >= 2 && !slices.ContainsFunc(some, func(word string) bool { return !slices.Contains(words, word) })
}
