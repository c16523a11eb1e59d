// Package redact removes secrets from text on its way to the model, the journal or stderr.
package redact

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"sync"
)

// Mask stands for a secret, whatever its length.
const Mask = "[masked]"

// spellingsPerGeneration bounds what is kept of the secrets that pages showed. Two generations are kept.
const spellingsPerGeneration = 250_000

// Redactor masks the secrets that it has learned and those that it knows by their form or their place.
// It is safe for concurrent use.
type Redactor struct {
	mu sync.RWMutex
	// stored holds the operator's own secrets, which are never forgotten.
	stored index
	// shown holds what pages showed, and forgeryTokens what their links and forms carried.
	shown, forgeryTokens generations
	guesses              guesses
}

// New returns a Redactor that has learned nothing.
func New() *Redactor { return new(Redactor) }

// Learn makes the Redactor mask a stored secret from now on, in every usual encoding. A secret of under
// eight characters is masked only where it stands as a word, and one of under four only where it is
// a whole text or a whole quoted value, so that it does not shred unrelated words and numbers.
func (r *Redactor) Learn(secret string) {
	if strings.TrimSpace(secret) == "" {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stored.add(slices.Concat(writtenForms(secret), encodedForms(secret)))
	if isDistinctive(secret) {
		r.guesses.protect(secret)
	}
}

// Remember makes the Redactor mask a secret that a page showed wherever it shows again, unless it is a
// word or a number that other pages may use in its ordinary sense.
func (r *Redactor) Remember(secret string) {
	if !isDistinctive(secret) {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.shown.current.has(secret) {
		r.shown.add(writtenForms(secret))
		r.guesses.protect(secret)
	}
}

// RememberForgeryToken makes the Redactor mask a page's anti-forgery token wherever an address carries it.
func (r *Redactor) RememberForgeryToken(token string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.forgeryTokens.add([]string{token})
}

// Text masks learned secrets, card numbers, well-known token formats, and the secret parts of the addresses
// in a text. It suits any text, the server's own sentences included. Masking twice changes nothing more.
func (r *Redactor) Text(text string) string {
	for {
		masked := maskSpans(text, r.findAnywhere(text))
		if masked == text {
			return text
		}
		text = masked // a mask makes new word boundaries
	}
}

// Content masks a text that comes from a page, a log or a file: what Text masks, and what the text itself
// presents as a secret.
func (r *Redactor) Content(text string) string { return r.Part("", text, "") }

// Part is Content for a part of a longer text, which is judged with what stands before and after it.
func (r *Redactor) Part(before, text, after string) string {
	var own []Span
	for _, s := range r.Hidden(before + text + after) {
		if start, end := max(s.Start-len(before), 0), min(s.End-len(before), len(text)); start < end {
			own = append(own, Span{start, end})
		}
	}
	if len(own) == 0 {
		return text
	}
	return r.Text(maskSpans(text, own))
}

// Hidden returns the ranges that Content masks, in no order, and remembers the secrets that the text presents.
func (r *Redactor) Hidden(text string) []Span {
	presented := findPresented(text)
	for _, s := range presented {
		r.Remember(text[s.Start:s.End])
	}
	return append(presented, r.findAnywhere(text)...)
}

func findPresented(text string) []Span {
	return slices.Concat(findSettings(text), findInSentences(text), findAnnounced(text), findInTables(text),
		findInCommands(text), findLiterals(text), findLoginPairs(text), findCookies(text))
}

func (r *Redactor) findAnywhere(text string) []Span {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.Concat(r.stored.find(text), r.shown.find(text), r.guesses.find(text),
		findCardNumbers(text), findTokens(text), r.findInAddresses(text, 0))
}

// Span is a range of bytes.
type Span struct{ Start, End int }

// maskSpans replaces each run of overlapping spans with one mask. A span that cuts into an earlier
// mask takes in all of it.
func maskSpans(text string, spans []Span) string {
	if len(spans) == 0 {
		return text
	}
	for at := range occurrences(text, Mask) {
		spans = append(spans, Span{at, at + len(Mask)})
	}
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	var masked strings.Builder
	done := 0
	for _, s := range spans {
		if s.Start >= done {
			masked.WriteString(text[done:s.Start])
			masked.WriteString(Mask)
		}
		done = max(done, s.End)
	}
	return masked.String() + text[done:]
}

// occurrences yields every offset of part in text, overlapping ones too.
func occurrences(text, part string) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for from := 0; ; from++ {
			at := strings.Index(text[from:], part)
			if at < 0 || !yield(from+at) {
				return
			}
			from += at
		}
	}
}

// Writer masks each write before passing it on. A secret must not be split across two writes,
// which holds for a logger.
func (r *Redactor) Writer(to io.Writer) io.Writer { return writer{r, to} }

type writer struct {
	redactor *Redactor
	to       io.Writer
}

func (w writer) Write(text []byte) (int, error) {
	if _, err := io.WriteString(w.to, w.redactor.Text(string(text))); err != nil {
		return 0, err
	}
	return len(text), nil
}
