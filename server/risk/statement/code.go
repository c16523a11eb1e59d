package statement

import (
	"regexp"
	"strings"

	"diwall/server/lexicon"
)

var (
	destroyingCalls = lexicon.Words("code.destroys")
	secretCalls     = lexicon.Words("code.changes_secret")
	shellCalls      = lexicon.Words("code.runs_shell")

	// codeToken matches a string, a comment or a call, in Python, JavaScript, R and Ruby alike, and the keyword by which
	// query languages such as Cypher and SPARQL delete.
	codeToken = regexp.MustCompile(
		`(?s)""".*?"""|'''.*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#[^\n]*|[\w.]+\s*\(|\bDELETE\s`)
	// magicLine matches a notebook's "!rm a" and "%rm a".
	magicLine = regexp.MustCompile(`(?m)^\s*[!%](\w.*)$`)
)

// Code reads a notebook's cell or a console's script. Only an empty text is not unknown.
func Code(text string) Reading { return readCode(text, 0) }

func readCode(text string, depth int) Reading {
	text = strings.TrimSpace(text)
	reading := Reading{Unknown: text != ""}
	if depth > maxScripts {
		return reading
	}
	if magic, isMagic := strings.CutPrefix(text, "%%"); isMagic {
		language, cell, _ := strings.Cut(magic, "\n")
		if strings.HasPrefix(language, "sql") {
			return reading.join(SQL(cell))
		}
		reading = reading.join(readShell(cell, depth+1))
	}
	for _, line := range magicLine.FindAllStringSubmatch(text, -1) {
		if query, isQuery := strings.CutPrefix(line[1], "sql "); isQuery {
			reading = reading.join(SQL(query))
		}
		reading = reading.join(readShell(line[1], depth+1))
	}
	return reading.join(readCalls(text, depth))
}

// readCalls reads the names of the functions that are called, and the strings that are handed to a shell or are SQL.
func readCalls(text string, depth int) Reading {
	var reading Reading
	givenToShell := false
	for _, token := range codeToken.FindAllString(text, -1) {
		switch literal := strings.Trim(token, `"'`); {
		case token[0] == '#':
		case literal == token:
			call := lexicon.Split(token)
			reading = reading.join(Reading{Deletes: call.Has(destroyingCalls), ChangesSecret: call.EndsWith(secretCalls)})
			givenToShell = call.EndsWith(shellCalls)
		case givenToShell:
			reading = reading.join(readShell(literal, depth+1))
		case IsSQL(literal):
			reading = reading.join(SQL(literal))
		}
	}
	return reading
}
