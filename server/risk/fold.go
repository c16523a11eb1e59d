package risk

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// folded is text as the lexicon compares it: lower case, one space between words, and each character
// of a script that is written without spaces a word of its own.
type folded struct {
	letters  []rune // without accents
	accented []rune // the same positions, with accents
}

// clauseBreak stands for punctuation that separates two statements.
const clauseBreak = ','

func fold(text string) folded {
	var f folded
	separate := false
	for _, r := range norm.NFKC.String(strings.Map(dropInvisible, text)) {
		switch {
		case isDecoration(r):
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
			alone := isUnspaced(r)
			f.push(unicode.ToLower(r), separate || alone)
			separate = alone
		case strings.ContainsRune(",;!?&。、،؟\n", r):
			f.push(clauseBreak, true)
			separate = true
		default:
			separate = true
		}
	}
	return f
}

func (f *folded) push(r rune, newWord bool) {
	if newWord && len(f.letters) > 0 {
		f.letters, f.accented = append(f.letters, ' '), append(f.accented, ' ')
	}
	f.letters, f.accented = append(f.letters, baseLetter(r)), append(f.accented, r)
}

func dropInvisible(r rune) rune {
	if r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
		return -1
	}
	return r
}

// isDecoration reports marks that do not tell words apart: loose accents, Hebrew and Arabic vowel signs,
// the Arabic stretching stroke and the Devanagari nukta.
func isDecoration(r rune) bool {
	return r >= 0x300 && r <= 0x6ff && unicode.IsMark(r) || r == 0x640 || r == 0x93c
}

func isUnspaced(r rune) bool {
	return r >= 0xe00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

func baseLetter(r rune) rune {
	if r <= unicode.MaxASCII || isUnspaced(r) {
		return r
	}
	for _, base := range norm.NFD.String(string(r)) {
		r = base
		break
	}
	return substitute(r, "øłđıςىیکةँ", "oldiσييكهं")
}

// substitute maps a rune of from to the rune at the same rank in to, and leaves any other unchanged.
func substitute(r rune, from, to string) rune {
	at := strings.IndexRune(from, r)
	if at < 0 {
		return r
	}
	return []rune(to)[utf8.RuneCountInString(from[:at])]
}

// Letters of other alphabets, and digits, that a reader takes for the Latin letter of the same rank.
const (
	lookAlikes   = "аеорсухіјѕԁԛԝһӏкмтвнпгАВЕКМНОРСТУХІЈЅαεορυνικτχγΑΒΕΖΗΙΚΜΝΟΡΤΥΧɑɡᴀʙᴄᴅᴇɢʜɪᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏօս0134"
	lookAlikesAs = "aeopcyxijsdqwhlkmtbhnrABEKMHOPCTYXIJSaeopuviktxyABEZHIKMNOPTYXagabcdeghiklmnoprstuvwyouolea"
)

// spellings returns the text, and each other way in which a person could read what it displays.
func spellings(text string) []string {
	all := []string{text}
	visible := strings.Map(dropInvisible, text)
	for _, other := range []string{
		asLatin(visible), mapWords(visible, asCyrillic), joinSpacedLetters(visible), asDisplayed(text),
		strings.ReplaceAll(text, "\u200b", " "),
	} {
		if other != visible && !slices.Contains(all, other) {
			all = append(all, other)
		}
	}
	return all
}

func mapWords(text string, respell func(string) string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		words[i] = respell(word)
	}
	return strings.Join(words, " ")
}

// asLatin respells the words whose every letter is Latin or looks it. In a text that is really in
// another alphabet, a word without any Latin letter is left alone.
func asLatin(text string) string {
	isForeign := strings.ContainsFunc(latinLooks(text), func(r rune) bool { return unicode.IsLetter(r) && !isLatin(r) })
	return mapWords(text, func(word string) string {
		if strings.ContainsFunc(word, isLatin) || !isForeign && strings.ContainsFunc(word, unicode.IsLetter) {
			return latinLooks(word)
		}
		return word
	})
}

func isLatin(r rune) bool { return unicode.Is(unicode.Latin, r) }

func latinLooks(text string) string {
	afterLower := false
	return strings.Map(func(r rune) rune {
		if r == 'I' && afterLower {
			return 'l'
		}
		afterLower = unicode.IsLower(r)
		if r >= 'A' && r <= unicode.MaxASCII {
			return r
		}
		return substitute(r, lookAlikes, lookAlikesAs)
	}, text)
}

// asCyrillic respells the Latin letters slipped into a Cyrillic word.
func asCyrillic(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) }) {
		return word
	}
	return strings.Map(func(r rune) rune {
		return substitute(r, "aeopcyxikABEKMHOPCTYX", "аеорсухікАВЕКМНОРСТУХ")
	}, word)
}

// joinSpacedLetters reads "D E L E T E" as one word.
func joinSpacedLetters(text string) string {
	var joined strings.Builder
	afterLetter := false
	for i, word := range strings.Split(text, " ") {
		letters := []rune(word)
		isLetter := len(letters) == 1 && unicode.IsLetter(letters[0])
		if i > 0 && (!isLetter || !afterLetter) {
			joined.WriteByte(' ')
		}
		joined.WriteString(word)
		afterLetter = isLetter
	}
	return joined.String()
}

// asDisplayed reverses what a right-to-left override makes the browser draw backwards.
func asDisplayed(text string) string {
	var shown strings.Builder
	for text != "" {
		before, rest, _ := strings.Cut(text, "\u202e")
		overridden, after, _ := strings.Cut(rest, "\u202c")
		reversed := []rune(overridden)
		slices.Reverse(reversed)
		shown.WriteString(before + string(reversed))
		text = after
	}
	return shown.String()
}
