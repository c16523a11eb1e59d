// Package jsonedit reads and changes JSON files that people write, keeping their comments and layout.
package jsonedit

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/tailscale/hujson"
)

const byteOrderMark = "\ufeff"

// Document is a file's syntax tree. It may have comments, trailing commas and a byte-order mark.
type Document struct {
	Root hujson.Value
	// Text is what the tree's offsets refer to.
	Text []byte
	mark []byte
}

// Parse reads a file's content. Its error may quote that content.
func Parse(content []byte) (*Document, error) {
	text := bytes.TrimPrefix(content, []byte(byteOrderMark))
	// The added line end closes a comment on the last line; Bytes takes it off again.
	doc := &Document{Text: slices.Concat(text, []byte("\n")), mark: content[:len(content)-len(text)]}
	var err error
	doc.Root, err = hujson.Parse(doc.Text)
	return doc, err
}

// Bytes returns the file that the tree now stands for.
func (d *Document) Bytes() []byte {
	return slices.Concat(d.mark, bytes.TrimSuffix(d.Root.Pack(), []byte("\n")))
}

// Members returns an object's members, and none for another kind of value.
func Members(value *hujson.Value) []hujson.ObjectMember {
	if object, isObject := value.Value.(*hujson.Object); isObject {
		return object.Members
	}
	return nil
}

// Literal returns a string's content, or a number or keyword as it is written.
func Literal(value *hujson.Value) string {
	text, _ := value.Value.(hujson.Literal)
	return text.String()
}

// Decode returns a value as encoding/json reads it. A number out of range is left as nil.
func Decode(value hujson.Value) (plain any) {
	value = value.Clone()
	value.Standardize()
	_ = json.Unmarshal(value.Pack(), &plain)
	return plain
}

// Merge gives a key of an object that value. Of a map it sets each key, and leaves the others alone.
func Merge(object *hujson.Value, key string, value any) error {
	member := Ensure(object, key, hujson.Literal("null"))
	if reflect.DeepEqual(Decode(member.Value), value) {
		return nil
	}
	if inner, isMap := value.(map[string]any); isMap && holdsSomething(&member.Value) {
		var failures []error
		for _, key := range slices.Sorted(maps.Keys(inner)) {
			failures = append(failures, Merge(&member.Value, key, inner[key]))
		}
		return errors.Join(failures...)
	}
	text, err := json.MarshalIndent(value, "", "  ")
	if _, lineStart := cutLastLine(member.Name.BeforeExtra); lineStart != nil {
		text = bytes.ReplaceAll(text, []byte("\n"), lineStart)
	} else {
		text, err = json.Marshal(value)
	}
	if err != nil {
		return err
	}
	parsed, err := hujson.Parse(text)
	member.Value.Value = parsed.Value
	return err
}

// holdsSomething reports an object with a member or a comment.
func holdsSomething(value *hujson.Value) bool {
	object, isObject := value.Value.(*hujson.Object)
	return isObject && (len(object.Members) > 0 || len(bytes.TrimSpace(object.AfterExtra)) > 0)
}
