package redact

import (
	"strings"
)

// aligned stands for columns that two or more spaces set apart.
const aligned = "  "

var delimiters = []string{"\t", "|", "│", ";", ",", aligned}

// findInTables finds secrets in the tables of plain text: CSV, and what database shells and terminals print. A cell
// is named by its column's header, or by the cell before it.
func findInTables(text string) (spans []Span) {
	if !strings.Contains(strings.TrimSpace(text), "\n") {
		return nil // A page's own tables come a row at a time, and the in-page script has judged them.
	}
	for _, delimiter := range delimiters {
		if strings.Contains(text, delimiter) {
			spans = append(spans, findInRows(text, delimiter)...)
		}
	}
	return spans
}

func findInRows(text, delimiter string) (spans []Span) {
	var header []subject
	var cells []Span
	// tidy is false where a comma is a programmer's or a writer's, and words are no values.
	tidy := false
	for at := 0; at < len(text); {
		start := at
		cells, at = readRow(text, at, delimiter, cells[:0])
		row := text[start:at]
		if !strings.ContainsFunc(row, isLetterOrDigit) {
			continue // A rule or an empty row.
		}
		switch {
		case len(cells) < 2:
			header = nil
		case startsTable(header, cells, delimiter):
			header = headerOf(text, cells, delimiter == "\t" && row[0] == '\t')
			tidy = delimiter != aligned && !endsWithAny(strings.TrimSpace(row), "(") && !isSpacedList(row, delimiter)
			spans = append(spans, namedByNeighbour(text, cells)...)
		default:
			for column, cell := range cells[:min(len(cells), len(header))] {
				if header[column].takes(text[cell.Start:cell.End], tidy) &&
					(tidy || !isCodeOrProse(text[cell.Start:cell.End])) {
					spans = append(spans, cell)
				}
			}
			spans = append(spans, namedByNeighbour(text, cells)...)
		}
	}
	return spans
}

// startsTable lets a table that has a secret column go on through ragged rows.
func startsTable(header []subject, cells []Span, delimiter string) bool {
	named := 0
	for _, column := range header {
		if column.words != "" {
			named++
		}
		if column.kind != ordinary && delimiter != aligned {
			return false
		}
	}
	return len(cells) != len(header) || named < 2 // One word alone is a title above the header.
}

func isSpacedList(row, delimiter string) bool {
	isSpaced := strings.Contains(row, delimiter+" ") && endsWithAny(strings.TrimSpace(row), ",.:;)")
	return (delimiter == "," || delimiter == ";") && (startsWithAny(row, blanks) || isSpaced)
}

func isCodeOrProse(cell string) bool {
	return expression().MatchString(cell) || variable().MatchString(cell) || strings.ContainsAny(cell, `="'({`) ||
		endsWithAny(cell, ":;){")
}

// headerOf returns what each cell says of its column, which is nothing unless the row is made of names.
// Only an empty cell has no words.
func headerOf(text string, cells []Span, isIndented bool) []subject {
	header, names, others := make([]subject, len(cells)), 0, 0
	for column, cell := range cells {
		if header[column].words = text[cell.Start:cell.End]; cell.Start == cell.End {
			continue
		}
		if isHeaderName(header[column].words) {
			names++
		} else {
			others++
		}
	}
	if isIndented || names < 2 || others*3 > names {
		return header
	}
	for column, plain := range header {
		if about := subjectOf(plain.words); about.kind != ordinary && isHeaderName(plain.words) {
			header[column] = about
		}
	}
	return header
}

func isHeaderName(cell string) bool {
	return len(cell) <= longestName/2 && strings.Count(cell, " ") < 4 && !strings.ContainsAny(cell, `=:{}[]<>"'$*;`) &&
		strings.Count(cell, "(") == strings.Count(cell, ")")
}

// namedByNeighbour finds the values of a table of names and values.
func namedByNeighbour(text string, cells []Span) (spans []Span) {
	for column, cell := range cells[1:] {
		name, value := text[cells[column].Start:cells[column].End], text[cell.Start:cell.End]
		if len(value) < 6 || !isHeaderName(name) || !strings.ContainsAny(value, "0123456789!#%&*+@^") && !isKey(value) {
			continue
		}
		if about := subjectOf(name); about.direct && about.takes(value, false) &&
			(isKey(value) || isSettingValue(value)) {
			spans = append(spans, cell)
		}
	}
	return spans
}

func isSettingValue(value string) bool {
	return !isCodeOrProse(value) && subjectOf(value).kind == ordinary || isStrong(value)
}

// readRow appends the cells of the row at an offset, without their blanks and quotes, and returns where the next
// row starts. A quoted cell may hold delimiters and line ends, as in CSV.
func readRow(text string, at int, delimiter string, cells []Span) ([]Span, int) {
	lineEnd := at + lengthBefore(text[at:], "\r\n")
	for {
		for at < lineEnd && text[at] == ' ' {
			at++
		}
		cell, isQuoted := quotedCell(text, at, delimiter)
		if isQuoted {
			if at = cell.End + 1; at > lineEnd {
				lineEnd = at + lengthBefore(text[at:], "\r\n")
			}
		}
		content, _, more := strings.Cut(text[at:lineEnd], delimiter)
		if !isQuoted {
			cell = Span{at, at + len(strings.TrimRight(content, blanks))}
		}
		cells, at = append(cells, cell), at+len(content)+len(delimiter)
		if !more || delimiter == aligned && strings.TrimSpace(text[at:lineEnd]) == "" {
			return cells, min(lineEnd+1, len(text))
		}
	}
}

func quotedCell(text string, at int, delimiter string) (inside Span, found bool) {
	if !strings.HasPrefix(text[at:], `"`) {
		return inside, false
	}
	for end := at + 1; end < len(text); end += len(`""`) {
		end += lengthBefore(text[end:], `"`)
		if rest := text[min(end+1, len(text)):]; !strings.HasPrefix(rest, `"`) {
			endsCell := rest == "" || strings.HasPrefix(rest, delimiter) || startsWithAny(rest, "\r\n")
			return Span{at + 1, end}, end < len(text) && endsCell
		}
	}
	return inside, false
}
