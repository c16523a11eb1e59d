package statement

import (
	"slices"
	"strings"

	"diwall/server/lexicon"
	"diwall/server/redact"
)

var (
	sqlMeasures = lexicon.Words("sql.measures")
	sqlMatches  = lexicon.Words("sql.matches_whole")
	sqlNames    = lexicon.Words("sql.before_a_name")
)

// uncoversSecret reports a statement that would give a secret column's values, or tell of their parts, anywhere but
// under a header that names a secret. Only that header gets them masked.
func uncoversSecret(words []string) bool {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "`" })
	start := slices.IndexFunc(words, func(word string) bool { return word == "select" || word == "returning" })
	if wordAt(words, 0) == "update" {
		start = 0
	}
	if start < 0 {
		return false
	}
	// The first list of a query gives the headers. A later or an inner one is shown under those.
	givesHeaders, depth := start == 0 && words[0] == "select" || words[start] == "returning", 0
	for at := start + 1; at < len(words); at++ {
		switch word := words[at]; {
		case word == "(":
			depth++
		case word == ")":
			depth--
		case depth == 0 && (word == "from" || word == "into" || word == "returning"):
			givesHeaders = word == "returning"
		case !isSecretColumn(word), givesHeaders && depth == 0 && keepsItsName(words, at), tellsNothing(words, at):
		default:
			return true
		}
	}
	return false
}

func isSecretColumn(word string) bool {
	return redact.NamesSecret(word[strings.LastIndexByte(word, '.')+1:])
}

// around returns the words before and after a name, which the lexer may have parted from its table's.
func around(words []string, at int) (previous, next string) {
	first := at
	for first > 0 && (strings.HasSuffix(words[first-1], ".") || strings.HasPrefix(words[first], ".")) {
		first--
	}
	return wordAt(words, first-1), wordAt(words, at+1)
}

// keepsItsName reports an item of a list that is the bare column, or the column under another secret's name.
func keepsItsName(words []string, at int) bool {
	previous, next := around(words, at)
	startsItem := slices.Contains([]string{"select", "distinct", "returning", ","}, previous)
	return startsItem && (slices.Contains([]string{",", "from", ";", ""}, next) ||
		next == "as" && isSecretColumn(wordAt(words, at+2)))
}

// tellsNothing reports a name that is no column's, or a column that is only counted, set or compared as a whole.
func tellsNothing(words []string, at int) bool {
	previous, next := around(words, at)
	isMeasured := previous == "(" && sqlMeasures[wordAt(words, at-2)] ||
		previous == "distinct" && sqlMeasures[wordAt(words, at-3)]
	isCompared := sqlMatches[next] || slices.Contains([]string{"=", "<>", "!="}, next) || next == "not" &&
		sqlMatches[wordAt(words, at+2)]
	return next == "(" || next == "." || sqlNames[previous] || isMeasured && next == ")" || isCompared
}
