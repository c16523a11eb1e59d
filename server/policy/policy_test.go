package policy

import (
	"net/netip"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"diwall/server/fault"
	"diwall/server/origin"
)

func TestAdmit(t *testing.T) {
	var allowed origin.List
	for _, entry := range []string{"https://listed.invalid", "https://*.shop.invalid", "http://localhost:8000"} {
		pattern, err := origin.ParsePattern(entry)
		if err != nil {
			t.Fatal(err)
		}
		allowed = append(allowed, pattern)
	}
	granted, _ := origin.Of("http://granted.lan")
	for _, row := range []struct {
		address, servedFrom     string
		strict, discovery, open Standing
		reasonUnderOpen         string
	}{
		{"https://listed.invalid", "10.0.0.1:443", Admitted, Admitted, Admitted, "listed"},
		{"https://a.b.shop.invalid", "", Admitted, Admitted, Admitted, "https://*.shop.invalid"},
		{"https://shop.invalid", "", Refused, Asks, Admitted, "public"},
		{"http://localhost:8000", "", Admitted, Admitted, Admitted, "listed"},
		{"http://localhost:8001", "", Refused, Asks, Refused, "local"},
		{"http://granted.lan", "", Refused, Admitted, Refused, "local"},
		{"https://rebound.invalid", "127.0.0.1:443", Refused, Asks, Refused, "private address"},
		{"https://proxied.invalid", "127.0.0.1:3128", Refused, Asks, Admitted, "public"},
		{"https://public.invalid", "8.8.8.8:443", Refused, Asks, Admitted, "public"},
		{"about:blank", "", Refused, Refused, Refused, "opaque"},
	} {
		document, _ := origin.Of(row.address)
		servedFrom, _ := netip.ParseAddrPort(row.servedFrom)
		for policy, want := range map[OriginPolicy]Standing{Strict: row.strict, Discovery: row.discovery, Open: row.open} {
			got := Admit(Sites{policy, allowed}, []origin.Origin{granted}, document, servedFrom)
			if got.Standing != want || policy == Open && !strings.Contains(got.Reason, row.reasonUnderOpen) {
				t.Errorf("%s under %s: %v; want %s", row.address, policy, got, want)
			}
		}
	}
}

func TestModesByEffect(t *testing.T) {
	for effect, verdicts := range map[Effect][4]Verdict{
		Read:   {Run, Run, Run, Run},
		Edit:   {Refuse, Ask, Run, Run},
		Opaque: {Refuse, Ask, Ask, Run},
	} {
		for i, mode := range Modes() {
			if got := Decide(Action{Tool: "click", Effect: effect, Mode: mode}); got.Verdict != verdicts[i] {
				t.Errorf("effect %d in %s: %+v", effect, mode, got)
			}
		}
	}
}

func TestOneQuestionHasEveryReason(t *testing.T) {
	got := Decide(Action{Tool: "upload_file", Mode: Default, Locked: true, Uploads: true, ConfirmEachChange: true, Opinion: OpinionAsk})
	want := []Reason{ReasonLocked, ReasonUpload, ReasonConfirmEachChange, ReasonMode, ReasonClassifier}
	if got.Verdict != Ask || got.Err() != nil || !slices.Equal(got.Reasons, want) {
		t.Errorf("got %+v", got)
	}
}

func anyAction(t *rapid.T) Action {
	tool := rapid.SampledFrom([]string{"click", "fill", "navigate"})
	return Action{
		Tool:                tool.Draw(t, "tool"),
		Effect:              rapid.SampledFrom([]Effect{Read, Edit, Opaque}).Draw(t, "effect"),
		Mode:                rapid.SampledFrom(append(Modes(), "")).Draw(t, "mode"),
		Rules:               Rules{rapid.SliceOfN(tool, 0, 2).Draw(t, "allowed"), rapid.SliceOfN(tool, 0, 1).Draw(t, "disallowed")},
		ConfirmEachChange:   rapid.Bool().Draw(t, "confirm"),
		Locked:              rapid.Bool().Draw(t, "locked"),
		Uploads:             rapid.Bool().Draw(t, "uploads"),
		LeavesAdmittedSites: rapid.Bool().Draw(t, "leaves"),
		Opinion:             rapid.SampledFrom([]Opinion{"", OpinionAllow, OpinionAsk, OpinionDeny, "garbage"}).Draw(t, "opinion"),
	}
}

func TestDecisionProperties(t *testing.T) {
	for name, holds := range map[string]func(Action) bool{
		"a denial always wins": func(a Action) bool {
			a.Rules = a.Rules.Join(Rules{Disallowed: []string{a.Tool}})
			return fault.Is(Decide(a).Err(), fault.ToolDenied) && !NeedsOpinion(a)
		},
		"plan changes nothing": func(a Action) bool {
			a.Mode = Plan
			return Decide(a).Verdict == Refuse || a.Effect == Read && !a.Locked && !a.Uploads
		},
		"nothing unlocks a lock": func(a Action) bool {
			a.Locked = true
			return Decide(a).Verdict != Run
		},
		"nothing lifts confirm_each_change": func(a Action) bool {
			a.ConfirmEachChange = true
			return a.Effect == Read || Decide(a).Verdict != Run
		},
		"an opinion only tightens": func(a Action) bool {
			with := Decide(a).Verdict
			a.Opinion = ""
			return with <= Decide(a).Verdict
		},
		"an allowance spares only the mode's question": func(a Action) bool {
			a.Rules.Allowed = nil
			without := Decide(a)
			a.Rules.Allowed = []string{a.Tool}
			if without.Verdict == Ask {
				without.Reasons = slices.DeleteFunc(without.Reasons, func(r Reason) bool { return r == ReasonMode })
			}
			return slices.Equal(Decide(a).Reasons, without.Reasons)
		},
		"only auto is judged": func(a Action) bool { return a.Mode == Auto || !NeedsOpinion(a) },
		"only running needs no reason": func(a Action) bool {
			decision := Decide(a)
			return (decision.Verdict == Run) == (len(decision.Reasons) == 0)
		},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			if action := anyAction(t); !holds(action) {
				t.Fatalf("not for %+v", action)
			}
		}))
	}
}

func TestNames(t *testing.T) {
	if got, err := ParseTools("fill, click,", "hover"); err != nil || !slices.Equal(got, []string{"fill", "click", "hover"}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, name := range []string{"cli", "click*", "Click", "*", "click(Pay)"} {
		if _, err := ParseTools(name); err == nil {
			t.Errorf("%q passed for a tool", name)
		}
	}
	if got := []Mode{ModeInForce(Plan, Default, Auto), ModeInForce("", Default, Plan), ModeInForce("", "", Plan), ModeInForce("", "", "")}; !slices.Equal(got, []Mode{Plan, Default, Plan, Auto}) {
		t.Errorf("precedence: %v", got)
	}
}

func init() {
	for _, name := range []string{"fill", "click", "hover"} {
		DeclareTool(name)
	}
}
