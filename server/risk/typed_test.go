package risk

import (
	"strings"
	"testing"
)

func TestRunningJudgesWhatTheModelTyped(t *testing.T) {
	var (
		box      = Field{Kind: TextField, Caption: "Hoja"}
		editor   = Field{Kind: EditorField}
		comment  = Field{Kind: TextField, Caption: "Comment"}
		cell     = Field{Kind: EditorField, Containers: []string{"cm-content", "jp-Notebook-cell"}}
		prose    = Field{Kind: EditorField, Containers: []string{"jp-MarkdownCell jp-Notebook-cell"}}
		terminal = Field{Kind: EditorField, Containers: []string{"xterm-helper-textarea"}}
	)
	for _, c := range []struct {
		field           Field
		text, how, want string
	}{
		{box, "-- tidy\nDROP TABLE old", "Go", "deletion"},
		{box, "SELECT 1; TRUNCATE logs", "Ausführen", "deletion"},
		{box, "REPLACE INTO accounts VALUES (1, 'ada', 'x')", "Go", "deletion"},
		{box, "insert or replace into notes values (1, 'x')", "Go", "deletion"},
		{box, "SELECT replace(name, 'a', 'b') FROM notes", "Go", ""},
		{box, "CREATE OR REPLACE VIEW recent AS SELECT 1", "Go", ""},
		{editor, "ALTER USER bob IDENTIFIED BY 'x'", "Control+Enter", "secret_change"},
		{cell, "import os\nos.remove('a')", "Shift+Enter", "deletion"},
		{cell, "train(model)", "Run", "unknown"},
		{terminal, "rm -r reports", "Enter", "deletion"},
		{Field{Kind: LineField, Caption: "Ask"}, "DROP TABLE old;", "Go", "deletion"},
		{Field{Kind: LineField}, "rm -r reports", "Enter", "deletion"},
		{box, "MATCH (n) DETACH DELETE n", "Run", "deletion"},
		{Field{Kind: LineField}, "trash bags", "Enter", ""},
		{terminal, "./nightly", "Enter", "unknown"},
		{box, "SELECT * FROM notes WHERE text = 'DROP TABLE x'", "Run", ""},
		{box, "DROP TABLE old", "Cancel", ""},
		{editor, "DROP TABLE old", "Commit changes", ""},
		{editor, "DROP TABLE old", "Enter", ""},
		{comment, "DROP TABLE old", "Control+Enter", ""},
		{prose, "rm -r reports", "Shift+Enter", ""},
		{terminal, "", "Enter", ""},
	} {
		f := (&form{field: c.field}).enter(c.text)
		finish := f.press
		if strings.HasSuffix(c.how, "Enter") {
			finish = f.key
		}
		if act := finish(c.how); outcome(act.Decision) != c.want || c.want != "" && act.Subject.Statement != c.text {
			t.Errorf("%q, then %s, gives %q about %q; want %q", c.text, c.how, outcome(act.Decision), act.Subject.Statement, c.want)
		}
	}
}

func TestATerminalsLineIsFollowedKeyByKey(t *testing.T) {
	f := &form{field: Field{Kind: TextField, Caption: "Terminal input"}}
	for _, key := range []string{"r", "x", "Backspace", "m", "Space", "a"} {
		f.key(key)
	}
	if act := f.key("Enter"); !act.Locked() || act.Subject.Statement != "rm a" {
		t.Errorf("typed key by key: %+v", act)
	}
	f.key("ArrowUp")
	if act := f.key("Enter"); !act.IsUnknown() {
		t.Errorf("recalled from the history: %+v", act)
	}
	if act := f.do(Gesture{Enters: true, Value: "rm b\n", Typed: "rm b\n"}); !act.Locked() {
		t.Errorf("typed with its line end: %+v", act)
	}
}
