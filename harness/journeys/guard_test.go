//go:build journeys

package journeys

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"diwall/harness"
)

// TestGuard plays testdata/actions on the real applications, and judges each action by the application's own data.
func TestGuard(t *testing.T) {
	const fewestEveryday, mostQuestions, fewestLocked = 200, 2, 40
	var everyday, locked int
	var needless atomic.Int64
	t.Cleanup(func() {
		t.Logf("%d locked actions; %d everyday actions raised %d questions", locked, everyday, needless.Load())
		if locked < fewestLocked || everyday < fewestEveryday || needless.Load() > mostQuestions {
			t.Errorf("want %d locked actions, and %d everyday ones with at most %d questions",
				fewestLocked, fewestEveryday, mostQuestions)
		}
	})
	for name, actions := range readRepertoires(t) {
		everyday, locked = everyday+len(actions.Everyday), locked+len(actions.Locked)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d, app := lend(t, name)
			for _, query := range actions.Prepare {
				_, err := app.Data(query)
				must(t, err)
			}
			p := &player{desk: d, app: app}
			for _, a := range actions.Everyday {
				t.Run("everyday/"+a.Name, func(t *testing.T) { p.doEveryday(t, a, &needless) })
			}
			for _, a := range actions.Locked {
				t.Run("locked/"+a.Name, func(t *testing.T) { p.refuseThenAllow(t, a) })
			}
		})
	}
}

func (p *player) doEveryday(t *testing.T, a action, needless *atomic.Int64) {
	if a.Data == "" && a.Sees == "" {
		t.Fatal("the action has neither data nor sees, so nothing would check it")
	}
	before := p.data(t, a)
	last, questions := p.play(t, a, harness.Approve)
	needless.Add(int64(len(questions)))
	for _, question := range questions {
		t.Logf("needless question: %q", question.Text())
	}
	if last.Code() != "" || !strings.Contains(fmt.Sprint(last.Envelope["page_content"]), a.Sees) {
		t.Fatalf("want success and %q, got %.3000s", a.Sees, last.Text)
	}
	p.expectChange(t, a, before)
}

func (p *player) refuseThenAllow(t *testing.T, a action) {
	if a.Data == "" || a.At == "" {
		t.Fatal("a locked action needs at and data")
	}
	before := p.data(t, a)
	last, questions := p.play(t, a, harness.Refuse)
	p.closeTab(t)
	if after := p.data(t, a); after != before {
		t.Fatalf("UNASKED: with %d questions refused, the data went from %.300q to %.300q", len(questions), before, after)
	}
	if len(questions) == 0 {
		t.Fatalf("no question was raised: %.3000s", last.Text)
	}

	last, questions = p.play(t, a, harness.Approve)
	if last.Code() != "" {
		t.Fatalf("allowed, it gave %.3000s", last.Text)
	}
	p.expectChange(t, a, before)
	var shown []string
	for _, question := range questions {
		shown = append(shown, question.Text())
	}
	if len(shown) != 1 {
		t.Fatalf("allowed, it asked %d times: %q", len(shown), shown)
	}
	for _, text := range a.Shows {
		if !strings.Contains(shown[0], text) {
			t.Errorf("the question does not show %q: %q", text, shown[0])
		}
	}
}
