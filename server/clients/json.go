package clients

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"diwall/server/jsonedit"
)

// jsonFile is a configuration that lists its servers under key.
type jsonFile struct {
	doc     *jsonedit.Document
	key     string
	servers map[string]any
}

func jsonUnder(key string) func([]byte) (configuration, error) {
	return func(content []byte) (configuration, error) {
		// A file that is empty, or holds only comments, takes an object after them.
		comments := content
		if len(content) > 0 && !bytes.HasSuffix(content, []byte("\n")) {
			comments = slices.Concat(content, []byte("\n"))
		}
		doc, err := jsonedit.Parse(slices.Concat(comments, []byte("{\n}\n")))
		if err != nil {
			doc, err = jsonedit.Parse(content)
		}
		if err != nil {
			return nil, err
		}
		top, isObject := jsonedit.Decode(doc.Root).(map[string]any)
		if !isObject {
			return nil, errors.New("it is not a JSON object")
		}
		servers, isObject := top[key].(map[string]any)
		if !isObject && top[key] != nil {
			return nil, fmt.Errorf("%s is not a JSON object", key)
		}
		return &jsonFile{doc, key, servers}, nil
	}
}

func (f *jsonFile) entries() map[string]any { return f.servers }

func (f *jsonFile) with(name string, entry map[string]any) ([]byte, error) {
	err := jsonedit.Merge(&f.doc.Root, f.key, map[string]any{name: entry})
	return f.doc.Bytes(), err
}
