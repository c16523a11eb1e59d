package clients

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

const (
	serversTable = "mcp_servers"
	tomlString   = `"(?:\\.|[^"\\\n])*"|'[^'\n]*'`
)

// tomlFile is Codex's configuration. The library keeps no comments, so the text is edited, and then read again as a check.
type tomlFile struct {
	text, newline string
	servers       map[string]any
	// rest is everything but the servers.
	rest map[string]any
}

func parseTOML(content []byte) (configuration, error) { return readTOML(string(content)) }

func readTOML(text string) (*tomlFile, error) {
	file := &tomlFile{text: text, newline: newlineOf([]byte(text)), rest: map[string]any{}}
	if _, err := toml.Decode(text, &file.rest); err != nil {
		return nil, err
	}
	if servers, isTable := file.rest[serversTable].(map[string]any); isTable {
		file.servers = servers
		delete(file.rest, serversTable)
	}
	return file, nil
}

func (f *tomlFile) entries() map[string]any { return f.servers }

func (f *tomlFile) with(name string, entry map[string]any) ([]byte, error) {
	var text string
	if earlier, exists := f.servers[name].(map[string]any); exists {
		text = f.updated(name, earlier, entry)
	} else {
		text = f.extended(name, entry)
	}
	wanted := map[string]any{}
	maps.Copy(wanted, f.servers)
	wanted[name] = entry
	// The library lets an inline table be extended; Codex does not.
	isInline := regexp.MustCompile(`(?m)^\x{feff}?\s*["']?` + serversTable + `["']?\s*=`).MatchString(f.text)
	if check, err := readTOML(text); isInline || err != nil || !reflect.DeepEqual(check.rest, f.rest) || !reflect.DeepEqual(check.servers, wanted) {
		return nil, fmt.Errorf("write each server as a table of its own, such as [%s.%s]", serversTable, EntryName)
	}
	return []byte(text), nil
}

func (f *tomlFile) encode(table map[string]any) string {
	var text bytes.Buffer
	encoder := toml.NewEncoder(&text)
	encoder.Indent = ""
	_ = encoder.Encode(table) // The result is checked as a whole.
	return strings.ReplaceAll(strings.TrimPrefix(text.String(), "["+serversTable+"]\n"), "\n", f.newline)
}

func (f *tomlFile) extended(name string, entry map[string]any) string {
	text := strings.TrimRight(f.text, "\r\n")
	if text != "" {
		text += f.newline + f.newline
	}
	return text + f.encode(map[string]any{serversTable: map[string]any{name: entry}})
}

// updated changes the command and the variables where they stand.
func (f *tomlFile) updated(name string, earlier, entry map[string]any) string {
	header := `(?m)^\x{feff}?[ \t]*\[\s*` + serversTable + `\s*\.\s*["']?` + regexp.QuoteMeta(name) + `["']?\s*`
	start := regexp.MustCompile(header + `\].*\n`).FindStringIndex(f.text)
	if start == nil {
		return f.text
	}
	head, text := f.text[:start[1]], f.text[start[1]:]
	// put replaces what the pattern's last group first matches.
	put := func(pattern, replacement string) bool {
		at := regexp.MustCompile(pattern).FindStringSubmatchIndex(text)
		if at != nil {
			text = text[:at[len(at)-2]] + replacement + text[at[len(at)-1]:]
		}
		return at != nil
	}
	statement := func(key string, value any) string { return strings.TrimSpace(f.encode(map[string]any{key: value})) }
	assignment := func(key string) string {
		return `(?m)^(?:[^#\n]*?[\s{,.])?(["']?` + key + `["']?\s*=\s*(?:` + tomlString + `))`
	}
	if earlier["command"] != entry["command"] {
		put(assignment("command"), statement("command", entry["command"]))
	}
	was, _ := earlier["env"].(map[string]any)
	now, _ := entry["env"].(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(now)) {
		line := statement(key, now[key])
		switch {
		case was[key] == now[key]:
		case was[key] != nil:
			put(assignment(key), line)
		case put(header+`\.\s*env\s*\].*\n()`, line+f.newline):
		case was != nil && (put(`\A(?:[^\[\n].*\n|\n)*?[ \t]*env\s*=\s*\{(\s*)\}`, line) || put(`\A(?:[^\[\n].*\n|\n)*?[ \t]*env\s*=\s*\{()`, line+", ")):
		default:
			head += "env." + line + f.newline
		}
	}
	return head + text
}
