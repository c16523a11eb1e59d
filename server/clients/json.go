package clients

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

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
		if len(bytes.TrimSpace(content)) == 0 {
			content = []byte("{}")
		}
		if !bytes.HasSuffix(content, []byte("\n")) {
			content = append(content, file.newline...)
		}
		var err error
		if file.root, err = hujson.Parse(content); err != nil {
			return nil, err
		}
		top, isObject := file.root.Value.(*hujson.Object)
		if !isObject {
			return nil, errors.New("it is not a JSON object")
		}
		if find(top, key) == nil {
			file.insert(top, key, "", &hujson.Object{})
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

func (f *jsonFile) entry() map[string]any {
	found := find(f.servers, EntryName)
	if found == nil {
		return nil
	}
	plain := found.Clone()
	plain.Standardize()
	var entry map[string]any
	if json.Unmarshal(plain.Pack(), &entry) != nil {
		return nil
	}
	return entry
}

func (f *jsonFile) with(entry map[string]any) ([]byte, error) {
	text, err := json.MarshalIndent(entry, "    ", "  ")
	if err != nil {
		return nil, err
	}
	value, err := hujson.Parse(bytes.ReplaceAll(text, []byte("\n"), []byte(f.newline)))
	if err != nil {
		return nil, err
	}
	if found := find(f.servers, EntryName); found != nil {
		found.Value = value.Value
	} else {
		f.insert(f.servers, EntryName, "  ", value.Value)
	}
	return append([]byte(f.mark), f.root.Pack()...), nil
}
