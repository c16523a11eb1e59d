package risk

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const maxAmounts = 8

var amountPattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		number = `\p{Nd}+(?:[ \x{a0}\x{202f}'’]\p{Nd}{3}\b|[.,٫٬]\p{Nd}+)*`
		code   = `(?:USD|EUR|GBP|CHF|JPY|CNY|RMB|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|BGN|TRY|RUB|UAH|INR|IDR|THB|VND|KRW|ILS|AED|SAR|EGP|BRL|MXN|HKD|TWD|SGD|ZAR|BTC|ETH)`
		before = `(?:(?:\b[A-Z]{1,2})?\p{Sc}|\b` + code + `|\b(?:Rp|Rs|kr)\.?)`
		after  = `(?:\p{Sc}|(?:` + code + `|kr|Ft|lei|TL|euros?|dollars?|pounds?)\b|zł|Kč|лв|руб|грн|円|元|원|บาท|đ|ريال|ریال|تومان|درهم|रुपये)`
		gap    = `[ \x{a0}\x{202f}]?`
	)
	return regexp.MustCompile(before + gap + number + `|` + number + gap + after)
})

// Amounts returns the first few distinct sums of money in a text, as it writes them.
func Amounts(text string) []string {
	var amounts []string
	text = strings.Map(dropInvisible, text)
	for _, at := range findAmounts(text) {
		amounts = appendAmount(amounts, text[at[0]:at[1]])
	}
	return amounts
}

// findAmounts runs the pattern only around digits, since most of a page's text has none.
func findAmounts(text string) [][2]int {
	const reach = 16 // bytes: the longest currency, and its space
	var found [][2]int
	search := func(start, end int) {
		for start < end {
			at := amountPattern().FindStringIndex(text[start:end])
			if at == nil {
				return
			}
			from, to := start+at[0], start+at[1]
			if start = to; startsWithOtherNumber(text[from:to], text[to:]) {
				start = from + strings.IndexFunc(text[from:to], isNotDigit)
			} else {
				found = append(found, [2]int{from, to})
			}
		}
	}
	start, end := 0, 0
	for at, r := range text {
		if !unicode.IsDigit(r) {
			continue
		}
		if at-reach > end {
			search(start, end)
			start = at - reach
		}
		end = min(at+reach, len(text))
	}
	search(start, end)
	return found
}

func isNotDigit(r rune) bool { return !unicode.IsDigit(r) }

var (
	// countThenCurrency is "1 €" or "1042 USD", and wrongGrouping is "1042 299,00 €".
	countThenCurrency = regexp.MustCompile(`^\d+[ \x{a0}]?(?:\p{Sc}|[A-Z]{3})$`)
	wrongGrouping     = regexp.MustCompile(`^\d{4,}[ \x{a0}\x{202f}]\d`)
	// ownNumber follows a currency that belongs to it: at once, or after a space if it has decimals or groups.
	ownNumber = regexp.MustCompile(`^(?:\d|[ \x{a0}]\d+[.,]\d+(?:[.,]\d+)*(?:$|[^\d.,\p{Sc} \x{a0}]|[ \x{a0}]\P{Sc}))`)
)

// startsWithOtherNumber reports a match that begins with a quantity or a reference: the "1 €" of "1 €1,299.00".
func startsWithOtherNumber(match, rest string) bool {
	return wrongGrouping.MatchString(match) || countThenCurrency.MatchString(match) && ownNumber.MatchString(rest)
}

func appendAmount(amounts []string, amount string) []string {
	if len(amounts) == maxAmounts || slices.Contains(amounts, amount) {
		return amounts
	}
	return append(amounts, amount)
}

func cutAmounts(text string) (rest string, priced bool) {
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return text, false
	}
	done := 0
	for _, at := range findAmounts(text) {
		rest, done = rest+text[done:at[0]]+" ", at[1]
	}
	return rest + text[done:], done > 0
}
