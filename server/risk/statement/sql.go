package statement

import (
	"regexp"
	"slices"
	"strings"

	"github.com/DataDog/go-sqllexer"

	"diwall/server/lexicon"
)

var (
	sqlReads       = lexicon.Words("sql.reads")
	sqlWrites      = lexicon.Words("sql.writes")
	sqlDestroys    = lexicon.Words("sql.destroys")
	sqlObjects     = lexicon.Words("sql.object")
	sqlAccounts    = lexicon.Words("sql.account")
	sqlRights      = lexicon.Words("sql.rights")
	sqlDefines     = lexicon.Words("sql.defines")
	sqlLeadsIn     = lexicon.Words("sql.leads_in")
	sqlKeeps       = lexicon.Words("sql.dropped_without_loss")
	sqlRunsText    = lexicon.Words("sql.runs_text")
	secretColumns  = lexicon.Words("sql.secret_column")
	executedInside = regexp.MustCompile(`/\*M?!\d*`) // MySQL runs such a comment.

	// sqlShape matches the words of a statement, joined by spaces, where prose would go on differently.
	sqlShape = regexp.MustCompile(`^(?:select .*(?:\bfrom \S+(?: ;|$| where | limit | order | group | join | as | ,)|[(*])` +
		`|select (?:\d+|')(?: ;|$)|with (?:recursive )?\S+ (?:as )?\(|(?:insert|replace) (?:\w+ ){0,2}into \S+ (?:\(|values|select|set)` +
		`|update \S+ set \S+ =|delete (?:\S+ )?from \S+(?: ;|$| where | using | limit | join )` +
		`|drop (?:table|database|schema|view|index|user|role) (?:if exists )?\S+(?: ;|$| ,| cascade| on | ')` +
		`|truncate (?:table \S+(?: ;|$| cascade)|\S+ ;)|alter (?:table|user|role|database) \S+ ` +
		`|create (?:table \S+ (?:\(|as|not)|(?:user|role) .*(?:identified|password '))` +
		`|(?:vacuum(?: full| freeze| verbose| analy[sz]e)*|analy[sz]e(?: verbose| table)?)(?: \S+)?(?: ;)?$` +
		`|(?:reindex (?:table|index|database)|(?:optimize|check) table) \S+(?: ;)?$` +
		`|show (?:tables|databases|(?:columns|index) from \S+|create table \S+)(?: ;)?$` +
		`|set password (?:for|=)|(?:grant|revoke) .* on .*\b(?:to|from) \S+(?: ;|$| ')|call \S+ \()`)
)

// IsSQL reports whether a text is SQL, as opposed to prose that starts like it.
func IsSQL(text string) bool {
	statements := splitSQL(text, sqllexer.DBMSMySQL)
	isStatement := func(words []string) bool { return sqlShape.MatchString(strings.Join(words, " ")) }
	if len(statements) == 0 {
		return false
	}
	first := statements[0][0]
	return isStatement(statements[0]) || (sqlReads[first] || sqlWrites[first]) && slices.ContainsFunc(statements, isStatement)
}

// SQL reads statements. Dialects disagree on where a string or a comment ends, so what any of them would destroy counts.
func SQL(text string) Reading {
	text = executedInside.ReplaceAllString(text, " ")
	mysql := readSQL(text, sqllexer.DBMSMySQL)
	standard := readSQL(strings.ReplaceAll(text, `\`, " "), sqllexer.DBMSPostgres)
	reading := mysql.join(standard)
	reading.Unknown = mysql.Unknown && standard.Unknown // The wrong dialect takes a comment for a statement.
	return reading
}

func readSQL(text string, dialect sqllexer.DBMSType) Reading {
	var reading Reading
	for _, words := range splitSQL(text, dialect) {
		first := words[0]
		writes := sqlWrites[first] || first == "with" && slices.ContainsFunc(words, func(word string) bool { return sqlWrites[word] })
		overwritesAll := first == "update" && !slices.Contains(words, "where")
		runsText := slices.ContainsFunc(words, func(word string) bool { return sqlRunsText[word] })
		reading = reading.join(Reading{
			Deletes: destroys(words) || overwritesAll, ChangesSecret: changesAccess(words) || setsSecretColumn(words),
			Writes: writes, Unknown: !writes && !sqlReads[first] || runsText, UncoversSecret: uncoversSecret(words),
		})
	}
	return reading
}

// splitSQL returns each statement as lower-case words, without comments. A string is one quote, and a quoted
// name keeps a quote before it, so neither can be taken for a keyword.
func splitSQL(text string, dialect sqllexer.DBMSType) [][]string {
	var statements [][]string
	var words []string
	lexer := sqllexer.New(text, sqllexer.WithDBMS(dialect))
	for token := lexer.Scan(); token.Type != sqllexer.EOF; token = lexer.Scan() {
		switch token.Type { //nolint:exhaustive // Every other token is a word.
		case sqllexer.SPACE, sqllexer.COMMENT, sqllexer.MULTILINE_COMMENT:
		case sqllexer.STRING, sqllexer.INCOMPLETE_STRING, sqllexer.DOLLAR_QUOTED_STRING, sqllexer.DOLLAR_QUOTED_FUNCTION:
			words = append(words, "'")
		default:
			words = append(words, strings.ToLower(strings.ReplaceAll(token.Value, " ", "_")))
		}
		if token.Value == ";" {
			if len(words) > 1 {
				statements = append(statements, words)
			}
			words = nil
		}
	}
	if len(words) > 0 {
		statements = append(statements, words)
	}
	return statements
}

func wordAt(words []string, rank int) string {
	if rank < 0 || rank >= len(words) {
		return ""
	}
	return words[rank]
}

// destroys also looks inside the statement, for a WITH clause, a block, or a script without semicolons.
func destroys(words []string) bool {
	for i, word := range words {
		previous, next := wordAt(words, i-1), wordAt(words, i+1)
		switch {
		case word == "replace" && previous == "or" && next == "table", word == "overwrite" && previous == "insert":
			return true
		case word == "replace" && next != "(" && (i == 0 || next == "into"): // It deletes the rows that are in its way.
			return true
		case !sqlDestroys[word] || next == "(" || sqlAccounts[next]:
		case i == 0, sqlLeadsIn[previous] && next != "," && next != ")":
			return true
		case word == "drop" && words[0] == "alter" && !sqlKeeps[next]:
			return true
		case word == "delete" && next == "from", word != "delete" && sqlObjects[next]:
			return true
		}
	}
	return false
}

func changesAccess(words []string) bool {
	for i, word := range words {
		next := wordAt(words, i+1)
		if i == 0 && sqlRights[word] || sqlDefines[word] && sqlAccounts[next] || word == "set" && next == "password" {
			return true
		}
	}
	return false
}

// setsSecretColumn reports an UPDATE that assigns a password or a key, or an INSERT that lists one.
func setsSecretColumn(words []string) bool {
	start := slices.IndexFunc(words, func(word string) bool { return word == "set" || word == "into" })
	if start < 0 || sqlReads[words[0]] && words[0] != "with" {
		return false
	}
	for i, word := range words[start:] {
		if word == "where" || word == "select" {
			return false
		}
		isColumn := slices.Contains([]string{"=", ",", ")"}, wordAt(words, start+i+1))
		if isColumn && lexicon.Split(word).EndsWith(secretColumns) {
			return true
		}
	}
	return false
}
