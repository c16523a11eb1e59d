package clients

import (
	"bytes"
	"errors"
	"reflect"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"
)

const serversTable = "mcp_servers"

// tomlFile is Codex's configuration. The library keeps no comments, so the entry's tables are replaced as text.
type tomlFile struct {
	text string
	own  map[string]any
	// rest is everything but the server's entry.
	rest map[string]any
}

func parseTOML(content []byte) (configuration, error) { return readTOML(string(content)) }

func readTOML(text string) (*tomlFile, error) {
	file := &tomlFile{text: text, rest: map[string]any{}}
	if _, err := toml.Decode(text, &file.rest); err != nil {
		return nil, err
	}
	if servers, isTable := file.rest[serversTable].(map[string]any); isTable {
		file.own, _ = servers[EntryName].(map[string]any)
		delete(servers, EntryName)
		if len(servers) == 0 {
			delete(file.rest, serversTable)
		}
	}
	return file, nil
}

func (f *tomlFile) entry() map[string]any { return f.own }

func (f *tomlFile) with(entry map[string]any) ([]byte, error) {
	var tables bytes.Buffer
	encoder := toml.NewEncoder(&tables)
	encoder.Indent = ""
	if err := encoder.Encode(map[string]any{serversTable: map[string]any{EntryName: entry}}); err != nil {
		return nil, err
	}
	newline := newlineOf([]byte(f.text))
	text := strings.TrimRight(f.withoutEntry(), "\r\n")
	if text != "" {
		text += newline + newline
	}
	text += strings.ReplaceAll(strings.TrimPrefix(tables.String(), "["+serversTable+"]\n"), "\n", newline)
	// The library lets an inline table be extended; Codex does not.
	isInline := regexp.MustCompile(`(?m)^\x{feff}?\s*["']?` + serversTable + `["']?\s*=`).MatchString(f.text)
	if check, err := readTOML(text); isInline || err != nil || !reflect.DeepEqual(check.rest, f.rest) || !reflect.DeepEqual(check.own, entry) {
		return nil, errors.New("write each server as a table of its own, such as [" + serversTable + "." + EntryName + "]")
	}
	return []byte(text), nil
}

func (f *tomlFile) withoutEntry() string {
	ownHeader := regexp.MustCompile(`^\[\s*` + serversTable + `\s*\.\s*["']?` + EntryName + `["']?\s*[.\]]`)
	var kept strings.Builder
	inEntry := false
	for line := range strings.Lines(f.text) {
		bare := strings.TrimSpace(strings.TrimPrefix(line, byteOrderMark))
		if strings.HasPrefix(bare, "[") {
			inEntry = ownHeader.MatchString(bare)
		}
		if !inEntry || strings.HasPrefix(bare, "#") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
