package console

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"diwall/server/journal"
	"diwall/server/operator/wire"
	"diwall/server/policy"
)

// A sitting is a console with one server and a clock that the test moves.
type sitting struct {
	*model
	clock time.Time
	sent  []wire.Request
}

func newSitting() *sitting {
	s := &sitting{}
	s.model = newModel(func() time.Time { return s.clock })
	s.Update(joined{"socket", func(request wire.Request) { s.sent = append(s.sent, request) }})
	s.receive(wire.State{Mode: policy.Auto})
	return s
}

func (s *sitting) receive(state wire.State) { s.Update(updated{"socket", wire.Update{State: &state}}) }

func (s *sitting) ask(id int, text string) {
	s.receive(wire.State{Prompts: []wire.Prompt{{ID: id, Text: text, Choices: []wire.Choice{{ID: wire.Refuse}, {ID: wire.Allow}}}}})
}

// types presses each key after a pause; \r is Enter.
func (s *sitting) types(pause time.Duration, keys string) {
	for _, key := range keys {
		s.clock = s.clock.Add(pause)
		if key == '\r' {
			s.Update(tea.KeyPressMsg{Code: tea.KeyEnter})
		} else {
			s.Update(tea.KeyPressMsg{Code: key, Text: string(key)})
		}
	}
}

func (s *sitting) expectSent(t *testing.T, want ...wire.Request) {
	t.Helper()
	if !slices.Equal(s.sent, want) {
		t.Errorf("sent %+v; want %+v", s.sent, want)
	}
	s.sent = nil
}

func TestTypingThroughAQuestionNeverAnswersIt(t *testing.T) {
	s := newSitting()
	s.types(0, "/intent bu")
	s.ask(1, "Pay?")
	s.types(300*time.Millisecond, "y my yearly yyyyyy\r")
	s.Update(tea.PasteMsg{Content: "y"})
	s.expectSent(t)
	s.types(quietPeriod, "y")
	s.expectSent(t, wire.Request{Prompt: 1, Choice: wire.Allow})
	s.ask(2, "Pay again?")
	s.types(0, "y")
	s.expectSent(t)
	s.types(quietPeriod, "\r")
	s.expectSent(t, wire.Request{Prompt: 2, Choice: wire.Refuse})
	s.receive(wire.State{})
	s.types(0, "y tea\r")
	s.expectSent(t, wire.Request{Intent: "buy tea"})
}

func TestALongQuestionIsReadToItsEndBeforeApproval(t *testing.T) {
	s := newSitting()
	s.ask(1, strings.Repeat("line\n", 21)+"the reason")
	s.types(quietPeriod, "y")
	s.expectSent(t)
	s.clock = s.clock.Add(quietPeriod)
	for range 2 {
		s.Update(tea.KeyPressMsg{Code: tea.KeyDown})
	}
	if !strings.Contains(s.View().Content, "the reason") {
		t.Error("the end is not shown")
	}
	s.types(0, "y")
	s.expectSent(t, wire.Request{Prompt: 1, Choice: wire.Allow})
}

func TestModeKeysAndCommands(t *testing.T) {
	s := newSitting()
	for range 4 {
		s.Update(tea.KeyPressMsg{Code: tea.KeyTab, Mod: tea.ModShift})
	}
	s.expectSent(t, wire.Request{Mode: policy.Default}, wire.Request{Mode: policy.AcceptEdits}, wire.Request{Mode: policy.Plan}, wire.Request{Mode: policy.Auto})
	s.types(0, "/permissions plan\r/permissions bypass\r")
	s.expectSent(t, wire.Request{Mode: policy.Plan})
	if !strings.Contains(s.View().Content, "not a permission mode") {
		t.Error("no word about the unknown mode")
	}
}

func TestRowsAndReceiptsNameTheControlAndTheAmount(t *testing.T) {
	s := newSitting()
	s.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	operation := journal.Operation{Tool: "click", Control: "Pay now", Amounts: []string{"€42.90", "€4.90"}}
	s.Update(updated{"socket", wire.Update{Operation: &wire.Operation{Operation: operation}}})
	row := s.View().Content
	s.types(0, "\r")
	if receipt := s.View().Content; !strings.Contains(row, "«Pay now» €42.90") || !strings.Contains(receipt, "€42.90, €4.90") {
		t.Errorf("%s\n%s", row, receipt)
	}
}

func TestForeignTextSendsNoEscapeCode(t *testing.T) {
	const hostile = "\x1b]0;title\a\x1b[2J\u009b\r\u202e"
	ownStyles := regexp.MustCompile("\x1b\\[[0-9;]*m")
	for _, size := range []tea.WindowSizeMsg{{Width: 80, Height: 24}, {Width: 3, Height: 2}, {}} {
		s := newSitting()
		s.Update(size)
		s.receive(wire.State{Client: hostile, Intents: []string{hostile}})
		operation := journal.Operation{ID: hostile, Tool: hostile, Origin: hostile, Result: hostile, Intent: hostile}
		operation.Control, operation.Destination, operation.Amounts = hostile, hostile, []string{hostile}
		s.Update(updated{"socket", wire.Update{Operation: &wire.Operation{Operation: operation, Receipts: []string{hostile}}}})
		screens := s.View().Content
		s.types(0, "\r/")
		s.Update(tea.PasteMsg{Content: hostile})
		screens += s.View().Content
		s.ask(1, hostile)
		screens += s.View().Content
		if rest := ownStyles.ReplaceAllString(screens, ""); strings.ContainsAny(rest, "\x1b\a\r\u009b\u202e") {
			t.Errorf("%+v: %q", size, rest)
		}
	}
}
