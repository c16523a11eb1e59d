package lexicon

import (
	"maps"
	"strings"
	"sync"
)

// Set is a list of lower-case words of identifiers.
type Set map[string]bool

// Words returns the list of that name in identifiers/. It panics if there is none, so call it where a package's
// variables are declared. The caller must not change the result.
func Words(list string) Set {
	set, found := identifiers()[list]
	if !found {
		panic("lexicon: no list is named " + list)
	}
	return set
}

var runTogether = strings.NewReplacer(" ", "", "*", "")

var identifiers = sync.OnceValue(func() map[string]Set {
	sets := map[string]Set{}
	for name, phrases := range secrets() {
		set := Set{}
		for _, phrase := range phrases {
			word := runTogether.Replace(phrase.words)
			set[word] = true
			if word != phrase.words { // A route names a collection: "/authtokens".
				set[word+"s"] = true
			}
		}
		sets["secrets."+name] = set
	}
	for _, list := range readLists("identifiers/*.txt", strings.Fields) {
		if sets[list.Name] != nil {
			panic("lexicon: two lists are named " + list.Name)
		}
		set := Set{}
		for _, entry := range list.Entries {
			other, includes := strings.CutPrefix(entry, "@")
			switch {
			case !includes:
				set[entry] = true
			case sets[other] == nil:
				panic("lexicon: " + list.Name + " includes " + other + ", which does not come before it")
			default:
				maps.Copy(set, sets[other])
			}
		}
		sets[list.Name] = set
	}
	return sets
})
