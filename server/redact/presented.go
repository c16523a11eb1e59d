package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	passwordCaptions = `pass(?:word|wd|phrase|code)|\bpin\b|mot de passe|passwort|kennwort|contraseña|senha|wachtwoord|hasło|heslo|lösenord|пароль|パスワード|비밀번호|密码|密碼`
	keyCaptions      = `token|secret|(?:api|access|private|recovery|setup)[ _-]?key|jeton|clé|schlüssel|clave|chave|chiave|ключ|токен|トークン|토큰|令牌|密钥`
	codeCaptions     = `(?:recovery|backup|verification|security|one-time|confirmation|sign-in|login) codes?|codes? de (?:secours|récupération|vérification)|` +
		`(?:wiederherstellungs|bestätigungs)codes?|códigos? de (?:recupera|verifica)\S+|\botp\b|验证码|恢复码`
)

var (
	caption = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:` + passwordCaptions + `|` + keyCaptions + `|` + codeCaptions + `)` +
			`(?:"?\s*(?:[:：=]|(?:is|est|ist|lautet|es|set to)\s)[\s:"'“«]*([^\s"'”»]{4,}))?`)
	})
	// plainValue matches what follows a caption in an ordinary sentence: "required", "read-only", "(optional)".
	plainValue = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\(?\p{Lu}?\p{Ll}+[):]?$|^[\p{Lo}\p{M}\p{P}\p{S}]+$|^\[|-(?:sensitive|only|date|use|time|generated|protected)$|^\d{4}-\d\d-\d\d|//`)
	})
)

// Presented returns the secrets that a text announces by a caption: the value straight after it, and
// whatever looks generated further on. It is for text with no page around it, such as a dialog's message.
func Presented(text string) []string {
	const reach = 400 // bytes after a caption
	var found []string
	for _, at := range caption().FindAllStringSubmatchIndex(text, -1) {
		if at[2] >= 0 {
			if value := strings.TrimRight(text[at[2]:at[3]], ".,;"); value != "" && !plainValue().MatchString(value) {
				found = append(found, value)
			}
		}
		end := min(len(text), at[1]+reach)
		end += lengthBefore(text[end:min(len(text), end+reach)], addressEnd) // so as not to cut a secret in two
		found = append(found, SecretLooking(text[at[1]:end])...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}
