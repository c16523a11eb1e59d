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
}

func (w *markdownWriter) texts(line page.Line) []string {
	for len(w.items) > 0 && w.items[len(w.items)-1] >= line.Depth {
		w.items = w.items[:len(w.items)-1]
	}
	switch {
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
		if line.Role != "table" || line.Name == "" {
			return nil
		}
	case line.Role == "heading":
		return w.block("", strings.Repeat("#", min(max(line.Level, 1), 6))+" "+line.Name)
	case line.Role == "code":
		return w.block("", "````\n"+line.Name+"\n````")
	case line.Role == "row":
		row := "| " + line.Name + " |"
		if w.last != "row" {
			row += "\n|" + strings.Repeat(" --- |", strings.Count(row, "|")-strings.Count(row, `\|`)-1)
		}
		return w.block("row", row)
	}
	return w.paragraph(strings.TrimSpace(line.Name + " " + line.Value))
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
