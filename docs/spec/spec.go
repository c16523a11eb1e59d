// Package spec embeds the specification's requirements and JSON Schemas.
package spec

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

//go:embed *.md schemas
var files embed.FS

// Requirement is one clause. A scenario names it by the tag "@" + ID.
type Requirement struct{ ID, Level, Text string }

// requirementItem matches a list item such as "- **ORI-3a** (core) text", with its indented lines.
var requirementItem = regexp.MustCompile(`(?m)^- \*\*([A-Z]+-\d+[a-z]?)\*\* (?:\(([a-z-]+)\) )?(.*(?:\n  .*)*)`)

// Requirements lists every requirement, page by page.
func Requirements() ([]Requirement, error) {
	pages, err := fs.Glob(files, "*.md")
	if err != nil {
		return nil, err
	}
	var all []Requirement
	for _, page := range pages {
		text, err := files.ReadFile(page)
		if err != nil {
			return nil, err
		}
		for _, match := range requirementItem.FindAllStringSubmatch(string(text), -1) {
			all = append(all, Requirement{match[1], match[2], strings.Join(strings.Fields(match[3]), " ")})
		}
	}
	return all, nil
}

// Steps is the page that explains each phrase of the vocabulary.
//
//go:embed steps.md
var Steps string

var schemas = sync.OnceValues(func() (map[string]*jsonschema.Schema, error) {
	compiled := map[string]*jsonschema.Schema{}
	for _, name := range strings.Fields("profile credential arguments tool-result envelope success journal-line") {
		text, err := files.ReadFile("schemas/" + name + ".schema.json")
		if err != nil {
			return nil, err
		}
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(string(text)))
		if err != nil {
			return nil, fmt.Errorf("schema %s: %w", name, err)
		}
		compiler := jsonschema.NewCompiler()
		compiler.AssertFormat()
		if err := compiler.AddResource("urn:diwall:"+name, document); err != nil {
			return nil, err
		}
		if compiled[name], err = compiler.Compile("urn:diwall:" + name); err != nil {
			return nil, err
		}
	}
	return compiled, nil
})

// Validate checks decoded JSON against schemas/NAME.schema.json.
func Validate(name string, value any) error {
	compiled, err := schemas()
	if err != nil {
		return err
	}
	return compiled[name].Validate(value)
}
