package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// The lengths under which a value is not taken for a named key, and for a key by its looks.
const (
	shortestKey          = 8
	shortestGeneratedKey = 16
)

func pattern(alternatives ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(alternatives, "|")) })
}

var (
	noValues     = list("no_value")
	placeholders = list("placeholder")
	adjectives   = list("adjective")

	dateOrVersion = pattern(`^\d{4}-\d\d-\d\d`, `^\d\d?[-/.:]\d\d?[-/.:]\d`, `^[v^~]?\d+\.\d+(?:$|[-.+]\d)`)
	// reference matches what points to a secret that is kept elsewhere.
	reference = pattern(
		`^\$(?:[A-Z_][A-Z_\d]*|[a-zA-Z_]+\d?(?:[A-Z_][a-zA-Z_]+)?)$`, `^[$#%]?\{.*\}$`, `^(?:\$?\{\{|\$\(|<%|<\?|%\()`, // variables, templates
		`^%[\w$]+%?$`, `^<[\pL _-]+>$`, `^\[[\pL _-]+\]$`, `^\([\pL ]+\)$`, `^![A-Za-z]+$`, `^:[a-z_]+$`, // blanks, tags, symbols
		`^\w+://`, `^(?:~|\.\.?)?(?:/[a-z_.][\w.-]*)+/?$`, `^[A-Z]:\\`, `^[\w.+-]+@[\w.-]+\.[a-z]{2,}$`, // places
		`^[a-z_]+(?:\|[a-z_]+(?::\w+)?)+$`, `^(?:var)?(?:char|binary)\(\d+\)$`, // a field's rules or type
		`^[a-z_]+(?:\.[A-Za-z_]+){2,}$`, `^_[a-z_]+$`, // a module's or a member's name
	)
	// hiddenAlready matches what the page itself has blanked out.
	hiddenAlready = pattern(`[*•●·]{4}`, `(?i:x{6})`, `^[\w-]{0,12}(?:\.{3}|…)\w{0,6}$`)
	plainWord     = pattern(`^(?:\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\pM]+|\p{Lu}+)(?:[-_'’/.](?:\p{Lu}?\p{Ll}+|\p{Lu}+))*$`)
	groupedCode   = pattern(`^[A-Z2-7]{4}(?: [A-Z2-7]{4}){3,}$`, `^[a-z2-7]{4}(?: [a-z2-7]{4}){3,}$`,
		`^\d{3,5}[ -]\d{3,5}$`,
		`^[A-Z\d]{4,6}(?:-[A-Z\d]{4,6})+$`, `^[a-z\d]{5}-[a-z\d]{5}$`)
)

// isStandIn reports a value that holds no secret whatever its name: a blank, a state, a reference or a date.
func isStandIn(value string) bool {
	if len(value) < 3 || strings.Contains(value, Mask) || !strings.ContainsFunc(value, isLetterOrDigit) {
		return true
	}
	if isSymbolSoup(value) {
		return false
	}
	isSaid := !strings.ContainsAny(value, "0123456789!#%&+=@^") &&
		(noValues().Is(wordsOf(value)) || placeholders().In(wordsOf(value)))
	return isSaid || reference().MatchString(value) || hiddenAlready().MatchString(value) ||
		dateOrVersion().MatchString(value)
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func hasSpace(value string) bool { return strings.ContainsFunc(value, unicode.IsSpace) }

// isWord reports one word, or two that are joined: "postgres", "Read-only". More may be a passphrase.
func isWord(value string) bool {
	return plainWord().MatchString(value) && strings.Count(value, "-") < 2 && !looksRandom(value)
}

func isNumber(value string, fewest, most int) bool {
	return len(value) >= fewest && len(value) <= most && strings.Trim(value, "0123456789") == ""
}

// isPassphrase reports lower-case words that do not speak of a secret, as "Enter a password" does.
func isPassphrase(value string) bool {
	words := strings.Fields(value)
	return len(words) >= 3 && strings.Trim(value, "abcdefghijklmnopqrstuvwxyz ") == "" &&
		subjectOf(value).kind == ordinary &&
		!slices.ContainsFunc(words, func(word string) bool { return len(word) < 3 })
}

// isStrong reports what passes for a good password.
func isStrong(value string) bool {
	mixesKinds := strings.ContainsFunc(value, unicode.IsDigit) && strings.ContainsFunc(value, unicode.IsLetter) &&
		(strings.ContainsFunc(value, unicode.IsUpper) || strings.ContainsAny(value, "!#$%&*+?@^"))
	return len(value) >= shortestKey && (mixesKinds || looksRandom(value))
}

// isKey reports a value that is long and generated.
func isKey(value string) bool {
	if len(value) < shortestGeneratedKey {
		return false
	}
	if hasSpace(value) {
		return isSymbolSoup(value) || groupedCode().MatchString(value) && strings.ContainsFunc(value, isDigitOrUpper)
	}
	return isSymbolSoup(value) || looksRandom(value) && !strings.ContainsAny(value, `()[]{}<>"'`)
}

// isSecretAddress reports an address with a generated part after its host.
func isSecretAddress(value string) bool {
	_, rest, isAddress := strings.Cut(value, "://")
	parts := strings.FieldsFunc(rest, func(r rune) bool { return strings.ContainsRune("/?&=:", r) })
	return isAddress && !hasSpace(value) && !strings.Contains(value, Mask) && len(parts) > 1 &&
		slices.ContainsFunc(parts[1:], isKey)
}

// isLogin reports "user:password".
func isLogin(value string) bool {
	user, secret, _ := strings.Cut(value, ":")
	return isWord(user) && !hasSpace(secret) && !strings.ContainsAny(secret, ":/") && isStrong(secret)
}

func isDigitOrUpper(r rune) bool { return unicode.IsDigit(r) || unicode.IsUpper(r) }

// isCode reports what a one-time or a recovery code looks like.
func isCode(value string) bool {
	const shortestCode = 6
	return len(value) >= shortestCode && !dateOrVersion().MatchString(value) &&
		(isNumber(value, shortestCode, 12) || groupedCode().MatchString(value) ||
			!hasSpace(value) && looksRandom(value) || isKey(value) || isUnspeakable(value))
}

var (
	capitalsAndDigits = pattern(`^[A-Z]{3,7}\d{1,5}$`, `^\d{1,5}[A-Z]{3,7}$`)
	noSyllable        = pattern(`^[^AEIOUY]+$`, `[B-DF-HJ-NP-TV-XZ]{5}`)
)

// isUnspeakable tells the drawn "XKCD42" from a coupon's "SAVE20".
func isUnspeakable(value string) bool {
	return capitalsAndDigits().MatchString(value) && noSyllable().MatchString(value)
}

// isSymbolSoup reports characters drawn at random from the whole keyboard, as in a salt. Spaces may be among them.
func isSymbolSoup(value string) bool {
	const shortestSoup = 32
	if len(value) < shortestSoup || strings.Count(value, " ") > len(value)/8 {
		return false
	}
	var symbols []rune
	for _, r := range value {
		if r > unicode.MaxASCII || r < ' ' {
			return false
		}
		if !isLetterOrDigit(r) && !slices.Contains(symbols, r) {
			symbols = append(symbols, r)
		}
	}
	return len(symbols) >= 8 && shareInWords(value) < 0.25
}

// shareInWords returns how much of a text lies in runs of three or more lower-case letters, which chance seldom makes.
func shareInWords(text string) float64 {
	inWords := 0
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if len(run) >= 3 {
			inWords += len(run)
		}
	}
	return float64(inWords) / float64(len(text))
}

// looksRandom tells generated strings from words and names by how often the kind of character changes.
func looksRandom(word string) bool {
	changes, digits, letters, run, longestRun := 0, 0, 0, 0, 0
	var previous rune
	for _, r := range word {
		switch {
		case unicode.IsDigit(r):
			digits++
		case unicode.IsLetter(r) && r < utf8.RuneSelf:
			letters++
		default:
			run, previous = 0, 0
			continue
		}
		if previous != 0 && (unicode.IsDigit(r) != unicode.IsDigit(previous) ||
			unicode.IsUpper(r) && unicode.IsLower(previous)) {
			changes++
		}
		run++
		previous, longestRun = r, max(longestRun, run)
	}
	size := digits + letters
	if strings.ContainsFunc(word, unicode.IsUpper) && size >= shortestGeneratedKey && shareInWords(word) > 0.6 {
		return false // A programmer's name, such as cipherSuiteTLS13ByID.
	}
	if digits == 0 {
		// camelCase changes once a word, and chance every fourth letter.
		return changes >= 4 && changes*5 >= size || longestRun >= shortestGeneratedKey && word == strings.ToUpper(word)
	}
	isMixed := changes >= 3 && changes*8 >= size
	return (isMixed || longestRun >= shortestToken && digits > 2 || hasEvenGroups(word)) &&
		!dateOrVersion().MatchString(word)
}

// hasEvenGroups matches "7K2MP-QXWRT" and UUIDs.
func hasEvenGroups(word string) bool {
	groups := strings.Split(word, "-")
	if len(word) == 36 && len(groups) == 5 && len(groups[4]) == 12 {
		return true
	}
	return len(groups) > 1 && len(groups[0]) >= 4 &&
		!slices.ContainsFunc(groups, func(group string) bool { return len(group) != len(groups[0]) })
}

// isDistinctive reports a secret that is unlikely to stand on another page by chance. "postgres", "my-secret",
// "oauth2" and "123456" are not.
func isDistinctive(secret string) bool {
	const shortest, longest = 6, 4096
	if len(secret) < shortest || len(secret) > longest || isWord(secret) {
		return false
	}
	if isStandIn(secret) {
		return isSecretAddress(secret)
	}
	if isNumber(secret, 0, longest) {
		digitsInOrder := "01234567890"
		return !strings.Contains(digitsInOrder, secret) && strings.Trim(secret[1:], "0"+secret[:1]) != ""
	}
	return len(secret) >= distinctAnywhere || looksRandom(secret) || isUnspeakable(secret) ||
		!isWord(strings.TrimRight(secret, "0123456789"))
}

var looseCode = pattern(`\b(?:[A-Z2-7]{4}(?: [A-Z2-7]{4}){3,}|[a-z2-7]{4}(?: [a-z2-7]{4}){3,}|\d{4} \d{4}|\d{8,12})\b`)

// SecretLooking returns the strings of a text that look like a key, a token or a recovery code.
// Commit hashes and order numbers look the same, so it is for text that a change of secret revealed.
func SecretLooking(text string) []string {
	var found []string
	for run := range runs(text, shortestKey) {
		word := strings.Trim(text[run.Start:run.End], ".:")
		if strings.Contains(word, "://") || strings.HasPrefix(word, "/") {
			continue
		}
		word = word[strings.LastIndex(strings.TrimRight(word, "="), "=")+1:]
		if len(word) >= shortestKey && looksRandom(word) {
			found = append(found, word)
		}
	}
	for _, code := range looseCode().FindAllString(text, -1) {
		if strings.ContainsFunc(code, isDigitOrUpper) {
			found = append(found, code)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
