package tools

import (
	"regexp"
	"slices"
	"strings"

	"diwall/server/fault"
	"diwall/server/redact"
)

// splice puts text in the place of the one visible occurrence of old, or at the end if old is empty. hidden gives the
// masked parts of a text. They are never searched, so the outcome tells nothing of them.
func splice(before, old, text string, hidden func(string) []redact.Span) (part redact.Span, after string, err error) {
	secrets := joined(hidden(before))
	part = redact.Span{Start: len(before), End: len(before)}
	if old != "" {
		if part, err = findOnce(before, old, secrets); err != nil {
			return part, "", err
		}
	}
	after = before[:part.Start] + text + before[part.End:]
	stillHidden := joined(hidden(after))
	for _, secret := range secrets {
		if shift := len(after) - len(before); secret.Start >= part.End {
			secret = redact.Span{Start: secret.Start + shift, End: secret.End + shift}
		}
		covers := func(mask redact.Span) bool { return mask.Start <= secret.Start && secret.End <= mask.End }
		if !slices.ContainsFunc(stillHidden, covers) {
			return part, "", fault.New(fault.SensitiveValueRefused, "After this change a masked value would no longer be masked.").
				WithHint("Leave the words that name it as they are, or use hand_over.")
		}
	}
	return part, after, nil
}

// joined returns the spans in order, with those that overlap made one.
func joined(spans []redact.Span) (all []redact.Span) {
	for _, span := range slices.SortedFunc(slices.Values(spans), func(a, b redact.Span) int { return a.Start - b.Start }) {
		if last := len(all) - 1; last >= 0 && span.Start <= all[last].End {
			all[last].End = max(all[last].End, span.End)
		} else {
			all = append(all, span)
		}
	}
	return all
}

func findOnce(text, sought string, secrets []redact.Span) (redact.Span, error) {
	found := findVisible(text, regexp.QuoteMeta(sought), secrets)
	if words := strings.Fields(sought); len(found) == 0 && len(words) > 1 {
		// A reading spaces paragraphs and indented lines in its own way.
		for at, word := range words {
			words[at] = regexp.QuoteMeta(word)
		}
		found = findVisible(text, strings.Join(words, `[\s\x{a0}]+`), secrets)
	}
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		return redact.Span{}, fault.New(fault.InvalidArguments, "The field does not show the text given as replace.").
			WithHint("Copy a passage as it stands, without any masked part.")
	}
	return redact.Span{}, fault.New(fault.InvalidArguments, "The text given as replace stands %d times in the field.", len(found)).
		WithHint("Give a longer passage.")
}

func findVisible(text, pattern string, secrets []redact.Span) (found []redact.Span) {
	sought, err := regexp.Compile(pattern)
	if err != nil { // It is too long to be a pattern.
		return nil
	}
	from := 0
	for _, secret := range append(slices.Clone(secrets), redact.Span{Start: len(text), End: len(text)}) {
		for _, at := range sought.FindAllStringIndex(text[from:secret.Start], -1) {
			found = append(found, redact.Span{Start: from + at[0], End: from + at[1]})
		}
		from = secret.End
	}
	return found
}
