package operator

import (
	"strings"
	"testing"

	"diwall/server/risk"
)

func TestQuestionSaysWhatTheActIsAbout(t *testing.T) {
	for want, subject := range map[string]risk.Subject{
		"Total: «$90.80» («Order total»)\nOther amounts: «$5.00»\nRecipient: «Ada»": {
			Total: risk.Sum{Caption: "Order total", Text: "$90.80"}, Amounts: []string{"$5.00"}, Recipient: "Ada",
		},
		"Total: the page names none\nAmounts, from the page: «$5.00»": {NoTotal: true, Amounts: []string{"$5.00"}},
		"Chosen action: «Delete»\nConcerns 40 items: «a», «b» +38": {
			Action: "Delete", Things: []string{"a", "b"}, Count: 40,
		},
		"Would run: «DROP VIEW v»\nWould run: …": {
			Statement: strings.Repeat("SELECT 1;\n", 20) + "DROP VIEW v", Decisive: "DROP VIEW v",
		},
		"Concerns: «Spoon»":                              {Things: []string{"Spoon"}, Count: 1},
		"Would run: «-- tidy»\nWould run: «DROP VIEW v»": {Statement: "-- tidy\n\nDROP VIEW v"},
		"Changed by the model: «E-mail'»":                {Changes: []string{"E-mail»"}},
	} {
		if got := (Question{Subject: subject}).Render("en"); !strings.Contains(got+"\n", "\n"+want+"\n") {
			t.Errorf("the question lacks\n%s\nin\n%s", want, got)
		}
	}
}
