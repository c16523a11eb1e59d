package outline

import (
	"context"
	"fmt"
	"strings"

	"diwall/server/document"
)

// DocumentSource gives a document's text, masked and, for a search, narrowed to the lines that then match.
type DocumentSource struct {
	Document *document.Document
	Contains string
	// Mask hides the secrets of a text, which it judges with what stands before and after it.
	Mask func(before, text, after string) string
}

// Page fills room bytes with the text from a chunk on. It returns the chunk that comes next, or 0 at the end.
func (s DocumentSource) Page(ctx context.Context, from, room int) (text string, next int, err error) {
	var shown strings.Builder
	page, longestWord := 0, ""
	for word := range strings.FieldsSeq(Fold(s.Contains)) {
		if len(word) > len(longestWord) {
			longestWord = word
		}
	}
	err = s.Document.Each(ctx, func(chunk document.Chunk) bool {
		if chunk.Index < from {
			return true
		}
		part := s.partOf(chunk, longestWord)
		if strings.TrimSpace(part) == "" && (chunk.Page > 0 || s.Contains != "") {
			return true
		}
		if chunk.Page != page {
			page, part = chunk.Page, fmt.Sprintf("--- page %d ---\n%s", chunk.Page, part)
		}
		if room -= cost(part); room < 0 && shown.Len() > 0 {
			next = chunk.Index
			return false
		}
		shown.WriteString(part)
		return true
	})
	return shown.String(), next, err
}

// partOf returns what is shown of a chunk. A search shows a table's first line too.
func (s DocumentSource) partOf(chunk document.Chunk, longestWord string) string {
	masked := func() string { return s.Mask(printable(chunk.Before()), printable(chunk.Text), printable(chunk.After)) }
	if s.Contains == "" {
		return masked()
	}
	if !strings.HasSuffix(chunk.Text, "\n") {
		// The words may lie across the cut in a long line.
		overlap := boundary(chunk.After+" ", min(len(chunk.After), len(s.Contains)))
		chunk.Text, chunk.After = chunk.Text+chunk.After[:overlap], chunk.After[overlap:]
	}
	var lines []string
	if s.Document.IsTable && chunk.Index == 0 {
		header, rest, _ := strings.Cut(masked(), "\n")
		lines = append([]string{Shorten(header, pieceBytes)}, matchingLines(rest, s.Contains)...)
	} else if strings.Contains(strings.ToLower(chunk.Text), longestWord) {
		lines = matchingLines(masked(), s.Contains)
	}
	return strings.Join(append(lines, ""), "\n")
}
