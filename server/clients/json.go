package clients

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/tailscale/hujson"
)

const byteOrderMark = "\ufeff"

// jsonFile keeps the comments and layout of a JSON configuration.
type jsonFile struct {
	mark, newline string
	root          hujson.Value
	servers       *hujson.Object
}

// jsonUnder returns the parser for files that list their servers under key.
func jsonUnder(key string) func([]byte) (configuration, error) {
	return func(content []byte) (configuration, error) {
		file := &jsonFile{newline: newlineOf(content)}
		content, marked := bytes.CutPrefix(content, []byte(byteOrderMark))
		if marked {
			file.mark = byteOrderMark
		}
		if len(content) > 0 && !bytes.HasSuffix(content, []byte("\n")) {
			content = append(content, file.newline...)
		}
		var err error
		if file.root, err = hujson.Parse(slices.Concat(content, []byte("{}"+file.newline))); err != nil { // It has more than comments.
			file.root, err = hujson.Parse(content)
		}
		if err != nil {
			return nil, err
		}
		top, isObject := file.root.Value.(*hujson.Object)
		if !isObject {
			return nil, errors.New("it is not a JSON object")
		}
		if found := find(top, key); found == nil {
			file.insert(top, key, "", &hujson.Object{})
		} else if found.Value.Kind() == 'n' {
			found.Value = &hujson.Object{}
		}
		if file.servers, isObject = find(top, key).Value.(*hujson.Object); !isObject {
			return nil, fmt.Errorf("%s is not a JSON object", key)
		}
		return file, nil
	}
}

func newlineOf(content []byte) string {
	if bytes.Contains(content, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// find returns the last member of that name, which is the one that clients read.
func find(object *hujson.Object, name string) (found *hujson.Value) {
	for i, member := range object.Members {
		if literal, _ := member.Name.Value.(hujson.Literal); literal.String() == name {
			found = &object.Members[i].Value
		}
	}
	return found
}

// insert puts a member first, where it disturbs no comment or trailing comma.
func (f *jsonFile) insert(object *hujson.Object, name, indent string, value hujson.ValueTrimmed) {
	if len(object.Members) == 0 && len(object.AfterExtra) == 0 {
		object.AfterExtra = hujson.Extra(f.newline + indent)
	}
	object.Members = append([]hujson.ObjectMember{{
		Name:  hujson.Value{BeforeExtra: hujson.Extra(f.newline + indent + "  "), Value: hujson.String(name)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: value},
	}}, object.Members...)
}

func (f *jsonFile) entries() map[string]any {
	entries := map[string]any{}
	for _, member := range f.servers.Members {
		name, _ := member.Name.Value.(hujson.Literal)
		entries[name.String()] = decode(member.Value)
	}
	return entries
}

func decode(value hujson.Value) (plain any) {
	value = value.Clone()
	value.Standardize()
	_ = json.Unmarshal(value.Pack(), &plain) // A number out of range is left as nil.
	return plain
}

func (f *jsonFile) with(name string, entry map[string]any) ([]byte, error) {
	err := f.set(f.servers, name, "  ", entry)
	return append([]byte(f.mark), f.root.Pack()...), err
}

// set gives a member that value, and leaves alone the parts of it that are already right.
func (f *jsonFile) set(object *hujson.Object, name, indent string, value any) error {
	found := find(object, name)
	if found != nil && reflect.DeepEqual(decode(*found), value) {
		return nil
	}
	if members, isMap := value.(map[string]any); isMap && found != nil {
		if inner, isObject := found.Value.(*hujson.Object); isObject {
			var failures []error
			for _, key := range slices.Sorted(maps.Keys(members)) {
				failures = append(failures, f.set(inner, key, indent+"  ", members[key]))
			}
			return errors.Join(failures...)
		}
	}
	text, err := json.MarshalIndent(value, indent+"  ", "  ")
	if err != nil {
		return err
	}
	parsed, err := hujson.Parse(bytes.ReplaceAll(text, []byte("\n"), []byte(f.newline)))
	if found != nil {
		found.Value = parsed.Value
	} else {
		f.insert(object, name, indent, parsed.Value)
	}
	return err
}
