package main

import (
	"fmt"
	"html"
	"slices"
	"strings"
)

// chart draws a small panel of bars for each timed row, each to its own scale from zero.
func (r results) chart() string {
	const (
		columns, panelWidth, panelHeight = 3, 300, 116
		margin, nameWidth, longestBar    = 16, 48, 165
	)
	rows := []string{rowStart, rowNavigate, rowObserve, rowClick, rowFill, rowTable, rowFindRow, allTasks + ": time", allTasks + ": tokens"}
	names := append([]string{ours}, peerNames...)
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12" fill="#1c2430">`+"\n",
		columns*panelWidth+margin, len(rows)/columns*panelHeight+margin)
	svg.WriteString(`<rect width="100%" height="100%" fill="#fff"/>` + "\n")
	for i, row := range rows {
		c := comparisons[slices.IndexFunc(comparisons, func(c comparison) bool { return c.row == row })]
		x, y := margin+i%columns*panelWidth, margin+i/columns*panelHeight
		fmt.Fprintf(&svg, `<text x="%d" y="%d" font-weight="bold" font-size="13">%s</text>`+"\n", x, y+10, html.EscapeString(strings.ReplaceAll(c.title(), "`", "")))
		most := 0.0
		for _, name := range names {
			most = max(most, r.figure(row, name))
		}
		for j, name := range names {
			colour, top, length := "#b4bcc8", y+20+j*19, max(1, longestBar*r.figure(row, name)/most)
			if name == ours {
				colour = "#1769c2"
			}
			fmt.Fprintf(&svg, `<text x="%d" y="%d">%s</text><rect x="%d" y="%d" width="%.1f" height="14" fill="%s"/><text x="%.1f" y="%[2]d">%[9]s</text>`+"\n",
				x, top+11, name, x+nameWidth, top, length, colour, float64(x+nameWidth)+length+5, r.quantity(row, name, c.unit))
		}
	}
	return svg.String() + "</svg>\n"
}
