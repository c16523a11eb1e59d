package rules

import (
	"slices"

	"diwall/server/risk/facts"
	"diwall/server/risk/statement"
)

var readers = map[facts.Language]func(string) statement.Reading{
	facts.SQL: statement.SQL, facts.Shell: statement.Shell, facts.Code: statement.Code,
}

// readStatement is a text that the request hands to a database, a shell or an interpreter.
type readStatement struct {
	statement.Reading
	text string
}

// statementsOf goes by the key and the route, so a comment that quotes a command is no statement.
func statementsOf(r *request) []readStatement {
	var all []readStatement
	add := func(read func(string) statement.Reading, text string) {
		all = append(all, readStatement{read(text), text})
	}
	for _, script := range r.Scripts {
		add(readers[script.Language], script.Text)
	}
	last, _ := r.Route.Last()
	runs := last.Is(routeRuns) || slices.ContainsFunc(r.Operations, func(o facts.Operation) bool { return o.Name.Is(routeRuns) })
	for _, field := range r.Fields {
		mayBeSQL := field.Name.Is(fieldMayBeSQL) || field.Name.Last() == "sql" || runs && field.Name.Is(fieldRunsOnRoute)
		switch {
		case field.Value == "" || field.Described:
		case mayBeSQL && statement.IsSQL(field.Value):
			add(statement.SQL, field.Value)
		case field.Name.Is(fieldStatement):
			add(knownSQL, field.Value)
			if !statement.IsSQL(field.Value) {
				add(onlyLocks(statement.Code), field.Value)
			}
		case r.OnlyFetches():
		case runs && field.Name.Is(fieldMayBeSQL): // Other databases have query languages of their own.
			add(onlyLocks(statement.Code), field.Value)
		case !runs:
			if field.Name.Is(fieldShell) && r.entered.has(field) {
				add(onlyLocks(statement.Shell), field.Value)
			}
		case field.Name.Is(fieldShell):
			add(statement.Shell, field.Value)
		case field.Name.Is(fieldCodeToRun):
			add(statement.Code, field.Value)
		}
	}
	return all
}

// knownSQL does not call a text unknown that is no statement: such a field also holds a switch or an expression.
func knownSQL(text string) statement.Reading {
	reading := statement.SQL(text)
	reading.Unknown = reading.Unknown && statement.IsSQL(text)
	return reading
}

// onlyLocks reads a text of which it is not sure that it is run. What cannot be read there is not asked about.
func onlyLocks(read func(string) statement.Reading) func(string) statement.Reading {
	return func(text string) statement.Reading {
		reading := read(text)
		reading.Unknown = false
		return reading
	}
}

func statementsThat(test func(statement.Reading) bool) func(*request) []clue {
	return func(r *request) []clue {
		var clues []clue
		for _, read := range r.statements {
			if test(read.Reading) {
				clues = append(clues, clue{statement: read.text})
			}
		}
		return clues
	}
}

var (
	deletingStatements = statementsThat(func(s statement.Reading) bool { return s.Deletes })
	secretStatements   = statementsThat(func(s statement.Reading) bool { return s.ChangesSecret })
	unknownStatements  = statementsThat(func(s statement.Reading) bool { return s.Unknown })
	writingStatements  = statementsThat(func(s statement.Reading) bool { return s.Writes })

	uncoveringStatements = statementsThat(func(s statement.Reading) bool { return s.UncoversSecret })
)

func runsWritingStatement(r *request) bool {
	return len(writingStatements(r)) > 0 && !onlyKeepsStatement(r)
}

// onlyKeepsStatement recognises an editor that checks, formats or saves what is being typed: "/lint", "/sql/format".
func onlyKeepsStatement(r *request) bool {
	route := ownRoute(r.Route)
	last, _ := route.Last()
	return last.Has(routeKeepsStatement) && madeOf(route, routeKeepsStatement, routeOfEditor)
}
