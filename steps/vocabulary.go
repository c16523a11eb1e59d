// Package steps is the vocabulary of the features. A step knows the server
// only through MCP, its command line and its files.
package steps

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/cucumber/godog"
)

// definition is one phrase and the function that carries it out.
type definition struct {
	phrase   string
	pattern  *regexp.Regexp
	function reflect.Value
	// quoted tells, for each parameter, whether it is a "text" with escapes.
	quoted []bool
}

var vocabulary []definition

var (
	placeholder = regexp.MustCompile(`\{[\w' |]+\}|\(s\)|[\[\]]`)
	parameters  = map[string]string{
		"{text}": `("(?:[^"\\]|\\.)*")`,
		"{json}": "`([^`]*)`",
		"{int}":  `(-?\d+)`,
		"{word}": `(\w+)`,
		"(s)":    `s?`,
		"[":      `(?:`,
		"]":      `)?`,
	}
)

// define adds a phrase to the vocabulary; call it from init. The function takes
// a *Scenario, an argument per placeholder, then the step's *godog.DocString or
// *godog.Table if it has one, and returns an error.
//
// {text} is "quoted", with Go's escapes; {json} is `back-quoted`; {int} is a
// number, {word} a word, and {this|that} one of those choices. All have their
// ${variables} expanded. "(s)" is an optional plural. What stands in [brackets]
// may be left out; its texts are then empty and its numbers 1.
// docs/spec/steps.md must explain the phrase.
func define(phrase string, function any) {
	d := definition{phrase: phrase, function: reflect.ValueOf(function)}
	d.pattern = regexp.MustCompile("^" + placeholder.ReplaceAllStringFunc(phrase, func(name string) string {
		if strings.HasPrefix(name, "{") {
			d.quoted = append(d.quoted, name == "{text}")
		}
		if strings.Contains(name, "|") {
			return "(" + strings.Trim(name, "{}") + ")"
		}
		return parameters[name]
	}) + "$")
	vocabulary = append(vocabulary, d)
}

// Matches returns the phrases that a step's text matches. There should be one.
func Matches(text string) []string {
	var phrases []string
	for _, d := range vocabulary {
		if d.pattern.MatchString(text) {
			phrases = append(phrases, d.phrase)
		}
	}
	return phrases
}

// Phrases lists the vocabulary.
func Phrases() []string {
	phrases := make([]string, len(vocabulary))
	for i, d := range vocabulary {
		phrases[i] = d.phrase
	}
	return phrases
}

// Bind gives godog the vocabulary, acting on this scenario.
func (s *Scenario) Bind(context *godog.ScenarioContext) {
	errorType := reflect.TypeFor[error]()
	for _, d := range vocabulary {
		var inputs []reflect.Type
		for i := 1; i < d.function.Type().NumIn(); i++ {
			input := d.function.Type().In(i)
			if input.Kind() == reflect.Int {
				input = reflect.TypeFor[string]() // godog cannot pass a number that is left out.
			}
			inputs = append(inputs, input)
		}
		signature := reflect.FuncOf(inputs, []reflect.Type{errorType}, false)
		context.Step(d.pattern, reflect.MakeFunc(signature, func(arguments []reflect.Value) []reflect.Value {
			if err := s.prepare(d, arguments); err != nil {
				return []reflect.Value{reflect.ValueOf(&err).Elem()}
			}
			return d.function.Call(append([]reflect.Value{reflect.ValueOf(s)}, arguments...))
		}).Interface())
	}
}

// prepare unquotes and expands a step's arguments in place.
func (s *Scenario) prepare(d definition, arguments []reflect.Value) error {
	var texts []*string
	for i, argument := range arguments {
		switch value := argument.Interface().(type) {
		case string:
			if d.function.Type().In(i+1).Kind() == reflect.Int {
				number, err := strconv.Atoi(cmp.Or(value, "1"))
				if err != nil {
					return err
				}
				arguments[i] = reflect.ValueOf(number)
				continue
			}
			if d.quoted[i] && value != "" {
				var err error
				if value, err = strconv.Unquote(value); err != nil {
					return fmt.Errorf("bad escape in %s", argument)
				}
			}
			arguments[i] = reflect.ValueOf(&value).Elem()
			texts = append(texts, &value)
		case *godog.DocString:
			texts = append(texts, &value.Content)
		case *godog.Table:
			for _, row := range value.Rows {
				for _, cell := range row.Cells {
					texts = append(texts, &cell.Value)
				}
			}
		}
	}
	for _, text := range texts {
		var err error
		if *text, err = s.expand(*text); err != nil {
			return err
		}
	}
	return nil
}

// list reads "a, b, c".
func list(text string) []string {
	if text == "" {
		return []string{}
	}
	return strings.Split(text, ", ")
}
