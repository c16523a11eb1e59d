package gate

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"diwall/server/risk"
)

var countdowns = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d+:\d\d(:\d\d)?|\d+ ?(s\b|sec|min)|\d+ ?[a-z]+ ago`)
})

// readSubject finds what a gesture is about, masked, and sets what else its yes rests on. A payment's sums may stand
// anywhere on the page; other sums count only on the control.
func (c *Call) readSubject(p *gesture) (risk.Subject, error) {
	subject, around := p.action.Judged.Subject, []string{p.action.Words}
	subject.Statement = c.Mask(subject.Statement)
	if c.Element != nil {
		stakes, err := c.Element.Stakes(c.Ctx)
		if err != nil {
			return subject, err
		}
		control := c.Element.Facts.Control
		p.unshown, around = stakes.Entered, []string{control.Name}
		context := c.Mask(countdowns().ReplaceAllString(cmp.Or(control.Dialog, control.Nearby), ""))
		if slices.Contains(p.judged.Categories(), risk.Payment) {
			around, p.unshown = append(around, stakes.Around...), append(p.unshown, context)
			subject.Amounts = enteredAmounts(c.maskAll(stakes.Entered))
		} else if p.judged.Locked() && context != "" && context != p.question.Control {
			subject.Things = []string{context}
		}
	}
	isFirst := true
	for _, text := range around {
		amounts := risk.Amounts(c.Mask(text))
		if p.unshown = append(p.unshown, amounts...); isFirst && len(amounts) > 0 {
			subject.Amounts, isFirst = append(subject.Amounts, amounts...), false
		}
	}
	return subject, nil
}

// enteredAmounts returns the sums among a form's "name: value" entries, such as a transfer's.
func enteredAmounts(entries []string) []string {
	fields := url.Values{}
	for _, entry := range entries {
		if at := strings.LastIndex(entry, ": "); at >= 0 {
			fields.Add(entry[:at], entry[at+len(": "):])
		}
	}
	return risk.RequestAmounts(risk.HTTPRequest{
		Method: http.MethodPost, Headers: map[string]string{"Content-Type": "application/x-www-form-urlencoded"}, Body: []byte(fields.Encode()),
	})
}
