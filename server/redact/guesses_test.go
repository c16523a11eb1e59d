package redact

import (
	"fmt"
	"strings"
	"testing"
)

func numbers(format string, from, count int) string {
	var text strings.Builder
	for n := range count {
		fmt.Fprintf(&text, format, from+n)
	}
	return text.String()
}

func TestManyGuessesTellNothing(t *testing.T) {
	for secret, guessed := range map[string]string{
		"482913":      numbers("%d\n", 482000, 2000),
		"48291375":    numbers("%d", 48291000, 2000), // A long secret is found inside a word.
		"Summer2024!": numbers("Summer%d!,", 1000, 2000),
	} {
		r := New()
		r.Remember(secret)
		r.CountGuesses(guessed)
		if shown := r.Text(guessed); strings.ContainsAny(shown, "0123456789") {
			t.Errorf("the guesses at %s show as %.60q", secret, shown)
		}
		if other := "order 75011 of May 2024"; r.Text(other) != other {
			t.Errorf("after guesses at %s, other shapes show as %q", secret, r.Text(other))
		}
	}
}

func TestOrdinaryTypingIsNoGuessing(t *testing.T) {
	r := New()
	r.Remember("482913")
	r.Learn("quietlark")
	typed := numbers("%d ", 100001, mostGuesses) + numbers("%d ", 10001, 5000) + strings.Repeat("wordsrunintogether ", 5000)
	for range 3 {
		r.CountGuesses(typed)
	}
	if r.Text(typed) != typed {
		t.Error("something is masked")
	}
}
