package gate

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"diwall/server/risk"
)

// countdowns change by themselves, and do not make a thing another thing.
var countdowns = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(\d+:\d\d(:\d\d)?|\d+ ?(s|secs?|seconds?|mins?|minutes?)( ago)?|\d+ ?[a-z]+ ago)\b`)
})

// readSubject finds what a gesture is about, masked, and sets what else its yes rests on.
func (c *Call) readSubject(p *gesture) (risk.Subject, error) {
	judged, words := p.action.Judged, p.question.Control
	if c.Element == nil { // A dialog's message says all that is known.
		return maskSubject(judged.About(words, risk.Surroundings{Around: []string{words}}), c.Mask), nil
	}
	around, err := c.Element.Surroundings(c.Ctx, p.action.gesture.Erases())
	if err != nil {
		return risk.Subject{}, err
	}
	control := c.Element.Facts.Control
	p.unshown, p.otherButtons = nil, around.Others
	for _, entry := range around.Entries {
		p.unshown = append(p.unshown, entry.Caption, entry.Value)
	}
	if judged.Locked() {
		p.unshown = append(p.unshown, countdowns().ReplaceAllString(control.Dialog+control.Nearby, ""))
	}
	if slices.Contains(judged.Categories(), risk.Payment) {
		for _, text := range around.Around {
			p.unshown = append(p.unshown, risk.Amounts(text)...)
		}
	}
	subject := judged.About(words, around)
	for i, thing := range subject.Things {
		subject.Things[i] = strings.Trim(countdowns().ReplaceAllString(thing, ""), " ·")
	}
	return maskSubject(subject, c.Mask), nil
}

func maskSubject(subject risk.Subject, mask func(string) string) risk.Subject {
	for _, text := range []*string{
		&subject.Total.Caption, &subject.Total.Text, &subject.Recipient, &subject.Action,
		&subject.Statement, &subject.Decisive,
	} {
		*text = mask(*text)
	}
	for _, texts := range []*[]string{&subject.Amounts, &subject.Things, &subject.Changes} {
		*texts = slices.Clone(*texts)
		for i, text := range *texts {
			(*texts)[i] = mask(text)
		}
	}
	return subject
}
