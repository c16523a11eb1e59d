// Package lexicon holds the server's vocabulary as data: the words of labels in each language, the words that
// programmers use in addresses and fields, and the words for secrets. It does no I/O. README.md gives the notation.
package lexicon

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed languages/*.txt identifiers/*.txt secrets.txt
var files embed.FS

// List is one line of a file, with the indented lines that continue it.
type List struct {
	File, Name string
	Entries    []string
}

// Languages returns the lists of every language's file, each named after a concept.
func Languages() []List { return readLists("languages/*.txt", splitPhrases) }

func splitPhrases(entries string) []string {
	phrases := strings.Split(entries, "|")
	for i, phrase := range phrases {
		phrases[i] = strings.TrimSpace(phrase)
	}
	return phrases
}

func readLists(pattern string, split func(string) []string) []List {
	var lists []List
	names, _ := fs.Glob(files, pattern) // The patterns are constant and the files embedded.
	for _, file := range names {
		content, _ := files.ReadFile(file)
		for line := range strings.Lines(string(content)) {
			switch {
			case strings.TrimSpace(line) == "" || line[0] == '#':
			case line[0] == ' ' && len(lists) > 0:
				last := &lists[len(lists)-1]
				last.Entries = append(last.Entries, split(line)...)
			default:
				name, entries, _ := strings.Cut(line, ":")
				lists = append(lists, List{File: file, Name: name, Entries: split(entries)})
			}
		}
	}
	return lists
}
