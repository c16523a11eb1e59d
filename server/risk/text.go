package risk

import (
	"diwall/server/risk/facts"
	"diwall/server/risk/statement"
)

// Language is what runs a typed text.
type Language = facts.Language

// The languages of typed texts.
const (
	SQL   = facts.SQL
	Shell = facts.Shell
	Code  = facts.Code
)

// JudgeText judges running a text. For a shell or for code, whatever is not locked is unknown.
func JudgeText(language Language, text string) Effect {
	return effectOf(&facts.Request{Scripts: []facts.Script{{Language: language, Text: text}}}, Entered{})
}

// IsSQL reports whether a text from a box of unknown purpose is SQL, as opposed to prose that starts like it.
func IsSQL(text string) bool { return statement.IsSQL(text) }
