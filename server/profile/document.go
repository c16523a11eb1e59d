package profile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"diwall/server/fault"
)

const (
	byteOrderMark = "\ufeff"
	// maxBrackets bounds the parser's recursion. A valid profile has about a dozen outside its strings.
	maxBrackets = 10_000
)

// A document is a profile's syntax tree, with its comments and spacing.
type document struct {
	path string
	text []byte
	root hujson.Value
	// marked says that the file began with a byte-order mark, which text leaves out.
	marked bool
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
	if err := schema(profile)(node{doc: doc, value: &doc.root}); err != nil {
		return nil, err
	}
	return profile, nil
}

func parseDocument(path string, content []byte) (*document, error) {
	if len(content) > MaxBytes {
		return nil, invalid(ReasonTooLarge, "The profile %s is over 256 KiB. Shorten it; a wildcard can stand for many origins.", path)
	}
	text, marked := bytes.CutPrefix(content, []byte(byteOrderMark))
	switch {
	case !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0:
		return nil, invalid(ReasonNotJSON, "The profile %s is not UTF-8 text. Save it again as UTF-8.", path)
	case len(bytes.TrimSpace(text)) == 0:
		return nil, invalid(ReasonNotJSON, "The profile %s is empty. If it is being saved, try again; the smallest profile is {}.", path)
	case bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > maxBrackets:
		return nil, invalid(ReasonNotJSON, "The profile %s has over %d opening brackets. Remove what is not a setting.", path, maxBrackets)
	}
	// The added line end closes a comment on the last line; content takes it off again.
	doc := &document{path: path, text: slices.Concat(text, []byte("\n")), marked: marked}
	var err error
	if doc.root, err = hujson.Parse(doc.text); err != nil {
		place, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ": invalid literal")
		return nil, invalid(ReasonNotJSON, `The profile %s is not JSON: %.200s. Check the commas and brackets there, and that text stands in straight "double quotes".`, path, place)
	}
	if err := doc.refuseDuplicateKeys(); err != nil {
		return nil, err
	}
	if doc.root.Value.Kind() != '{' {
		return nil, invalid(ReasonNotObject, `The profile %s must be an object, such as {"allowed_origins": ["https://example.com"]}.`, path)
	}
	return doc, nil
}

// content returns the file that the tree now stands for.
func (d *document) content() []byte {
	packed := bytes.TrimSuffix(d.root.Pack(), []byte("\n"))
	if d.marked {
		return slices.Concat([]byte(byteOrderMark), packed)
	}
	return packed
}

func (d *document) refuseDuplicateKeys() error {
	for value := range d.root.All() {
		seen := map[string]bool{}
		for _, member := range members(value) {
			key := literal(&member.Name)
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
	for value := range d.root.All() {
		for _, member := range members(value) {
			if key := literal(&member.Name); slices.Contains(redListKeys, strings.ToLower(key)) {
				return fault.New(fault.RedlistInProfile, "The profile %s has the key %q at %s. "+
					"Payments, deletions and changes of secret always ask, and no setting governs them: remove that key.", d.path, key, d.position(&member.Name))
			}
		}
	}
	return nil
}

func (d *document) position(value *hujson.Value) string {
	before := d.text[:value.StartOffset]
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(before[lineStart:])+1)
}

// members returns an object's members, and none for another kind of value.
func members(value *hujson.Value) []hujson.ObjectMember {
	if object, isObject := value.Value.(*hujson.Object); isObject {
		return object.Members
	}
	return nil
}

// literal returns a string's content, or a number or keyword as it is written.
func literal(value *hujson.Value) string {
	text, _ := value.Value.(hujson.Literal)
	return text.String()
}
