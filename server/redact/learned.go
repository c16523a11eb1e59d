package redact

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Lengths from which a secret is unlikely to be a word by chance, and to be part of one.
const (
	distinctAsWord   = 4
	distinctAnywhere = 8
)

// spelling is one way of writing a learned secret.
type spelling string

func spellingsOf(secret string) []spelling {
	forms := []string{secret, strings.Join(strings.Fields(secret), " ")}
	if utf8.RuneCountInString(secret) >= distinctAsWord {
		forms = slices.Concat(forms, escapings(secret), binaryEncodings([]byte(secret)))
	}
	if len(secret) >= distinctAnywhere {
		forms = slices.Concat(forms, []string{strings.ToUpper(secret), strings.ToLower(secret)}, seedForms(secret))
	}
	slices.Sort(forms)
	var spellings []spelling
	for _, form := range slices.Compact(forms) {
		spellings = append(spellings, spelling(form))
	}
	return spellings
}

// escapings returns the secret as addresses, HTML and JSON write it.
func escapings(secret string) []string {
	query := url.QueryEscape(secret)
	component := strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*").Replace(query)
	inJSON, _ := json.Marshal(secret) //nolint:errchkjson // a string always encodes
	quoted := strconv.Quote(secret)
	var everyByte, asciiJSON strings.Builder
	for _, b := range []byte(secret) {
		fmt.Fprintf(&everyByte, "%%%02X", b)
	}
	for _, unit := range utf16.Encode([]rune(quoted[1 : len(quoted)-1])) {
		if unit < utf8.RuneSelf {
			asciiJSON.WriteRune(rune(unit))
		} else {
			fmt.Fprintf(&asciiJSON, `\u%04x`, unit)
		}
	}
	inHTML := html.EscapeString(secret)
	return []string{
		query, lowerEscapes(query), url.QueryEscape(query), component, url.QueryEscape(component), url.PathEscape(secret), everyByte.String(),
		strings.ReplaceAll(query, "+", "%20"),
		strings.NewReplacer("%2A", "*", "~", "%7E").Replace(query),
		strings.NewReplacer(" ", "%20", `"`, "%22", "<", "%3C", ">", "%3E", "'", "%27").Replace(secret),
		inHTML, strings.NewReplacer("&#34;", "&quot;", "&#39;", "&#x27;").Replace(inHTML), strings.ReplaceAll(inHTML, "&#34;", "&quot;"),
		string(inJSON[1 : len(inJSON)-1]), quoted[1 : len(quoted)-1], asciiJSON.String(),
	}
}

func lowerEscapes(escaped string) string {
	pieces := strings.Split(escaped, "%")
	for i := 1; i < len(pieces); i++ {
		pieces[i] = strings.ToLower(pieces[i][:2]) + pieces[i][2:]
	}
	return strings.Join(pieces, "%")
}

// binaryEncodings covers base64 at each alignment, since a secret is often encoded inside something
// longer, such as "user:password".
func binaryEncodings(secret []byte) []string {
	inHex := hex.EncodeToString(secret)
	forms := []string{inHex, strings.ToUpper(inHex), base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(secret)}
	for _, alphabet := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		forms = append(forms, alphabet.EncodeToString(secret))
		for shift := range 3 {
			encoded := alphabet.EncodeToString(append(make([]byte, shift), secret...))
			if own := encoded[(shift*8+5)/6 : (shift+len(secret))*8/6]; len(own) >= distinctAnywhere {
				forms = append(forms, own)
			}
		}
	}
	return forms
}

// seedForms returns the ways in which a second factor's base32 key is shown.
func seedForms(secret string) []string {
	compact := strings.ToUpper(strings.NewReplacer(" ", "", "-", "", "=", "").Replace(secret))
	key, err := base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString(compact)
	if err != nil || len(key) < 10 {
		return nil
	}
	var groups []string
	for group := range slices.Chunk([]byte(compact), 4) {
		groups = append(groups, string(group))
	}
	forms := binaryEncodings(key)
	for _, separator := range []string{"", " ", "-"} {
		grouped := strings.Join(groups, separator)
		forms = append(forms, grouped, strings.ToLower(grouped))
	}
	return forms
}

func (s spelling) find(spans []span, text string) []span {
	for at := range occurrences(text, string(s)) {
		before, after := text[:at], text[at+len(s):]
		if s.standsBetween(before, after) {
			spans = append(spans, span{at, at + len(s)})
		}
	}
	return spans
}

func (s spelling) standsBetween(before, after string) bool {
	switch length := utf8.RuneCountInString(string(s)); {
	case length >= distinctAnywhere:
		return true
	case length < distinctAsWord:
		return before == "" && after == "" || strings.HasSuffix(before, `= "`) && strings.HasPrefix(after, `"`)
	}
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	isMark := previous == '[' && next == ']' && strings.Trim(before, " +-~") == "["
	return !isMark && !continuesWord(previous) && !continuesWord(next)
}

// continuesWord is false in scripts that put no space between words.
func continuesWord(r rune) bool { return r < 0xe00 && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
