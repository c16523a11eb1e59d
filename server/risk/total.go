package risk

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// readSums finds the total, and the other amounts of the nearest box that has any.
func (s *Subject) readSums(label string, around Surroundings) {
	around.Around = slices.Clone(around.Around)
	for i, text := range around.Around {
		around.Around[i] = withoutFormerPrices(text, around.Struck)
	}
	s.Total = totalOf(label, around)
	s.NoTotal = s.Total.Text == ""
	for _, text := range slices.Concat([]string{label}, around.Around) {
		others := slices.DeleteFunc(Amounts(text), func(amount string) bool { return isSameSum(amount, s.Total.Text) })
		if s.Amounts = others; len(others) > 0 {
			return
		}
	}
}

// withoutFormerPrices takes out an amount that is struck through and has its successor beside it.
func withoutFormerPrices(text string, struck []string) string {
	amounts, kept := findAmounts(text), []byte(text)
	touchesNext := func(i int) bool {
		return i >= 0 && i+1 < len(amounts) && strings.TrimSpace(text[amounts[i][1]:amounts[i+1][0]]) == ""
	}
	for i, at := range amounts {
		isStruck := slices.ContainsFunc(struck, func(former string) bool { return isSameSum(former, text[at[0]:at[1]]) })
		if isStruck && (touchesNext(i-1) || touchesNext(i)) {
			copy(kept[at[0]:], strings.Repeat(" ", at[1]-at[0]))
		}
	}
	return string(kept)
}

func isSameSum(a, b string) bool {
	first, isMoney := ParseMoney(a)
	second, isAlsoMoney := ParseMoney(b)
	return a == b || isMoney && isAlsoMoney && first.Same(second)
}

// totalOf prefers the one amount on the control, then a sum captioned as a total, then one captioned as an amount.
func totalOf(label string, around Surroundings) Sum {
	var entered []Sum
	for _, entry := range around.Entries {
		if _, isMoney := ParseMoney(entry.Value); isMoney && isSumOnly(entry.Value) {
			entered = append(entered, Sum{Caption: entry.Caption, Text: entry.Value})
		}
	}
	// What the model entered comes before a figure elsewhere on the page, such as an account's balance.
	total, found := lastOf(entered, isAmountCaption)
	for _, isWanted := range []func(string) bool{isTotalCaption, isAmountCaption} {
		for i := 0; i < len(around.Around) && !found; i++ {
			total, found = lastOf(captionedSums(around.Around[i]), isWanted)
		}
	}
	if own := Amounts(label); len(own) == 1 && !isSameSum(own[0], total.Text) {
		return Sum{Caption: label, Text: own[0]}
	}
	return total
}

func isSumOnly(value string) bool {
	rest, _ := cutAmounts(value)
	return !strings.ContainsFunc(rest, unicode.IsLetter)
}

// lastOf returns the last sum with a wanted caption, since a bill ends with what is due.
func lastOf(sums []Sum, isWanted func(caption string) bool) (Sum, bool) {
	for _, sum := range slices.Backward(sums) {
		if isWanted(sum.Caption) {
			return sum, true
		}
	}
	return Sum{}, false
}

// isPartial reports the caption of a part of the total: "Subtotal", "Total tax", but not "Total incl. tax".
func (r reading) isPartial() bool { return r.concepts.has(cSubtotal) && !r.concepts.has(cIncluding) }

func isTotalCaption(caption string) bool {
	const mostOtherWords = 4 // more is a product's name or a sentence
	said := readCaption(asides.ReplaceAllString(caption, " "))
	return said.concepts.has(cTotal) && !said.isPartial() && said.named <= mostOtherWords
}

func isAmountCaption(caption string) bool {
	said, _ := read(clip(caption))
	return said.concepts.has(cSum) && !readCaption(caption).isPartial()
}

// asides are remarks in brackets, such as "(includes $4.00 tax)", which stand between a caption and its sum.
var asides = regexp.MustCompile(`[(（][^()（）]*\p{L}[^()（）]*[)）]`)

// captionedSums returns each amount of a text with the words before it: on its line, or else on the line above.
// Those within a sentence come first, since the last sum is preferred.
func captionedSums(text string) []Sum {
	var sums, inSentences []Sum
	above := ""
	for _, line := range linesOf(asides.ReplaceAllString(strings.Map(dropInvisible, text), " ")) {
		amounts, done := findAmounts(line), 0
		for _, at := range amounts {
			caption := tidyCaption(line[done:at[0]])
			if !hasWord(caption) && done == 0 {
				caption = above
				if after := tidyCaption(line[at[1]:]); len(amounts) == 1 && isTotalCaption(after) {
					caption = after // "$90.80 due today"
				}
			}
			sum := Sum{Caption: caption, Text: line[at[0]:at[1]]}
			if done = at[1]; len(amounts) == 1 && goesOnAsSentence(line[done:]) {
				inSentences = append(inSentences, sum)
			} else {
				sums = append(sums, sum)
			}
		}
		if caption := tidyCaption(line); len(amounts) > 0 {
			above = ""
		} else if hasWord(caption) {
			above = caption
		}
	}
	return append(inSentences, sums...)
}

// goesOnAsSentence reports the end of "Spend a total of $75 for free shipping", and not "incl. sales tax".
func goesOnAsSentence(rest string) bool {
	const shortest = 3
	said := readCaption(rest)
	return said.words >= shortest && !said.concepts.has(cIncluding|cTotal)
}

func tidyCaption(text string) string {
	return strings.Trim(strings.Join(strings.Fields(text), " "), " :：·|–-")
}

// hasWord reports a caption that says more than a currency's code.
func hasWord(caption string) bool {
	return strings.ContainsFunc(caption, unicode.IsLetter) && currencyOf(caption) == ""
}
