package redact

import "strings"

const (
	shortestCard = 13
	longestCard  = 19
	longestGap   = len(" | ") // between groups, which may be the cells of a row
)

// IsCardNumber reports whether the whole text is a payment card's number, grouped or not.
func IsCardNumber(text string) bool {
	return len(text) >= shortestCard && isDigit(text[0]) && cardEnd(text, 0) == len(text)
}

func findCardNumbers(text string) (spans []Span) {
	for at := 0; at+shortestCard <= len(text); at++ {
		if !isDigit(text[at]) || at > 0 && isAlphanumeric(text[at-1]) ||
			at > 1 && text[at-1] == '.' && isDigit(text[at-2]) {
			continue
		}
		if end := cardEnd(text, at); end > 0 {
			spans = append(spans, Span{at, end})
		}
	}
	return spans
}

// cardEnd returns the end of the longest card number that starts at start, or 0.
func cardEnd(text string, start int) int {
	digits := make([]byte, 0, longestCard)
	end := 0
	for at := start; at < len(text) && isDigit(text[at]); {
		group := 0
		for ; at < len(text) && isDigit(text[at]); at, group = at+1, group+1 {
			if len(digits) == longestCard {
				return end
			}
			digits = append(digits, text[at])
		}
		if (at == len(text) || !isAlphanumeric(text[at])) && isIssued(digits) && passesLuhn(digits) {
			end = at
		}
		rest := text[at:min(len(text), at+longestGap)]
		gap := len(rest) - len(strings.TrimLeft(rest, " -.+|\t\u00a0\u2009\u202f\u2011\u2013"))
		if group < 4 || gap == 0 {
			break
		}
		at += gap
	}
	return end
}

// isIssued reports a prefix and a length that a card network uses, which rules out most other long
// numbers: timestamps, barcodes, order numbers.
func isIssued(digits []byte) bool {
	if len(digits) < shortestCard {
		return false
	}
	prefix := string(digits[:2])
	switch len(digits) {
	case 13:
		return digits[0] == '4' && digits[1] == '2'
	case 14:
		return prefix == "30" || prefix == "36" || prefix == "38"
	case 15:
		return prefix == "34" || prefix == "37"
	case 16:
		return prefix >= "22" && prefix <= "27" || prefix == "30" || prefix == "35" ||
			prefix >= "40" && prefix <= "69" || prefix == "81"
	case longestCard:
		return digits[0] == '4' || digits[0] == '6'
	}
	return false
}

func passesLuhn(digits []byte) bool {
	sum := 0
	for i, digit := range digits {
		value := int(digit - '0')
		if (len(digits)-i)%2 == 0 {
			value = value*2%10 + value/5
		}
		sum += value
	}
	return sum%10 == 0
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func isAlphanumeric(b byte) bool { return isDigit(b) || b|0x20 >= 'a' && b|0x20 <= 'z' }
