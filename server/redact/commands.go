package redact

import (
	"regexp"
	"slices"
	"strings"
)

// commandForms are the ways in which common programs take a password without naming it beside its value. A text
// must hold a form's sign, in either case, before its pattern is tried.
var commandForms = []struct {
	sign    string
	pattern func() *regexp.Regexp
}{
	{" -p", pattern(`\b(?:mysql|mariadb)[a-z-]* [^|\n]*?\B-p([^\s$]\S*)`,
		`\b(?:sshpass|login) (?:[^|\n]*? )?-p ?([^\s$]\S*)`)},
	{" -a ", pattern(`\bredis-cli [^|\n]*?\B-a ([^\s$]\S*)`)},
	{" -w ", pattern(`\bldap[a-z]+ [^|\n]*?\B-w ([^\s$]\S*)`)},
	{" -P", pattern(`\b(?:sqlcmd|bcp|[io]sql|ipmitool|mosquitto_[ps]ub|(?:un)?zip) (?:[^|\n]*? )?-P ?([^\s$]\S*)`)},
	{"mongo", pattern(`\bmongo[a-z]* (?:[^|\n]*? )?-u \S+ -p ([^\s$-]\S*)`)},
	{"smb", pattern(`\B(?:-U|--user)[ =]?["']?[\w.@\\/-]+%([^\s$"'][^\s"']*)`)},
	{"ftp ", pattern(`\bl?ftp (?:[^|\n]*? )?-u ["']?[\w.@-]+,([^\s$"'][^\s"']*)`)},
	{"htpasswd -", pattern(`\bhtpasswd -[a-zA-Z]*b[a-zA-Z]* (?:\S+ ){1,2}([^\s$>|]\S*)[ \r]*(?m:$)`)},
	{"chpasswd", pattern(`[\w.-]+:([^\s$"'][^\s"']*)["']? *\| *(?:sudo )?chpasswd`)},
	{"sql", oracleLogon(`sqlplus|sqlldr|sqlcl|sql`)},
	{"pdp ", oracleLogon(`expdp|impdp`)},
	{"rman ", oracleLogon(`rman (?:target|catalog)`)},
	{"conn", pattern(`(?im)(?:^|> )conn(?:ect)? \w+/([^\s@$/]+)(?:@| as sys)`)},
	{"pass ", pattern(`\B-(?:src|dest)?(?:store|key)pass ([^\s$]\S*)`)},
	{"net user ", pattern(`(?i)\bnet user \S+ ([^\s$/*]\S*) /`)},
	{"-SecureString ", pattern(`ConvertTo-SecureString (?:-String )?["']([^"'$]+)["']`)},
	{"enable secret ", pattern(`(?m)^\s*enable secret (?:\d )?(\S+)\s*$`)},
	{"snmp-server ", pattern(`\bsnmp-server community (\S+)`)},
	{"WIFI:", pattern(`\bWIFI:(?:[^;\n]*;)*?P:([^;\n]+);`)},
	{":5432:", pattern(`[\w.*-]+:5432:[\w*-]+:[\w-]+:(\S+)`)},
	{"curl ", pattern(`\B(?:-u|--user) ["']?[\w.@-]+:([^\s$"'][^\s"']*)`)},
	{"connect(", thirdArgument(`connect`)},
	{"Connection(", thirdArgument(`Connection`)},
	{"new mysqli(", thirdArgument(`new mysqli`)},
	{"new PDO(", thirdArgument(`new PDO`)},
	{"identified with ", pattern(`(?i)\bidentified with \w+ (?:by|as|using) '([^']+)'`)},
}

// oracleLogon matches user/password after one of Oracle's programs. Without a database after it, a path looks the same.
func oracleLogon(programs string) func() *regexp.Regexp {
	const user = ` (?:-\w+ )*(?:userid=)?["']?[\w#]+/`
	return pattern(`\b(?:`+programs+`)`+user+`([^\s@$/]+)(?:@|(?i: as sys))`,
		`\b(?:sqlplus|sqlldr|expdp|impdp)`+user+`([^\s@$/]+)(?:\s|$)`)
}

// thirdArgument matches a call that takes a database's place, a user and a password, in that order.
func thirdArgument(call string) func() *regexp.Regexp {
	return pattern(call + `\(\s*(?:"[^"\n]*"|'[^'\n]*'|\$?\w+),\s*["'][\w.@-]+["'],\s*["']([^\s"']+)["']`)
}

const insertionSign = "insert into "

// capitals spares each text the making of its signs in upper case.
var capitals = func() map[string]string {
	bySign := map[string]string{insertionSign: strings.ToUpper(insertionSign)}
	for _, form := range commandForms {
		bySign[form.sign] = strings.ToUpper(form.sign)
	}
	return bySign
}()

func holdsSign(text, sign string) bool {
	return strings.Contains(text, sign) || strings.Contains(text, capitals[sign])
}

// findInCommands finds passwords in shell commands and SQL statements.
func findInCommands(text string) (spans []Span) {
	for _, form := range commandForms {
		if !holdsSign(text, form.sign) {
			continue
		}
		for _, found := range form.pattern().FindAllStringSubmatchIndex(text, -1) {
			found = slices.DeleteFunc(found, func(at int) bool { return at < 0 })
			if !isStandIn(text[found[2]:found[3]]) {
				spans = append(spans, Span{found[2], found[3]})
			}
		}
	}
	if holdsSign(text, insertionSign) {
		for _, found := range insertion().FindAllStringSubmatchIndex(text, -1) {
			spans = append(spans, findInserted(text, found[1], strings.Split(text[found[2]:found[3]], ","))...)
		}
	}
	return spans
}

var insertion = pattern(`(?i)\binsert into [^\s(]+ ?\(([^()]+)\)\s*values`)

// findInserted finds the strings of secret columns in the rows of an INSERT, which start at an offset.
func findInserted(text string, at int, columns []string) (spans []Span) {
	subjects := make([]subject, len(columns))
	for i, name := range columns {
		subjects[i] = subjectOf(name)
	}
	depth, column := 0, 0
	for ; at < len(text) && (depth > 0 || strings.IndexByte("(, \t\r\n", text[at]) >= 0); at++ {
		switch text[at] {
		case '(':
			if depth++; depth == 1 {
				column = 0
			}
		case ')':
			depth--
		case ',':
			if depth == 1 {
				column++
			}
		case '\'', '"':
			inside, closes := quotedStart(text[at:min(len(text), at+longestValue)])
			if !closes {
				return spans
			}
			value := Span{at + inside.Start, at + inside.End}
			if column < len(subjects) && subjects[column].takes(text[value.Start:value.End], true) {
				spans = append(spans, value)
			}
			at = value.End
		}
	}
	return spans
}
