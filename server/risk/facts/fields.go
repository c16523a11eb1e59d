package facts

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"diwall/server/lexicon"
)

const (
	maxFields = 200_000
	// maxDepth bounds the objects, lists and documents that lie within one another.
	maxDepth = 200
)

var (
	freeTextKeys   = lexicon.Words("key.free_text")
	describingKeys = lexicon.Words("key.describes")
	graphQLKeys    = lexicon.Words("key.graphql")
)

// place is where in a document a field stands.
type place struct {
	parent, root      lexicon.Name
	depth, nesting    int
	object            int
	inList, described bool
}

func (r *reader) split(key string) lexicon.Name {
	name, known := r.names[key]
	if !known {
		name = lexicon.Split(key)
		r.names[key] = name
	}
	return name
}

// within returns the place of the fields of the object that is the value of key.
func (r *reader) within(at place, key string) place {
	r.objects++
	at.object, at.inList = r.objects, false
	if name := r.split(key); len(name) > 0 {
		if at.depth == 0 {
			at.root = name
		}
		at.parent, at.described = name, at.described || name.Is(describingKeys)
		at.depth++
	}
	return at
}

func (r *reader) record(at place, key, value string, holds bool) {
	if len(r.Fields) == maxFields {
		r.Unread = true
		return
	}
	field := Field{
		Key: key, Name: r.split(key), Parent: at.parent, Root: at.root, Value: value,
		Depth: at.depth, InList: at.inList, Holds: holds, Described: at.described, object: at.object,
	}
	if at.depth == 0 {
		field.Root = field.Name
	}
	r.Fields = append(r.Fields, field)
}

// add records a value, or what it holds if it is itself a document.
func (r *reader) add(at place, key, value string) {
	value = strings.TrimSpace(value)
	name := r.split(key)
	switch {
	case name.Is(graphQLKeys) && isGraphQL(value):
		r.graphQL(value)
	case looksLikeJSON(value) && !name.EndsWith(freeTextKeys) && json.Valid([]byte(value)):
		r.json(at, key, value)
	default:
		r.record(at, key, value, false)
	}
}

func looksLikeJSON(text string) bool {
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
}

// form reads a query or a form's body.
func (r *reader) form(query string) {
	objects := map[string]place{}
	for pair := range strings.SplitSeq(query, "&") {
		key, value, hasValue := strings.Cut(pair, "=")
		if !hasValue && !strings.Contains(key, " ") {
			value = "1" // "?confirm" is a flag
		}
		if key != "" {
			r.formField(objects, unescape(key), unescape(value))
		}
	}
}

// formField reads a key such as "user[emails][0]" as the objects and lists that it stands for.
// objects holds the places of those seen so far, by the start of their key.
func (r *reader) formField(objects map[string]place, key, value string) {
	var at place
	parts := strings.SplitN(strings.ReplaceAll(key, "]", ""), "[", maxDepth)
	own, inList, prefix := parts[0], false, parts[0]
	for _, part := range parts[1:] {
		if strings.Trim(part, "-0123456789") == "" {
			inList = true
		} else {
			if _, known := objects[prefix]; !known {
				objects[prefix] = r.within(at, own)
			}
			at, own, inList = objects[prefix], part, false
		}
		prefix += "[" + part
	}
	at.inList = inList
	r.add(at, own, value)
}

// json reads one document or several in a row, as far as they are well formed, and reports whether all was.
func (r *reader) json(at place, key, document string) bool {
	decoder := json.NewDecoder(strings.NewReader(document))
	decoder.UseNumber()
	for decoder.More() {
		if !r.jsonValue(decoder, at, key) {
			return false
		}
	}
	_, err := decoder.Token()
	return errors.Is(err, io.EOF)
}

func (r *reader) jsonValue(decoder *json.Decoder, at place, key string) bool {
	if at.nesting++; at.nesting > maxDepth || len(r.Fields) == maxFields {
		r.Unread = true
		return false
	}
	token, err := decoder.Token()
	switch {
	case err != nil:
		return false
	case at.described && !isTextOrBracket(token): // A document's numbers are many, and say nothing.
		return true
	case token == nil:
		r.record(at, key, "null", false)
		return true
	case token != json.Delim('{') && token != json.Delim('['):
		r.add(at, key, fmt.Sprint(token))
		return true
	}
	if decoder.More() && key != "" && !at.described {
		r.record(at, key, "", true)
	}
	isObject := token == json.Delim('{')
	isCall := !isObject && at.inList && (key == "" || r.split(key).Is(batchKeys))
	if at.inList = true; isObject {
		at = r.within(at, key)
	}
	for first := len(r.Fields); decoder.More(); isCall = false {
		if isObject {
			if token, err = decoder.Token(); err != nil {
				return false
			}
			key = fmt.Sprint(token)
		}
		if !r.jsonValue(decoder, at, key) {
			return false
		}
		if isCall && len(r.Fields) == first+1 {
			r.noteCall(r.Fields[first])
		}
	}
	_, err = decoder.Token()
	return err == nil
}

// noteCall reads the first item of a list in a list of calls: [["RemoveTable", "orders"]]. A row of data has the same
// shape, so only a name of several words counts.
func (r *reader) noteCall(head Field) {
	if name := lexicon.Split(head.Value); isIdentifier(head.Value) && len(name) > 1 && !head.Described {
		r.Operations = append(r.Operations, Operation{Name: name, MayBeKind: true})
	}
}

func isTextOrBracket(token json.Token) bool {
	switch token.(type) {
	case string, json.Delim:
		return true
	}
	return false
}
