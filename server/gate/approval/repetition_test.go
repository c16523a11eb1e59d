package approval

import (
	"net/url"
	"testing"

	"diwall/server/risk"
)

// posting is the deletion of a form, with the things that the rules find in it.
func posting(route, body string) Act {
	act := send(route, risk.Deletion)
	effect := risk.JudgeRequest(risk.HTTPRequest{
		Method: "POST", URL: act.Address, Body: []byte(body),
		Headers: map[string]string{"Content-Type": "application/x-www-form-urlencoded"},
	})
	act.Fields, _ = url.ParseQuery(body)
	act.Items, act.Count = effect.Items, effect.Count
	return act
}

// submitting is the button of such a form.
func submitting(at Gesture, words string, form Act) Act {
	return with(press(at, risk.Deletion), func(a *Act) {
		a.Address, a.Fields, a.Wording.Words = form.Address, form.Fields, words
	})
}

func TestAYesCarriesThroughARequestThatOnlyAsks(t *testing.T) {
	const both = "ids[]=7&ids[]=8"
	nextPage := Gesture{Document: 2, PageAddress: "https://shop.example/sure"}
	ticked := with(press(list, risk.Deletion), func(a *Act) { a.Count = 2 })
	for name, c := range map[string]struct {
		first, second Act
		at            Gesture
		words         string
		want          bool
	}{
		"in the same document": {posting("/f/delete", both), posting("/f/delete", both), list, "Yes", true},
		"under other keys": {
			posting("/index.php?route=/t/delete/confirm", "rows_to_delete[3]=id+%3D+7&rows_to_delete[4]=id+%3D+8"),
			posting("/index.php?route=/t/delete/rows", "selected[0]=id+%3D+7&selected[1]=id+%3D+8"), list, "Yes", true,
		},
		"from a route that asks":   {posting("/f/delete/confirm", both), posting("/f/delete", both), nextPage, "Delete", true},
		"to a route that confirms": {posting("/f/delete", both), posting("/f/confirm-delete", both), nextPage, "Yes", true},
		"to a first verb":          {posting("/f", "do=delete&"+both), posting("/f/delete", both), nextPage, "Yes", true},

		"not the list's own button": {posting("/f/delete", both), posting("/f/delete", both), list, "Delete", false},
		"not a second verb":         {posting("/f/trash", both), posting("/f/trash/purge", both), nextPage, "Yes", false},
		"not another noun":          {posting("/f/delete", both), posting("/f/backups/delete", both), nextPage, "Yes", false},
		"not another owner":         {posting("/1/f/delete", both), posting("/2/f/delete", both), nextPage, "Yes", false},
		"not one thing more":        {posting("/f/delete", both), posting("/f/delete", both+"&ids[]=9"), list, "Yes", false},
	} {
		answers := granted(ticked)
		if !answers.Spend(c.first, start) {
			t.Fatalf("%s: the first request is not covered", name)
		}
		confirmed := Begin(c.at)
		if yes := answers.Carry(submitting(c.at, c.words, c.second), start); yes != nil {
			confirmed.Adopt(yes, start)
		}
		if got := confirmed.Spend(c.second, start); got != c.want || confirmed.Spend(c.second, start) {
			t.Errorf("%s: the second request is covered: %t, or a third is", name, got)
		}
	}
}

func TestAYesCarriesThroughAPostThatNothingLocks(t *testing.T) {
	for body, want := range map[string]bool{"op=3&row=7&sure=1": true, "op=3&row=8&sure=1": false} {
		answers := granted(press(list, risk.Deletion))
		answers.NoteSent(posting("/f", "op=3&row=7"))
		if got := answers.Carry(submitting(Gesture{Document: 2}, "Yes", posting("/f", body)), start) != nil; got != want {
			t.Errorf("%s: carries: %t", body, got)
		}
	}
}

func TestAFormPostsBackToTheLinkThatLedToIt(t *testing.T) {
	const address = "/index.php?title=Notes&action=delete"
	link := with(send(address+"&token=a1", risk.Deletion), func(a *Act) { a.OnlyOpens = true })
	inRow := with(posting(address, ""), func(a *Act) { a.Wording.NamesRows = true })
	for at, c := range []struct {
		earlier, form Act
		want          bool
	}{
		{link, posting(address, "reason=old"), true},
		{link, posting("/index.php", "title=Notes&action=delete"), true},
		{link, posting("/index.php?title=Plans&action=delete", ""), false},
		{link, posting(address, "title=Plans"), false},
		{link, posting(address, "id=4"), false},
		{link, inRow, false},
		{link, link, false},
		{posting(address, ""), posting(address, ""), false},
	} {
		if got := c.form.repeats(c.earlier); got != c.want {
			t.Errorf("%d: repeats: %t", at, got)
		}
	}
}
