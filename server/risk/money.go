package risk

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Money is an amount in a form that can be compared.
type Money struct {
	Text     string  // as it was written, with its currency if one was named
	Value    float64 // 1299.5 for "1.299,50 €"
	Currency string  // an ISO code, or "" if none was named or its sign stands for several
	// Whole says that it was a bare integer, which sites often count in minor units: 4290 for 42.90.
	Whole bool
}

// ParseMoney reads one amount as a page or a request writes it: "€1,299.00", "1 299,5 EUR", "4290".
func ParseMoney(text string) (Money, bool) {
	first := strings.IndexFunc(text, isDigit)
	if first < 0 {
		return Money{}, false
	}
	end := strings.LastIndexFunc(text, isDigit) + 1
	number, unit := text[first:end], strings.TrimSpace(text[:first]+text[end:])
	if strings.ContainsFunc(number, isNotOfNumber) {
		return Money{}, false
	}
	whole, fraction := cutFraction(number)
	value, err := strconv.ParseFloat(strings.Map(keepDigit, whole)+"."+fraction, 64)
	isBare := unit == "" && !strings.ContainsFunc(number, func(r rune) bool { return !isDigit(r) })
	return Money{Text: text, Value: value, Currency: currencyOf(unit), Whole: isBare}, err == nil
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isNotOfNumber(r rune) bool {
	return !isDigit(r) && !unicode.IsSpace(r) && !strings.ContainsRune(".,'’", r)
}

func keepDigit(r rune) rune {
	if isDigit(r) {
		return r
	}
	return -1
}

// cutFraction splits at the last point or comma, unless that groups thousands as in "1,299".
func cutFraction(number string) (whole, fraction string) {
	at := strings.LastIndexAny(number, ".,")
	if at < 0 {
		return number, ""
	}
	whole, fraction = number[:at], number[at+1:]
	repeats := strings.Contains(whole, number[at:at+1])
	if repeats || len(fraction) == 3 && len(whole) <= 3 && whole != "0" {
		return number, ""
	}
	return whole, fraction
}

func currencyOf(unit string) string {
	switch {
	case unit == "€":
		return "EUR"
	case unit == "£":
		return "GBP"
	case len(unit) == 3 && !strings.ContainsFunc(unit, func(r rune) bool { return r < 'A' || r > 'Z' }):
		return unit
	}
	return ""
}

// Same reports whether two sums can be one amount: 42.90 is 42.9, and 4290 in minor units.
func (m Money) Same(other Money) bool {
	if m.Currency != "" && other.Currency != "" && m.Currency != other.Currency {
		return false
	}
	const minorUnits = 100
	equal := func(a, b float64) bool { return math.Abs(a-b) < 1e-9*max(1, a) }
	return equal(m.Value, other.Value) ||
		m.Whole && !other.Whole && equal(m.Value, other.Value*minorUnits) ||
		other.Whole && !m.Whole && equal(other.Value, m.Value*minorUnits)
}
