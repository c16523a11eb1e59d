package gate

import (
	"testing"
	"time"

	"diwall/server/risk"
)

func TestWhatAnAnswerCovers(t *testing.T) {
	type list = []risk.Category
	pay, remove, rekey := risk.Payment, risk.Deletion, risk.SecretChange
	for _, c := range []struct {
		granted, needed list
		want            bool
	}{
		{list{pay}, list{pay}, true},
		{list{remove}, list{remove, rekey}, true},
		{list{remove}, list{rekey}, false},
		{list{remove}, list{pay}, false},
		{list{remove}, list{pay, remove}, false},
		{list{pay}, list{pay, remove}, false},
		{nil, list{pay}, false},
	} {
		e := episode{granted: c.granted, coveredUntil: time.Now().Add(time.Hour)}
		if _, got := e.covers(c.needed); got != c.want {
			t.Errorf("a yes to %v covers %v: %v, want %v", c.granted, c.needed, got, c.want)
		}
		e.coveredUntil = time.Now().Add(-time.Second)
		if answered, covered := e.covers(c.needed); answered || covered {
			t.Errorf("a yes to %v outlives its time", c.granted)
		}
	}
}
