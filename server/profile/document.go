package profile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"diwall/server/fault"
	"diwall/server/jsonedit"
)

// maxBrackets bounds the parser's recursion. A valid profile has about a dozen outside its strings.
const maxBrackets = 10_000

// A document is a profile's syntax tree, with its comments and spacing.
type document struct {
	path string
	*jsonedit.Document
}

// Parse checks the content of a profile; path is only for messages. The error is a *fault.Error.
func Parse(path string, content []byte) (*Profile, error) {
	doc, err := parseDocument(path, content)
	if err != nil {
		return nil, err
	}
	if err := doc.refuseRedList(); err != nil {
		return nil, err
	}
	profile := Default()
	if err := schema(profile)(node{doc: doc, value: &doc.Root}); err != nil {
		return nil, err
	}
	return profile, nil
}

func parseDocument(path string, content []byte) (*document, error) {
	if len(content) > MaxBytes {
		return nil, invalid(ReasonTooLarge, "The profile %s is over 256 KiB. Shorten it; a wildcard can stand for many origins.", path)
	}
	text := bytes.TrimPrefix(content, []byte("\ufeff"))
	switch {
	case !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0:
		return nil, invalid(ReasonNotJSON, "The profile %s is not UTF-8 text. Save it again as UTF-8.", path)
	case len(bytes.TrimSpace(text)) == 0:
		return nil, invalid(ReasonNotJSON, "The profile %s is empty. If it is being saved, try again; the smallest profile is {}.", path)
	case bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > maxBrackets:
		return nil, invalid(ReasonNotJSON, "The profile %s has over %d opening brackets. Remove what is not a setting.", path, maxBrackets)
	}
	parsed, err := jsonedit.Parse(content)
	if err != nil {
		place, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ": invalid literal")
		refusal := invalid(ReasonNotJSON, `The profile %s is not JSON: %.200s. `+
			`Check the commas and brackets there, and that text stands in straight "double quotes".`, path, place)
		_, _ = fmt.Sscanf(place, "line %d", &refusal.Line) // The message stands without it.
		return nil, refusal
	}
	doc := &document{path, parsed}
	if err := doc.refuseDuplicateKeys(); err != nil {
		return nil, err
	}
	if doc.Root.Value.Kind() != '{' {
		return nil, invalid(ReasonNotObject, `The profile %s must be an object, such as {"allowed_origins": ["https://example.com"]}.`, path)
	}
	return doc, nil
}

func (d *document) refuseDuplicateKeys() error {
	for value := range d.Root.All() {
		seen := map[string]bool{}
		for _, member := range jsonedit.Members(value) {
			key := jsonedit.Literal(&member.Name)
			if seen[key] {
				return invalid(ReasonNotJSON, "The profile %s repeats the key %.60q at %s. Merge the two into one.", d.path, key, d.position(&member.Name))
			}
			seen[key] = true
		}
	}
	return nil
}

var redListKeys = []string{"payment", "deletion", "delete", "secret_change", "secret_rotation", "rotate_secret", "red_list", "redlist"}

func (d *document) refuseRedList() error {
	for value := range d.Root.All() {
		for _, member := range jsonedit.Members(value) {
			if key := jsonedit.Literal(&member.Name); slices.Contains(redListKeys, strings.ToLower(key)) {
				return fault.New(fault.RedlistInProfile, "The profile %s has the key %q at %s. "+
					"Payments, deletions and changes of secret always ask, and no setting governs them: remove that key.", d.path, key, d.position(&member.Name))
			}
		}
	}
	return nil
}

func (d *document) position(value *hujson.Value) string {
	before := d.Text[:value.StartOffset]
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(before[lineStart:])+1)
}
