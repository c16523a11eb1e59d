package tools

import (
	"regexp"
	"testing"

	"diwall/server/fault"
	"diwall/server/redact"
)

func hiddenAfterKey(text string) (spans []redact.Span) {
	for _, at := range regexp.MustCompile(`KEY=(\S+)`).FindAllStringSubmatchIndex(text, -1) {
		// The redactor's rules find a secret several times over, in any order.
		spans = append(spans, redact.Span{Start: at[2] + 1, End: at[3]}, redact.Span{Start: at[2], End: at[3] - 1})
	}
	return spans
}

func TestSpliceChangesOneVisiblePassage(t *testing.T) {
	const before = "zone north\nKEY=north-7\n  size 4 (é)\nsize 5"
	for _, row := range []struct {
		old, text, want string
		refusal         fault.Code
	}{
		{old: "north", text: "south-east", want: "zone south-east\nKEY=north-7\n  size 4 (é)\nsize 5"},
		{old: "(é)", text: "", want: "zone north\nKEY=north-7\n  size 4 \nsize 5"},
		{old: "(é)\n\nsize 5", text: "!", want: "zone north\nKEY=north-7\n  size 4 !"},
		{old: "", text: "0", want: before + "0"},
		{old: "size", refusal: fault.InvalidArguments},
		{old: "north-7", refusal: fault.InvalidArguments},
		{old: "KEY=n", refusal: fault.InvalidArguments},
		{old: "KEY=" + redact.Mask, refusal: fault.InvalidArguments},
		{old: "KEY=", text: "note ", refusal: fault.SensitiveValueRefused},
	} {
		_, after, err := splice(before, row.old, row.text, hiddenAfterKey)
		if after != row.want || row.refusal != "" && !fault.Is(err, row.refusal) {
			t.Errorf("%q for %q gives %q, %v; want %q %s", row.text, row.old, after, err, row.want, row.refusal)
		}
	}
}

func TestARightGuessAtASecretIsAnsweredLikeAWrongOne(t *testing.T) {
	_, _, right := splice("KEY=tiger", "KEY=tig", "", hiddenAfterKey)
	_, _, wrong := splice("KEY=tiger", "KEY=lio", "", hiddenAfterKey)
	if right == nil || right.Error() != wrong.Error() {
		t.Errorf("a right guess gives %v, a wrong one %v", right, wrong)
	}
}
