package risk

import (
	"bytes"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"diwall/server/lexicon"
	"diwall/server/redact"
)

var contentFields = lexicon.Words("field.content")

// Sent is a request or a socket message that has not left the browser.
type Sent struct {
	Method, URL string // Method is "" for a message
	Body        []byte
	// AtOnce says that it follows the tab's last gesture closely enough to be its effect.
	AtOnce bool
}

// JudgeSent judges what a page sends by the model's edits that it would save, whatever its fields are called.
// It returns their descriptions too.
func (e *Edits) JudgeSent(sent Sent) (decision Decision, changes []string) {
	onlyReads := slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, sent.Method)
	if onlyReads || sent.Method == http.MethodPost && (onlyChecks(sent.URL) || isEntrance(sent.URL)) {
		return Decision{}, nil
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, edit := range slices.Concat(e.edits, e.restorable(sent.Body)) {
		isLegible := !edit.field.Secret || edit.byKey && edit.value == "" // A secret's text is not known here.
		if len(edit.findings) > 0 && isLegible && e.isSavedIn(edit, sent) {
			decision.Findings = appendNew(decision.Findings, edit.findings...)
			changes = appendNew(changes, edit.description())
		}
	}
	return decision, changes
}

// restorable returns the edits that were left on a page of the present route, and that a request can be seen to hold.
func (e *Edits) restorable(body []byte) []*edit {
	return slices.DeleteFunc(slices.Clone(e.left), func(old *edit) bool {
		isRecognisable := old.isLockedBy(ruleEmptied) || len(old.entered) > 0 && len(plainWords(old.value)) > 0
		return old.path != e.path || !isRecognisable || isOtherForm(body, old.field)
	})
}

// isOtherForm reports a posted form that lacks the field. Some applications serve all their forms from one route.
func isOtherForm(body []byte, field Field) bool {
	isForm := !bytes.HasPrefix(body, []byte("{")) && !bytes.HasPrefix(body, []byte("[")) && bytes.ContainsRune(body, '=')
	return isForm && field.InForm && len(plainWords(field.Name)) > 0 && !holdsWords(body, field.Name)
}

func (e *Edits) isSavedIn(edit *edit, sent Sent) bool {
	body := sent.Body
	switch {
	case edit.isLockedBy(ruleEmptied):
		isEmpty := sent.Method == http.MethodPut && len(bytes.TrimSpace(body)) == 0 || holdsEmptyText(body, edit.field.Name)
		return isEmpty && !holdsWords(body, edit.field.Value)
	case !edit.field.takesText():
		// A choice may travel as a bare number, so a request that follows it at once is taken to save it.
		return edit == e.latest && sent.AtOnce && sent.Method != "" || holdsChoice(body, edit)
	case edit.value == "":
		return holdsEmptyText(body, edit.field.Name)
	case len(edit.entered) == 0 || len(plainWords(edit.entered[len(edit.entered)-1])) == 0:
		// Something was only taken out, or what was typed is too short to be recognised.
		return holdsWords(body, strings.ReplaceAll(edit.value, redact.Mask, " ")) || holdsWords(body, edit.field.Name)
	}
	return slices.ContainsFunc(edit.entered, func(typed string) bool {
		return holdsWords(body, typed) || holdsWords([]byte(sent.URL), typed)
	})
}

func holdsChoice(body []byte, edit *edit) bool {
	chosen := edit.entered[len(edit.entered)-1]
	pair := url.QueryEscape(edit.field.Name) + "=" + url.QueryEscape(chosen)
	isWord := len(chosen) > len("true")
	return edit.field.Name != "" && slices.Contains(strings.Split(string(body), "&"), pair) ||
		isWord && bytes.Contains(body, []byte(`"`+chosen+`"`))
}

// plainWords returns the first runs of ASCII letters and digits, which every usual encoding leaves as they are.
func plainWords(text string) []string {
	const shortest, most = 3, 8
	var words []string
	isOther := func(r rune) bool { return !isDigit(r) && (r|0x20 < 'a' || r|0x20 > 'z') }
	for word := range strings.FieldsFuncSeq(text, isOther) {
		if len(word) >= shortest && len(words) < most {
			words = append(words, word)
		}
	}
	return words
}

func holdsWords(data []byte, text string) bool {
	words := plainWords(text)
	isMissing := func(word string) bool { return !bytes.Contains(data, []byte(word)) }
	return len(words) > 0 && !slices.ContainsFunc(words, isMissing)
}

// emptyFields finds the name of each field that is all but empty, in JSON, in a form and in a multipart body.
var emptyFields = sync.OnceValue(func() *regexp.Regexp {
	const blank = `(?:\s|\\[nr]|</?(?:p|br|div) ?/?>|&nbsp;)*`
	const noBlocks = `\[\s*(?:\{"type":"paragraph"(?:,"attrs":\{[^{}]*\})?\})?\s*\]`
	return regexp.MustCompile(`"([^"]+)"\s*:\s*(?:"` + blank + `[^"]{0,2}` + blank + `"|null|` + noBlocks + `)` +
		`|(?:^|&)([^&="]+)=(?:%0[AD]|\+)*[^&]{0,2}(?:&|$)` +
		`|name="([^"]+)"\r\n\r\n\s*.{0,2}\r\n--`)
})

// holdsEmptyText reports a body that sets the named field, or a document's content, to nothing.
func holdsEmptyText(body []byte, field string) bool {
	// Each field of a form needs its own separator on both sides.
	body = bytes.ReplaceAll(body, []byte("&"), []byte("&&"))
	body = bytes.ReplaceAll(body, []byte("&&nbsp;"), []byte("&nbsp;"))
	return slices.ContainsFunc(emptyFields().FindAllSubmatch(body, -1), func(match [][]byte) bool {
		name, _ := url.QueryUnescape(string(bytes.Join(match[1:], nil)))
		return name != "" && name == field || lexicon.Split(name).EndsWith(contentFields)
	})
}

var checkingRoutes = lexicon.Words("route.checks")

// onlyChecks reports a route that examines a value while it is typed: /users/check-email, /markup/preview.
func onlyChecks(address string) bool {
	path := pathOf(address)
	if len(path) == 0 {
		return false
	}
	// A user may have chosen the last segment, so only a verb at either end of it counts, and never in a file's name.
	last := lexicon.Split(path[len(path)-1])
	return !strings.Contains(path[len(path)-1], ".") && (last.StartsWith(checkingRoutes) || last.EndsWith(checkingRoutes))
}
