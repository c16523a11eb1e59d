package statement

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"diwall/server/lexicon"
)

var (
	destroyingPrograms = lexicon.Words("shell.destroys")
	secretPrograms     = lexicon.Words("shell.changes_secret")
	wrappers           = lexicon.Words("shell.wrapper")
	shells             = lexicon.Words("shell.shell")
	databaseClients    = lexicon.Words("shell.database")
	interpreters       = lexicon.Words("shell.interpreter")
	tools              = lexicon.Words("shell.tool")
	destroyingCommands = lexicon.Words("shell.destroying_command")
	secretCommands     = lexicon.Words("shell.secret_command")
)

const (
	// maxScripts bounds the scripts that are quoted within one another.
	maxScripts = 4
	// longestPiece bounds what is parsed at once, since the parser's stack grows with every open bracket.
	longestPiece = 8 << 10
)

// Shell reads the lines given to a shell. Any command can do anything, so only an empty text is not unknown.
func Shell(text string) Reading { return readShell(text, 0) }

func readShell(text string, depth int) Reading {
	reading := Reading{Unknown: strings.TrimSpace(text) != ""}
	if depth > maxScripts {
		return reading
	}
	for _, piece := range pieces(text) {
		reading = reading.join(readPiece(piece, depth))
	}
	return reading
}

// pieces returns a short text whole. Of a long one it returns runs of lines, and also each line by itself, since a run
// that begins inside a quote or a here-document may not parse.
func pieces(text string) (all []string) {
	if len(text) <= longestPiece {
		return []string{text}
	}
	runStart, runEnd := 0, 0
	for line := range strings.Lines(text) {
		if runEnd+len(line)-runStart > longestPiece {
			all, runStart = append(all, text[runStart:min(runEnd, runStart+longestPiece)]), runEnd
		}
		runEnd += len(line)
		for start := 0; start < len(line); start += longestPiece {
			all = append(all, line[start:min(len(line), start+longestPiece)])
		}
	}
	return append(all, text[runStart:min(runEnd, runStart+longestPiece)])
}

// readPiece reads the commands that come before a fault, since a shell runs them.
func readPiece(text string, depth int) (reading Reading) {
	for command, err := range syntax.NewParser().StmtsSeq(strings.NewReader(text)) {
		if err != nil {
			continue // The parser ends by itself. It reports a fault twice, which after a break is a panic.
		}
		for node := range syntax.Preorder(command) {
			if call, isCall := node.(*syntax.CallExpr); isCall {
				reading = reading.join(readCommand(literals(call.Args), depth))
			}
		}
	}
	return reading
}

// literals returns each word without its quotes and without the commands inside it, which are read by themselves.
func literals(words []*syntax.Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		var text strings.Builder
		syntax.Walk(word, func(node syntax.Node) bool {
			switch part := node.(type) {
			case *syntax.Lit:
				text.WriteString(strings.ReplaceAll(part.Value, `\`, ""))
			case *syntax.SglQuoted:
				text.WriteString(part.Value)
			case *syntax.CmdSubst, *syntax.ProcSubst:
				return false
			}
			return true
		})
		texts[i] = text.String()
	}
	return texts
}

func readCommand(words []string, depth int) Reading {
	if len(words) == 0 {
		return Reading{}
	}
	program, arguments := programName(words[0]), words[1:]
	reading := Reading{Deletes: destroyingPrograms[program], ChangesSecret: secretPrograms[program]}
	if tools[program] {
		reading.Deletes = slices.ContainsFunc(arguments, func(word string) bool { return isCommand(word, destroyingCommands) })
		reading.ChangesSecret = slices.ContainsFunc(arguments, func(word string) bool { return isCommand(word, secretCommands) })
	}
	for i, argument := range arguments {
		switch {
		case wrappers[program] && isKnownProgram(programName(argument)):
			return reading.join(readCommand(arguments[i:], depth))
		case shells[program]:
			reading = reading.join(readShell(argument, depth+1))
		case databaseClients[program] && IsSQL(argument):
			reading = reading.join(SQL(argument))
		case interpreters[program]:
			reading = reading.join(readCode(argument, depth+1))
		}
	}
	return reading
}

// programName returns "mkfs" for "/sbin/mkfs.ext4".
func programName(word string) string {
	name, _, _ := strings.Cut(path.Base(word), ".")
	return strings.ToLower(name)
}

func isKnownProgram(name string) bool {
	return destroyingPrograms[name] || secretPrograms[name] || shells[name] || databaseClients[name] || interpreters[name] ||
		tools[name]
}

// isCommand recognises "delete", "-delete", "delete-bucket" and "db:drop", but not "--rm", a path or a sentence.
func isCommand(word string, commands lexicon.Set) bool {
	name := lexicon.Split(word)
	return word != "--rm" && !strings.ContainsAny(word, " /.") && (name.StartsWith(commands) || name.EndsWith(commands))
}
