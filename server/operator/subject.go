package operator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diwall/server/risk"
)

// How much of a subject a question shows.
const (
	shownAmounts        = 6
	shownThings         = 5
	shownStatementLines = 8
	longestName         = 80
)

// subjectWords caption the parts of a risk.Subject in one language.
type subjectWords struct {
	total, noTotal, amounts, otherAmounts, recipient, action, thing, things, statement, changes string
}

var subjectWordsByLanguage = map[string]subjectWords{
	"en": {
		total: "Total", noTotal: "the page names none", amounts: "Amounts, from the page", otherAmounts: "Other amounts",
		recipient: "Recipient", action: "Chosen action", thing: "Concerns", things: "Concerns %d items",
		statement: "Would run", changes: "Changed by the model",
	},
	"fr": {
		total: "Total", noTotal: "la page n'en indique aucun", amounts: "Montants, selon la page",
		otherAmounts: "Autres montants", recipient: "Bénéficiaire", action: "Action choisie", thing: "Concerne",
		things: "Concerne %d éléments", statement: "Serait exécuté", changes: "Modifié par le modèle",
	},
	"es": {
		total: "Total", noTotal: "la página no indica ninguno", amounts: "Importes, según la página",
		otherAmounts: "Otros importes", recipient: "Destinatario", action: "Acción elegida", thing: "Afecta a",
		things: "Afecta a %d elementos", statement: "Se ejecutaría", changes: "Cambiado por el modelo",
	},
	"de": {
		total: "Gesamtbetrag", noTotal: "die Seite nennt keinen", amounts: "Beträge laut Seite",
		otherAmounts: "Weitere Beträge", recipient: "Empfänger", action: "Gewählte Aktion", thing: "Betrifft",
		things: "Betrifft %d Einträge", statement: "Würde ausgeführt", changes: "Vom Modell geändert",
	},
}

// describeSubject gives add a caption and a value for each part of the subject, the total first.
func describeSubject(subject risk.Subject, language string, add func(caption, value string)) {
	words := cmp.Or(subjectWordsByLanguage[language], subjectWordsByLanguage["en"])
	amounts := words.amounts
	switch total := subject.Total; {
	case total.Text != "":
		add(words.total, withCaption(total))
		amounts = words.otherAmounts
	case subject.NoTotal:
		add(words.total, words.noTotal)
	}
	add(amounts, someOf(subject.Amounts, shownAmounts, shortText, len(subject.Amounts)))
	add(words.recipient, quoted(longText, subject.Recipient))
	add(words.action, quoted(longestName, subject.Action))
	if count := max(subject.Count, len(subject.Things)); count > 1 {
		add(fmt.Sprintf(words.things, count), cmp.Or(someOf(subject.Things, shownThings, longestName, count), "…"))
	} else {
		add(words.thing, quoted(longText, subject.Things...))
	}
	add(words.changes, someOf(subject.Changes, shownThings, longestName, len(subject.Changes)))
	for _, line := range statementLines(subject) {
		add(words.statement, line)
	}
}

// statementLines quotes each line apart: joined, a command would seem to be part of the comment above it.
// Of a text that does not fit, it shows the part that is locked.
func statementLines(subject risk.Subject) []string {
	linesOf := func(text string) []string { return slices.DeleteFunc(strings.Split(text, "\n"), isBlank) }
	lines, more := linesOf(subject.Statement), ""
	isLong := func(line string) bool { return len(line) > longText }
	if fits := len(lines) <= shownStatementLines && !slices.ContainsFunc(lines, isLong); !fits && subject.Decisive != "" {
		lines, more = linesOf(subject.Decisive), "…"
	}
	var shown []string
	for _, line := range firstOf(lines, shownStatementLines) {
		shown = append(shown, quoted(longText, line))
	}
	return append(shown, cmp.Or(strings.TrimSpace(omitted(lines, shownStatementLines)), more))
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func withCaption(sum risk.Sum) string {
	if sum.Caption == "" {
		return quoted(shortText, sum.Text)
	}
	return quoted(shortText, sum.Text) + " (" + quoted(longestName, sum.Caption) + ")"
}

// someOf quotes the first few of count items, and says how many it leaves out.
func someOf(items []string, most, limit, count int) string {
	shown := firstOf(items, most)
	if len(shown) == 0 || count <= len(shown) {
		return quoted(limit, shown...)
	}
	return fmt.Sprintf("%s +%d", quoted(limit, shown...), count-len(shown))
}
