// Package disclosure remembers what the model has read, and finds it again in what the model is about to send to
// another site. It does no I/O.
package disclosure

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/publicsuffix"

	"diwall/server/origin"
)

// How much text is remembered. It is more than a model's context holds, and other sites cannot crowd out listed ones.
const (
	listedBytes = 8 << 20
	otherBytes  = 1 << 20
)

// Finding is text of a listed site's that would leave.
type Finding struct {
	From origin.Origin
	// Text is the longest such piece, decoded.
	Text string
}

// Tracker is one run's memory. Its zero value is ready, and it is safe for concurrent use.
type Tracker struct {
	mu            sync.Mutex
	listed, other memory
}

// Read records the lines that the model was given of a site.
func (t *Tracker) Read(site origin.Origin, isListed bool, lines []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.listed.most, t.other.most = listedBytes, otherBytes
	if isListed {
		t.listed.add(site, lines)
	} else {
		t.other.add(site, lines)
	}
}

// InText returns what a text that is typed into a site holds of listed sites, one finding for each.
func (t *Tracker) InText(text string, to origin.Origin) []Finding {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.find(Unescape(text), to)
}

// InAddress is InText for opening an address. The site's own name, and as much of the address as a page gave, are free.
func (t *Tracker) InAddress(address string, to origin.Origin) []Finding {
	t.mu.Lock()
	defer t.mu.Unlock()
	_, text, _ := strings.Cut(Unescape(address), "://")
	hostEnd := strings.IndexAny(text+"/", "/?#")
	if given := t.givenStart(text); given >= hostEnd {
		return t.find(text[given:], to)
	}
	name, err := publicsuffix.EffectiveTLDPlusOne(to.Host())
	if err != nil {
		name = to.Host()
	}
	return t.find(strings.Replace(text, name, " ", 1), to)
}

// givenStart returns the length of the longest start of an address that was read anywhere.
func (t *Tracker) givenStart(address string) (length int) {
	words := wordsOf(address)
	outgoing := indexOf(words)
	for _, r := range slices.Concat(t.listed.readings, t.other.readings) {
		r.runs(outgoing, func(first, end int) {
			if first == 0 {
				length = max(length, words[end-1].end)
			}
		})
	}
	return length
}

func (t *Tracker) find(text string, to origin.Origin) []Finding {
	var findings []Finding
	t.search(text+"\n"+reversed(text)+"\n"+rot13(text), tellingWeight, to, &findings)
	decoded := decodings(text)
	t.search(decoded+decodings(decoded), encodedWeight, to, &findings)
	return findings
}

// search adds the telling runs of a text that a listed site showed, and that their destination did not show itself.
func (t *Tracker) search(text string, enough int, to origin.Origin, findings *[]Finding) {
	words := wordsOf(text)
	if len(words) == 0 {
		return
	}
	outgoing, knownUntil := indexOf(words), make([]int, len(words))
	for _, r := range t.other.readings {
		if r.site == to {
			r.runs(outgoing, func(first, end int) { knownUntil[first] = max(knownUntil[first], end) })
		}
	}
	for _, r := range t.listed.readings {
		r.runs(outgoing, func(first, end int) {
			if end > knownUntil[first] && isTelling(text, words[first:end], enough) {
				keepLongest(findings, Finding{r.site, text[words[first].start:words[end-1].end]})
			}
		})
	}
}

func keepLongest(findings *[]Finding, found Finding) {
	at := slices.IndexFunc(*findings, func(other Finding) bool { return other.From == found.From })
	if at < 0 {
		*findings = append(*findings, found)
	} else if len(found.Text) > len((*findings)[at].Text) {
		(*findings)[at] = found
	}
}
