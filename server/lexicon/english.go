package lexicon

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"io"
	"strings"
	"sync"
)

//go:embed dictionary.txt.gz
var packedDictionary []byte

// dictionary has each word between two line ends. One search of it costs less than a map of it would.
var dictionary = sync.OnceValue(func() string {
	packed, _ := gzip.NewReader(bytes.NewReader(packedDictionary)) // It is embedded, and a test reads it.
	words, _ := io.ReadAll(packed)
	return "\n" + string(words)
})

// IsEnglish reports whether a lower-case word is English, also with a usual prefix or ending.
func IsEnglish(word string) bool {
	const shortestStem = 3
	for _, start := range []string{"", "un", "re"} {
		for _, ending := range []string{"", "s", "es", "d", "ed", "ing", "er"} {
			rest, starts := strings.CutPrefix(word, start)
			stem, ends := strings.CutSuffix(rest, ending)
			mayBeStem := starts && ends && (stem == word || len(stem) >= shortestStem)
			if mayBeStem && (isListed(stem) || ending == "ing" && isListed(stem+"e")) {
				return true
			}
		}
	}
	return false
}

func isListed(word string) bool {
	return Words("english.common")[word] || strings.Contains(dictionary(), "\n"+word+"\n")
}
