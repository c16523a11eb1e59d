package clients

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

const serversTable = "mcp_servers"

// tomlFile is Codex's configuration. It is changed at the places that the parser gives, so its comments stay.
type tomlFile struct {
	mark, text []byte
	servers    map[string]any
}

func parseTOML(content []byte) (configuration, error) {
	text := bytes.TrimPrefix(content, []byte("\ufeff"))
	var settings map[string]any
	err := toml.Unmarshal(text, &settings)
	if syntax, hasPlace := errors.AsType[*toml.DecodeError](err); hasPlace {
		line, _ := syntax.Position()
		err = fmt.Errorf("line %d: %w", line, err)
	}
	servers, _ := settings[serversTable].(map[string]any)
	return &tomlFile{content[:len(content)-len(text)], text, servers}, err
}

func (f *tomlFile) entries() map[string]any { return f.servers }

func (f *tomlFile) with(name string, entry map[string]any) ([]byte, error) {
	if len(f.text) > 0 && !bytes.HasSuffix(f.text, []byte("\n")) {
		f.text = append(f.text, f.newline()...)
	}
	earlier, exists := f.servers[name].(map[string]any)
	if !exists {
		if len(f.text) > 0 {
			f.text = append(f.text, f.newline()...)
		}
		f.text = fmt.Appendf(f.text, "[%s.%s]%s", serversTable, name, f.newline())
	}
	was, _ := earlier["env"].(map[string]any)
	now, _ := entry["env"].(map[string]any)
	for _, variable := range slices.Backward(slices.Sorted(maps.Keys(now))) {
		if !reflect.DeepEqual(was[variable], now[variable]) {
			f.set([]string{serversTable, name, "env", variable}, now[variable])
		}
	}
	if !reflect.DeepEqual(earlier["command"], entry["command"]) {
		f.set([]string{serversTable, name, "command"}, entry["command"])
	}
	if edited, err := parseTOML(f.text); err != nil || !reflect.DeepEqual(edited.entries()[name], entry) {
		return nil, fmt.Errorf("write each server as a table of its own, such as [%s.%s]", serversTable, EntryName)
	}
	return slices.Concat(f.mark, f.text), nil
}

func (f *tomlFile) newline() string {
	if bytes.Contains(f.text, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// set replaces the text at a path, or adds it first in the innermost table that encloses the path.
func (f *tomlFile) set(path []string, value any) {
	encoded, _ := toml.Marshal(map[string]any{"_": value}) // The result is checked as a whole.
	written := strings.TrimSpace(strings.TrimPrefix(string(encoded), "_ = "))
	var nearest place
	for _, found := range placesIn(f.text) {
		if len(found.path) > len(nearest.path) && slices.Equal(found.path, path[:min(len(path), len(found.path))]) {
			nearest = found
		}
	}
	if len(nearest.path) < len(path) {
		written = strings.Join(path[len(nearest.path):], ".") + " = " + written
		switch {
		case !nearest.inline:
			written += f.newline()
		case !nearest.empty:
			written += ", "
		}
	}
	f.text = slices.Concat(f.text[:nearest.start], []byte(written), f.text[nearest.end:])
}

// A place is where a text is written, or the empty range where a table's content begins.
type place struct {
	path          []string
	start, end    int
	inline, empty bool
}

func placesIn(text []byte) []place {
	var places []place
	var table []string
	parser := unstable.Parser{}
	for parser.Reset(text); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			places = append(places, placesOfValue(table, node)...)
			continue
		}
		var keyEnd int
		table, keyEnd = keyOf(node)
		nextLine := keyEnd + bytes.IndexByte(text[keyEnd:], '\n') + 1
		places = append(places, place{path: table, start: nextLine, end: nextLine})
	}
	return places
}

func placesOfValue(table []string, assignment *unstable.Node) []place {
	key, _ := keyOf(assignment)
	path, value := slices.Concat(table, key), assignment.Value()
	start := int(value.Raw.Offset)
	switch value.Kind {
	case unstable.String:
		return []place{{path: path, start: start, end: start + int(value.Raw.Length)}}
	case unstable.InlineTable:
		places := []place{{path: path, start: start + 1, end: start + 1, inline: true, empty: value.Child() == nil}}
		for members := value.Children(); members.Next(); {
			places = append(places, placesOfValue(path, members.Node())...)
		}
		return places
	}
	return nil
}

func keyOf(node *unstable.Node) (key []string, end int) {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		key, end = append(key, string(part.Data)), int(part.Raw.Offset+part.Raw.Length)
	}
	return key, end
}
