package disclosure

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

var (
	escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(%[0-9a-fA-F]{2})+`) })
	// A slash or a dash may belong to the encoded text or end it, so each way is tried.
	encodedRuns = sync.OnceValue(func() []*regexp.Regexp {
		return []*regexp.Regexp{
			regexp.MustCompile(`[A-Za-z0-9]{7,}`),
			regexp.MustCompile(`[A-Za-z0-9_-]{7,}`),
			regexp.MustCompile(`[A-Za-z0-9+/]{7,}`),
		}
	})
)

// Unescape undoes percent-encoding, even where it is repeated or broken, and HTML's entities.
func Unescape(text string) string {
	const deepest = 3
	for range deepest {
		text = escapes().ReplaceAllStringFunc(text, func(run string) string {
			decoded, _ := hex.DecodeString(strings.ReplaceAll(run, "%", ""))
			return string(decoded)
		})
	}
	return html.UnescapeString(strings.ToValidUTF8(text, " "))
}

// decodings returns the texts that parts of a text stand for in Base64, Base32 or hexadecimal, one to a line.
func decodings(text string) string {
	var decoded strings.Builder
	tried := map[string]bool{}
	for _, pattern := range encodedRuns() {
		for _, run := range pattern.FindAllString(text, -1) {
			if tried[run] {
				continue
			}
			tried[run] = true
			for _, plain := range decode(run) {
				if isText(plain) {
					decoded.WriteString(Unescape(string(plain)) + "\n")
				}
			}
		}
	}
	return decoded.String()
}

// decode keeps what each decoder made of a run before any fault in it.
func decode(run string) [][]byte {
	fromBase64, _ := base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/").Replace(run))
	fromBase32, _ := base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString(strings.ToUpper(run))
	fromHex, _ := hex.DecodeString(run)
	return [][]byte{fromBase64, fromBase32, fromHex}
}

func isText(decoded []byte) bool {
	isBinary := func(r rune) bool { return !unicode.IsGraphic(r) && !unicode.IsSpace(r) }
	return len(decoded) >= keyBytes && utf8.Valid(decoded) && !strings.ContainsFunc(string(decoded), isBinary)
}

func reversed(text string) string {
	runes := []rune(text)
	slices.Reverse(runes)
	return string(runes)
}

func rot13(text string) string {
	return strings.Map(func(r rune) rune {
		for _, a := range "aA" {
			if a <= r && r < a+26 {
				return a + (r-a+13)%26
			}
		}
		return r
	}, text)
}
