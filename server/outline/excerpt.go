package outline

import (
	"strings"

	"diwall/server/browser/page"
)

// ExcerptNote begins a long text of which a search shows only some lines.
const ExcerptNote = "[matching lines only]"

// excerptReach is how much of a very long line is shown on each side of a find.
const excerptReach = 200

// narrowed cuts a masked line's long texts down to those of their lines that hold the wanted words.
func narrowed(line page.Line, wanted string) page.Line {
	for _, text := range []*string{&line.Name, &line.Value} {
		if wanted == "" || len(*text) <= pieceBytes {
			continue
		}
		found := matchingLines(*text, wanted)
		if len(found) == 0 {
			found = matchingLines(strings.Join(strings.Fields(*text), " "), wanted) // The words may run over a line's end.
		}
		if len(found) > 0 {
			*text = ExcerptNote + "\n" + strings.Join(found, "\n")
		}
	}
	return line
}

// matchingLines returns the lines that hold the wanted words, and of a very long line the passages that do.
func matchingLines(text, wanted string) (found []string) {
	wanted = Fold(wanted)
	for line := range strings.SplitSeq(text, "\n") {
		switch {
		case !strings.Contains(Fold(line), wanted):
		case len(line) <= pieceBytes:
			found = append(found, line)
		default:
			found = append(found, passages(line, wanted)...)
		}
	}
	return found
}

func passages(line, wanted string) (found []string) {
	line = strings.Join(strings.Fields(line), " ")
	lower := strings.ToLower(line)
	if len(lower) != len(line) {
		line = lower // A few letters change their length with their case.
	}
	for from := 0; ; {
		at := strings.Index(lower[from:], wanted)
		if at < 0 {
			return found
		}
		start, end := boundary(line, max(from, from+at-excerptReach)), from+at+len(wanted)+excerptReach
		if end >= len(line) {
			return append(found, "…"+line[start:])
		}
		from = boundary(line, end)
		found = append(found, "…"+line[start:from]+"…")
	}
}

// IsCut reports whether a text ends as a long value or address does that a result has cut.
func IsCut(text string) bool {
	const shortestCutText = 900
	return len(text) >= shortestCutText && strings.HasSuffix(strings.TrimSpace(text), "…") ||
		strings.Contains(text, ExcerptNote)
}

// DropsUnseenRest reports whether a text is an edit of the start of a masked value, which is all that a tree shows of
// a long one, without anything of the rest.
func DropsUnseenRest(text, value string) bool {
	if len(value) <= longestValue {
		return false
	}
	shown, rest := value[:longestValue], value[longestValue:]
	if shareIn(text, shown) <= 0.5 || strings.Contains(text, strings.TrimSpace(value[len(value)-sampleBytes:])) {
		return false
	}
	return shareIn(text, rest) == 0 || len(text) < len(shown)+len(rest)/2
}

const sampleBytes = 40

// shareIn estimates how much of a part stands in a text.
func shareIn(text, part string) float64 {
	const mostSamples = 50
	found, samples := 0, 0
	for at := 0; at+sampleBytes <= len(part); at += max(sampleBytes, len(part)/mostSamples) {
		if samples++; strings.Contains(text, part[at:at+sampleBytes]) {
			found++
		}
	}
	return float64(found) / float64(max(samples, 1))
}
