package facts

import (
	"regexp"
	"slices"
	"strings"

	"diwall/server/lexicon"
)

var (
	graphQLStart = regexp.MustCompile(
		`^(?:\s|#[^\n]*\n)*(?:\{\s*[A-Za-z_]|(?:query|mutation|subscription)\b[\w\s]*[({@]|fragment\s+\w+\s+on\s)`)
	graphQLToken = regexp.MustCompile(`(?s)""".*?"""|"(?:[^"\\]|\\.)*"|#[^\n]*|\.\.\.\s*(?:on\s+)?\w*|[@$]?\w[\w.]*|[{}():]`)
)

var (
	actingVerbs  = lexicon.Words("verb.acts")
	nounsOrVerbs = lexicon.Words("verb.may_pay")
)

func isGraphQL(text string) bool { return graphQLStart.MatchString(text) }

// graphQL reads a document. Its operations are the fields of a mutation at the top, and those below that take
// arguments or are one word, as in "project(id: 1) { delete }". The others only select what is returned.
func (r *reader) graphQL(document string) {
	tokens := graphQLToken.FindAllString(document, -1)
	tokens = slices.DeleteFunc(tokens, func(token string) bool { return token[0] == '#' })
	tokens = append(tokens, "", "")
	var enclosing []string // for each open brace, the field that it belongs to; "" at the top
	lastField, parentheses, mutates := "", 0, false
	for i, token := range tokens[:len(tokens)-2] {
		next := tokens[i+1]
		switch {
		case token == "(":
			parentheses++
		case token == ")":
			parentheses--
		case parentheses > 0:
			if mutates && next == ":" && token[0] != '$' {
				r.graphQLArgument(token, tokens[i+2])
			}
		case token == "{":
			enclosing = append(enclosing, lastField)
		case token == "}":
			enclosing = enclosing[:max(len(enclosing)-1, 0)]
			mutates, lastField = mutates && len(enclosing) > 0, ""
		case len(enclosing) == 0:
			r.defined[token] = true
			mutates = mutates || token == "mutation" || i > 0 && tokens[i-1] == "on" && strings.Contains(token, "Mutation")
			r.Mutates = r.Mutates || mutates
		case strings.HasPrefix(token, "..."):
			lastField = enclosing[len(enclosing)-1]
		case mutates && next != ":" && token != ":" && token[0] != '@':
			if lastField = token; r.selectsRecord(enclosing, tokens[i:]) {
				lastField = "selected record"
			} else {
				r.graphQLField(enclosing, token, next == "(")
			}
		}
	}
	r.Queries = r.Queries || !r.Mutates
}

// selectsRecord tells the noun in "updateNote { refund(id: 3) { … } }" from a verb: it takes at most an identifier,
// in the result of a mutation that has said what it does.
func (r *reader) selectsRecord(enclosing, tokens []string) bool {
	const closing = 5 // refund ( id : 3 )
	takesOnlyID := len(tokens) > closing && tokens[1] == "(" && tokens[2] == "id" && tokens[closing] == ")"
	isInResult := len(enclosing) > 1 && r.split(enclosing[1]).Has(actingVerbs)
	return nounsOrVerbs[tokens[0]] && isInResult && (takesOnlyID || tokens[1] == "{")
}

func (r *reader) graphQLField(enclosing []string, field string, hasArguments bool) {
	switch parent := enclosing[len(enclosing)-1]; {
	case parent == "":
		r.operation(field)
	case hasArguments:
		r.operation(parent + " " + field)
	case len(r.split(field)) == 1 && len(r.split(parent)) == 1:
		r.Operations = append(r.Operations, Operation{Name: r.split(parent + " " + field), MayBeKind: true})
	}
}

func (r *reader) graphQLArgument(key, value string) {
	if value != "" && value != "{" && value[0] != '$' {
		r.record(place{depth: 1}, key, strings.Trim(value, `"`), false)
	}
}
