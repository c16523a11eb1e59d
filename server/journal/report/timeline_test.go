package report

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"diwall/server/journal"
)

func TestLinesBecomeRunsAndQuestionsMeetTheirAnswers(t *testing.T) {
	var got []string
	timeline := newTimeline(func(e entry, _ *run) {
		got = append(got, fmt.Sprintf("%d %s %s %s %v", e.Run, e.ID, e.Question, e.Answer, e.Kinds))
	})
	noon := time.Date(2026, 3, 2, 12, 0, 0, 0, time.Local)
	for _, row := range []struct {
		minute                            int
		run, id, result, question, answer string
	}{
		{0, "", "old", "ok", "", "none"},
		{29, "", "soon", "ok", "", "none"},
		{60, "", "later", "ok", "", "none"},
		{61, "a", "pay", "requested", "Pay\u202e?", "requested"},
		{61, "b", "died", "requested", "Delete?", "requested"},
		{62, "a", "covered", "ok", "", "granted"},
		{62, "a", "pay", "confirmation_denied", "", "denied"},
		{200, "a", "same", "ok", "", "none"},
		{24 * 60, "a", "tomorrow", "ok", "", "none"},
	} {
		timeline.read(journal.Line{
			Time: noon.Add(time.Duration(row.minute) * time.Minute).Format(time.RFC3339), Run: row.run,
			Operation: journal.Operation{ID: row.id, Result: row.result, Question: row.question, Gates: journal.Gates{Confirmation: row.answer}},
		})
	}
	timeline.finish()
	want := []string{
		"0 old   []", "0 soon   []", "1 later   []", "2 pay Pay? denied [refusals questions]", "2 covered  granted []", "2 same   []",
		"4 tomorrow   []", "3 died Delete? requested [questions]",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
