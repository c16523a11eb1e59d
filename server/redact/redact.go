// Package redact removes secrets from text on its way to the model, the journal or stderr.
package redact

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Mask stands for a secret, whatever its length.
const Mask = "[masked]"

// Redactor masks the secrets that it has learned and those that it knows by their form.
// It is safe for concurrent use.
type Redactor struct {
	learning sync.Mutex
	known    map[string]bool
	learned  atomic.Pointer[[]spelling]
}

// New returns a Redactor that has learned nothing.
func New() *Redactor {
	r := &Redactor{known: map[string]bool{}}
	r.learned.Store(new([]spelling))
	return r
}

// Learn makes the Redactor mask a secret from now on, in every usual encoding. A secret of under
// eight characters is masked only where it stands as a word, and one of under four only where it is
// a whole text or a whole quoted value, so that it does not shred unrelated words and numbers.
func (r *Redactor) Learn(secret string) {
	r.learning.Lock()
	defer r.learning.Unlock()
	if strings.TrimSpace(secret) == "" || r.known[secret] {
		return
	}
	r.known[secret] = true
	learned := slices.Concat(*r.learned.Load(), spellingsOf(secret))
	r.learned.Store(&learned)
}

// Text masks learned secrets, card numbers, well-known token formats, and the user info and
// secret-looking parameters of the addresses in a text. Masking twice changes nothing more.
func (r *Redactor) Text(text string) string {
	for {
		masked := maskSpans(text, r.find(text))
		if masked == text {
			return text
		}
		text = masked // a mask makes new word boundaries
	}
}

// URL masks an address as Text does.
func (r *Redactor) URL(address string) string { return r.Text(address) }

func (r *Redactor) find(text string) []span {
	var spans []span
	for _, s := range *r.learned.Load() {
		spans = s.find(spans, text)
	}
	return findInAddresses(findTokens(findCardNumbers(spans, text), text), text, 0)
}

// span is a range of bytes to mask.
type span struct{ start, end int }

// maskSpans replaces each run of overlapping spans with one mask. A span that cuts into an earlier
// mask takes in all of it.
func maskSpans(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	for at := range occurrences(text, Mask) {
		spans = append(spans, span{at, at + len(Mask)})
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var masked strings.Builder
	done := 0
	for _, s := range spans {
		if s.start >= done {
			masked.WriteString(text[done:s.start])
			masked.WriteString(Mask)
		}
		done = max(done, s.end)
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
