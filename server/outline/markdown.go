package outline

import (
	"strings"

	"diwall/server/browser/page"
)

// markdownWriter words lines as Markdown. Its texts are joined without a separator.
type markdownWriter struct {
	// items are the depths of the open list items, and bullet what the next text starts with.
	items  []int
	bullet string
	// last is the kind of block written last: "row", "item" or "".
	last    string
	started bool
	// caption and header are what a table's own line has given already.
	caption, header string
}

func (w *markdownWriter) texts(line page.Line) []string {
	for len(w.items) > 0 && w.items[len(w.items)-1] >= line.Depth {
		w.items = w.items[:len(w.items)-1]
	}
	caption := w.caption
	w.caption = ""
	switch {
	case line.Role == "text" && line.Name == caption:
		return nil
	case line.Role == "listitem":
		w.items, w.bullet = append(w.items, line.Depth), "- "
		if line.Level == orderedItem {
			w.bullet = "1. "
		}
		return nil
	case line.Role == "iframe":
		return w.block("", "*(frame: "+strings.Join(line.States, ", ")+")*")
	case line.Group:
		if w.last == "row" {
			w.last = ""
		}
		return w.group(line)
	case line.Role == "heading":
		return w.block("", strings.Repeat("#", min(max(line.Level, 1), 6))+" "+line.Name)
	case line.Role == "code":
		return w.block("", "````\n"+line.Name+"\n````")
	case line.Role == "row":
		return w.row(line.Name)
	}
	return w.paragraph(strings.TrimSpace(line.Name + " " + line.Value))
}

// group writes a table's caption, and the header that a search gives as its value.
func (w *markdownWriter) group(line page.Line) (texts []string) {
	if line.Role == "table" && line.Name != "" {
		w.caption, texts = line.Name, w.paragraph(line.Name)
	}
	if line.Value != "" {
		texts = append(texts, w.row(line.Value)...)
		w.header = line.Value
	}
	return texts
}

func (w *markdownWriter) row(cells string) []string {
	row := "| " + cells + " |"
	if w.last != "row" {
		row += "\n|" + strings.Repeat(" --- |", strings.Count(row, "|")-strings.Count(row, `\|`)-1)
	} else if cells == w.header {
		return nil
	}
	return w.block("row", row)
}

// orderedItem is the Level of an item of a numbered list.
const orderedItem = 2

func (w *markdownWriter) paragraph(text string) []string {
	if len(w.items) == 0 {
		return w.block("", text)
	}
	prefix := strings.Repeat("   ", len(w.items))
	if w.bullet != "" {
		prefix, w.bullet = prefix[3:]+w.bullet, ""
	}
	return w.block("item", prefix+text)
}

func (w *markdownWriter) block(kind, text string) []string {
	texts := pieces(text)
	if w.started && (kind == "" || kind != w.last) {
		texts[0] = "\n\n" + texts[0]
	} else if w.started {
		texts[0] = "\n" + texts[0]
	}
	w.last, w.started = kind, true
	return texts
}
