package risk

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	graphQLStart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\s|#[^\n]*\n)*(?:\{\s*\w|(?:query|mutation|subscription)\b[\w\s]*[({@]|fragment\s+\w+\s+on\s)`)
	})
	graphQLToken = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)""".*?"""|"(?:[^"\\]|\\.)*"|#[^\n]*|\.\.\.\s*(?:on\s+)?\w*|[@$]?\w+|[{}():]`)
	})
)

// graphQLOperations returns the top-level fields of a document's mutations with their literal
// arguments, or a single parameter that says that the document only reads.
func graphQLOperations(document string) (parameters []parameter, isGraphQL bool) {
	if !graphQLStart().MatchString(document[:min(len(document), 1000)]) {
		return nil, false
	}
	tokens := slices.DeleteFunc(graphQLToken().FindAllString(document, -1), func(token string) bool { return token[0] == '#' })
	var levels []int // for each open brace, the depth of fields inside it; an inline fragment adds none
	parentheses, mutates := 0, false
	for i, token := range tokens {
		depth := 0
		if len(levels) > 0 {
			depth = levels[len(levels)-1]
		}
		isKey := i+2 < len(tokens) && tokens[i+1] == ":"
		switch {
		case token == "(":
			parentheses++
		case token == ")":
			parentheses--
		case parentheses > 0:
			if mutates && isKey && token[0] != '$' && !strings.ContainsAny(tokens[i+2][:1], "${") {
				parameters = append(parameters, parameter{name: splitName(token), value: strings.Trim(tokens[i+2], `"`)})
			}
		case token == "{" && i > 0 && strings.HasPrefix(tokens[i-1], "..."):
			levels = append(levels, depth)
		case token == "{":
			levels = append(levels, depth+1)
		case token == "}" && len(levels) > 0:
			levels = levels[:len(levels)-1]
			mutates = mutates && len(levels) > 0
		case depth == 0:
			mutates = mutates || strings.EqualFold(token, "mutation")
		case depth == 1 && mutates && !isKey && token != ":":
			parameters = append(parameters, parameter{value: token, mutation: true})
		}
	}
	if len(parameters) == 0 {
		return []parameter{{graphQuery: true}}, true
	}
	return parameters, true
}
