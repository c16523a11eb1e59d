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
		number = `\p{Nd}+(?:[ \x{a0}\x{202f}'’]\p{Nd}{3}|[.,٫٬]\p{Nd}+)*`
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
	for _, amount := range amountPattern().FindAllString(strings.Map(dropInvisible, text), -1) {
		amounts = appendAmount(amounts, amount)
	}
	return amounts
}

// RequestAmounts returns the sums that a request's parameters name, each with its currency if there is one.
// They are as sent: some sites count in cents.
func RequestAmounts(request HTTPRequest) []string {
	parameters := request.parameters()
	currency := ""
	if at := slices.IndexFunc(parameters, func(p parameter) bool { return p.name.has("currency") && len(p.value) == 3 }); at >= 0 {
		currency = " " + strings.ToUpper(parameters[at].value)
	}
	var amounts []string
	for _, p := range parameters {
		if p.isAmount() || p.name.has("total price") && isSum(p.value) {
			amounts = appendAmount(amounts, p.value+currency)
		}
	}
	return amounts
}

func appendAmount(amounts []string, amount string) []string {
	if len(amounts) == maxAmounts || slices.Contains(amounts, amount) {
		return amounts
	}
	return append(amounts, amount)
}

func isSum(value string) bool {
	rest, priced := cutAmounts(value[:min(len(value), 32)])
	return len(value) <= 24 && strings.Trim(rest, "0123456789., ") == "" && (priced || strings.ContainsAny(rest, "0123456789"))
}

func cutAmounts(text string) (rest string, priced bool) {
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return text, false
	}
	rest = amountPattern().ReplaceAllString(text, " ")
	return rest, rest != text
}
