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
	"unicode/utf16"
	"unicode/utf8"
)

// writtenForms returns the ways in which pages and addresses write a secret.
func writtenForms(secret string) []string {
	forms := append(seedForms(secret), secret, strings.Join(strings.Fields(secret), " "))
	if utf8.RuneCountInString(secret) >= distinctAsWord && url.QueryEscape(secret) != secret {
		forms = append(forms, escapings(secret)...)
	}
	return forms
}

// encodedForms returns the ways in which programs pass a secret on.
func encodedForms(secret string) (forms []string) {
	if utf8.RuneCountInString(secret) >= distinctAsWord {
		forms = binaryEncodings([]byte(secret))
	}
	if len(secret) >= distinctAnywhere {
		forms = append(forms, strings.ToUpper(secret), strings.ToLower(secret))
	}
	if key := seedOf(secret); key != nil {
		forms = append(forms, binaryEncodings(key)...)
	}
	return forms
}

var (
	asComponent = strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*")
	asFormValue = strings.NewReplacer("%2A", "*", "~", "%7E")
	asTyped     = strings.NewReplacer(" ", "%20", `"`, "%22", "<", "%3C", ">", "%3E", "'", "%27")
	asEntities  = strings.NewReplacer("&#34;", "&quot;", "&#39;", "&#x27;")
	ungrouped   = strings.NewReplacer(" ", "", "-", "", "=", "")
	plainBase32 = base32.StdEncoding.WithPadding(base32.NoPadding)
)

// escapings returns the secret as addresses, HTML and JSON write it.
func escapings(secret string) []string {
	query := url.QueryEscape(secret)
	component := asComponent.Replace(query)
	inJSON, _ := json.Marshal(secret) //nolint:errchkjson // a string always encodes
	quoted := strconv.Quote(secret)
	var asciiJSON strings.Builder
	for _, unit := range utf16.Encode([]rune(quoted[1 : len(quoted)-1])) {
		if unit < utf8.RuneSelf {
			asciiJSON.WriteRune(rune(unit))
		} else {
			fmt.Fprintf(&asciiJSON, `\u%04x`, unit)
		}
	}
	inHTML := html.EscapeString(secret)
	return []string{
		query, lowerEscapes(query), url.QueryEscape(query), component, url.QueryEscape(component),
		url.PathEscape(secret), strings.ReplaceAll(query, "+",
			"%20"), asFormValue.Replace(query), asTyped.Replace(secret),
		inHTML, asEntities.Replace(inHTML), strings.ReplaceAll(inHTML, "&#34;", "&quot;"),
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
	everyByte := "%" + strings.ReplaceAll(fmt.Sprintf("% X", secret), " ", "%")
	forms := []string{inHex, strings.ToUpper(inHex), plainBase32.EncodeToString(secret), everyByte}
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

// seedOf returns the bytes of a second factor's base32 key, or nil if the secret is none.
func seedOf(secret string) []byte {
	const shortestSeed = 10
	key, err := plainBase32.DecodeString(strings.ToUpper(ungrouped.Replace(secret)))
	if err != nil || len(key) < shortestSeed {
		return nil
	}
	return key
}

// seedForms returns the ways in which a second factor's key is shown.
func seedForms(secret string) (forms []string) {
	if seedOf(secret) == nil {
		return nil
	}
	var groups []string
	for group := range slices.Chunk([]byte(strings.ToUpper(ungrouped.Replace(secret))), 4) {
		groups = append(groups, string(group))
	}
	for _, separator := range []string{"", " ", "-"} {
		grouped := strings.Join(groups, separator)
		forms = append(forms, grouped, strings.ToLower(grouped))
	}
	return forms
}
