package suite

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// filter decides on a case's tags.
type filter func(tags []string) bool

var tagToken = regexp.MustCompile(`&&|[(),~]|[^\s(),~&]+|&`)

// Select keeps the cases that satisfy a tag expression, such as
// "@core and not (@smoke or @modes)", and lie within one of the places. An
// empty expression, or no place, keeps all. godog's "&&", "," and "~" work too.
func Select(cases []Case, expression string, places []string) ([]Case, error) {
	parser := tagParser{tokens: tagToken.FindAllString(expression, -1), known: map[string]bool{}}
	for _, c := range cases {
		for _, tag := range c.Tags {
			parser.known[tag], parser.known[withoutClause(tag)] = true, true
		}
	}
	satisfied := func([]string) bool { return true }
	if len(parser.tokens) > 0 {
		satisfied = parser.either()
	}
	if parser.err == nil && len(parser.tokens) > 0 {
		parser.err = fmt.Errorf("expected \"and\" or \"or\" before %q", parser.tokens[0])
	}
	if parser.err != nil {
		return nil, fmt.Errorf("in the tag expression %q: %w", expression, parser.err)
	}
	selected := slices.DeleteFunc(slices.Clone(cases), func(c Case) bool {
		return !satisfied(c.Tags) || len(places) > 0 && !slices.ContainsFunc(places, c.Within)
	})
	if len(selected) == 0 {
		return nil, fmt.Errorf("no scenario matches %q", strings.TrimSpace(expression+" "+strings.Join(places, " ")))
	}
	return selected, nil
}

type tagParser struct {
	tokens []string
	known  map[string]bool
	err    error
}

func (p *tagParser) take(words ...string) bool {
	if len(p.tokens) == 0 || !slices.Contains(words, p.tokens[0]) {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *tagParser) either() filter {
	left := p.both()
	if !p.take("or", ",") {
		return left
	}
	right := p.either()
	return func(tags []string) bool { return left(tags) || right(tags) }
}

func (p *tagParser) both() filter {
	left := p.single()
	if !p.take("and", "&&") {
		return left
	}
	right := p.both()
	return func(tags []string) bool { return left(tags) && right(tags) }
}

func (p *tagParser) single() filter {
	switch {
	case p.take("not", "~"):
		inner := p.single()
		return func(tags []string) bool { return !inner(tags) }
	case p.take("("):
		inner := p.either()
		if !p.take(")") {
			p.fail("a closing parenthesis is missing")
		}
		return inner
	case len(p.tokens) == 0:
		p.fail("a tag is missing at the end")
		return nil
	}
	tag := p.tokens[0]
	p.tokens = p.tokens[1:]
	if !p.known[tag] {
		p.fail("no scenario has the tag %q; --list shows the tags, which begin with @", tag)
	}
	return func(tags []string) bool {
		return slices.ContainsFunc(tags, func(own string) bool { return own == tag || withoutClause(own) == tag })
	}
}

var clauseTag = regexp.MustCompile(`^(@[A-Z]+-\d+)[a-z]$`)

// withoutClause turns "@ORI-7b" into "@ORI-7", which chooses all the clauses of that number.
func withoutClause(tag string) string { return clauseTag.ReplaceAllString(tag, "$1") }

func (p *tagParser) fail(format string, arguments ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, arguments...)
	}
}
