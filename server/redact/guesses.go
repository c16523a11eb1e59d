package redact

import "strings"

// A known secret is masked in the model's own words too, so a right guess comes back changed. What is guessed at is
// therefore counted by its shape. Past mostGuesses every value of that shape is masked, and a guess tells nothing.

const (
	mostGuesses = 1000
	// longestGuessable is the length above which nobody finds a secret by trying.
	longestGuessable = 16
)

// guesses counts the model's values that have the shape of a known secret. The zero value is empty.
type guesses struct {
	shapes generations
	// tried holds the different values of each shape, until the shape is exhausted.
	tried     map[string]map[string]bool
	exhausted index
}

// shapeOf gives "Aaaa-00" for "Plum-42". Offsets stay as they are.
func shapeOf(text string) string {
	shape := []byte(text)
	for i, c := range shape {
		switch {
		case '0' <= c && c <= '9':
			shape[i] = '0'
		case 'a' <= c && c <= 'z':
			shape[i] = 'a'
		case 'A' <= c && c <= 'Z':
			shape[i] = 'A'
		}
	}
	return string(shape)
}

func (g *guesses) protect(secret string) {
	if len(secret) <= longestGuessable {
		g.shapes.add([]string{shapeOf(secret)})
	}
}

func (g *guesses) count(text string) {
	shapes := shapeOf(text)
	for _, s := range g.shapes.find(shapes) {
		shape := shapes[s.Start:s.End]
		if g.exhausted.has(shape) {
			continue
		}
		if g.tried == nil {
			g.tried = map[string]map[string]bool{}
		}
		if g.tried[shape] == nil {
			g.tried[strings.Clone(shape)] = map[string]bool{}
		}
		if g.tried[shape][strings.Clone(text[s.Start:s.End])] = true; len(g.tried[shape]) > mostGuesses {
			g.exhausted.add([]string{shape})
			delete(g.tried, shape)
		}
	}
}

// find returns the values whose shape is exhausted.
func (g *guesses) find(text string) []Span {
	if len(g.exhausted.hashes) == 0 {
		return nil
	}
	return g.exhausted.find(shapeOf(text))
}

// CountGuesses is told each text that the model gives, before any result can repeat it.
func (r *Redactor) CountGuesses(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.guesses.count(text)
}
