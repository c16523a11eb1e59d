package tools

import (
	"net/url"
	"strings"
)

// cutTextFragment splits an address from the words that its text fragment (#:~:text=…) points at.
//
// The browser must not get the fragment: it would scroll to words that are masked, and so confirm a guess at them.
func cutTextFragment(href string) (address, words string) {
	address, fragment, _ := strings.Cut(href, "#")
	anchor, directives, found := strings.Cut(fragment, ":~:")
	if !found {
		return href, ""
	}
	if anchor != "" {
		address += "#" + anchor
	}
	for directive := range strings.SplitSeq(directives, "&") {
		if terms, isText := strings.CutPrefix(directive, "text="); isText {
			return address, startOf(terms)
		}
	}
	return address, ""
}

// startOf returns the start term of "[prefix-,]start[,end][,-suffix]". A stray "%" stands for itself.
func startOf(terms string) string {
	start, rest, hasMore := strings.Cut(terms, ",")
	if hasMore && strings.HasSuffix(start, "-") {
		start, _, _ = strings.Cut(rest, ",")
	}
	if decoded, err := url.PathUnescape(start); err == nil {
		start = decoded
	} else {
		start = strings.ReplaceAll(start, "%20", " ")
	}
	return strings.TrimSpace(start)
}
