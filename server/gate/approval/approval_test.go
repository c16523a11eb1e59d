package approval

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"testing"
	"time"

	"diwall/server/origin"
	"diwall/server/risk"
)

var (
	start   = time.Unix(0, 0)
	shop, _ = origin.Of("https://shop.example")
	list    = Gesture{Document: 1, PageAddress: "https://shop.example/files"}
)

func sum(text string) *risk.Money {
	money, ok := risk.ParseMoney(text)
	if !ok {
		return nil
	}
	return &money
}

func press(at Gesture, categories ...risk.Category) Act {
	return Act{Categories: categories, Site: shop, Gesture: &at}
}

func send(route string, categories ...risk.Category) Act {
	return Act{Categories: categories, Unknown: len(categories) == 0, Site: shop, Address: "https://shop.example" + route}
}

func pay(route, amount string) Act {
	return with(send(route, risk.Payment), func(a *Act) { a.Total = sum(amount) })
}

func remove(route string) Act {
	return with(send(route, risk.Deletion), func(a *Act) { a.Items = []string{path.Base(route)} })
}

func with(act Act, change func(*Act)) Act {
	change(&act)
	return act
}

func granted(act Act) *Answers {
	answers := Begin(list)
	answers.Grant(act, start)
	return answers
}

func TestWhichRequestsAYesCovers(t *testing.T) {
	payment := with(press(list, risk.Payment), func(a *Act) { a.Total, a.Amounts = sum("€42.90"), []risk.Money{*sum("€990")} })
	deletion := press(list, risk.Deletion)
	runs := func(statement string) func(*Act) { return func(a *Act) { a.Statement = statement } }
	counts := func(count int) func(*Act) { return func(a *Act) { a.Count = count } }
	command := with(press(list), func(a *Act) { a.Unknown, a.Statement = true, "make clean" })
	elsewhere, _ := origin.Of("https://other.example")
	for name, c := range map[string]struct {
		yes      Act
		requests []Act
		covered  []int
	}{
		"the sum, once":         {payment, []Act{pay("/charges", "4290"), pay("/charges", "42.90")}, []int{0}},
		"no other sum":          {payment, []Act{pay("/a", "990"), pay("/a", "42.90 USD"), pay("/a", "42.9"), pay("/b", "9.90")}, []int{2}},
		"a payment's steps":     {payment, []Act{pay("/tokens", ""), pay("/intents", "4290"), pay("/intents/p1/confirm", "")}, []int{0, 1, 2}},
		"no second invoice":     {payment, []Act{pay("/invoices/1/pay", ""), pay("/invoices/2/pay", "")}, []int{0}},
		"a fee within the sum":  {payment, []Act{with(pay("/orders", "5.00"), func(a *Act) { a.NamesOnlyPart = true })}, []int{0}},
		"no smaller charge":     {payment, []Act{pay("/charges", "5.00")}, nil},
		"no sum was shown":      {press(list, risk.Payment), []Act{pay("/charges", "990"), pay("/orders", "")}, []int{1}},
		"no list for a row":     {with(deletion, counts(1)), []Act{with(remove("/f"), counts(2))}, nil},
		"no list unannounced":   {deletion, []Act{with(remove("/f"), counts(9))}, nil},
		"a sum that is unseen":  {pay("/tokens", ""), []Act{pay("/charges", "990")}, nil},
		"no other category":     {deletion, []Act{pay("/a", ""), send("/a", risk.SecretChange), send("/a", risk.Payment, risk.Deletion)}, nil},
		"revoking a key":        {deletion, []Act{send("/keys/1", risk.Deletion, risk.SecretChange)}, []int{0}},
		"one thing, with parts": {deletion, []Act{remove("/files/1"), remove("/files/2"), remove("/files/1/icon")}, []int{0, 2}},
		"a request, itself":     {remove("/files/1"), []Act{remove("/files/2"), remove("/users/1")}, nil},
		"as many as were shown": {with(deletion, func(a *Act) { a.Count = 2 }), []Act{remove("/f/1"), remove("/f/2"), remove("/f/3")}, []int{0, 1}},
		"no longer list": {
			with(deletion, func(a *Act) { a.Count = 1 }),
			[]Act{with(remove("/f"), func(a *Act) { a.Items = slices.Repeat([]string{"7"}, 40) })}, nil,
		},
		"no other site":    {deletion, []Act{with(remove("/files/1"), func(a *Act) { a.Site = elsewhere })}, nil},
		"the command":      {command, []Act{with(send("/run"), runs("make  all")), with(send("/run"), runs("make clean"))}, []int{1}},
		"no unseen lock":   {command, []Act{remove("/files/1")}, nil},
		"a mode's yes":     {press(list), []Act{remove("/files/1"), send("/blob")}, nil},
		"an unknown, once": {send("/blob"), []Act{send("/blob")}, nil},
	} {
		answers := granted(c.yes)
		var covered []int
		for at, request := range c.requests {
			if answers.Spend(request, start) {
				covered = append(covered, at)
			}
		}
		if !slices.Equal(covered, c.covered) {
			t.Errorf("%s: covers %v, want %v", name, covered, c.covered)
		}
	}
}

func TestALaterYesRenewsNothing(t *testing.T) {
	answers := granted(press(list, risk.Payment))
	answers.Grant(remove("/files/1"), start.Add(requestTime-time.Second))
	if answers.Spend(pay("/charges", ""), start.Add(requestTime+time.Second)) {
		t.Error("the yes to a payment outlived its time")
	}
}

func TestWhichGesturesAYesCarriesTo(t *testing.T) {
	named := func(name string) func(*Act) { return func(a *Act) { a.Wording.Things = []string{name} } }
	first := with(press(list, risk.Deletion), named("Report 1"))
	dialog := press(Gesture{Document: 1, InDialog: true}, risk.Deletion)
	page := press(Gesture{Document: 2, PageAddress: "https://shop.example/confirm"}, risk.Deletion)
	again := func(id string) Act {
		form := press(Gesture{Document: 2, PageAddress: list.PageAddress}, risk.Deletion)
		return with(form, func(a *Act) { a.Address, a.Fields = "https://shop.example/files/1", url.Values{"id": {id}} })
	}
	spend := func(a *Answers) { a.Spend(remove("/files/1"), start) }
	for at, c := range []struct {
		meanwhile func(*Answers)
		next      Act
		want      bool
	}{
		{nil, dialog, true},
		{nil, with(press(list, risk.Deletion), func(a *Act) { a.Wording.Words = "Yes, delete" }), true},
		{nil, with(page, named("Delete Report 1?")), true},
		{spend, again("1"), true},
		{nil, press(list, risk.Deletion), false},
		{nil, with(page, named("Report 2")), false},
		{nil, press(Gesture{Document: 2, PageAddress: list.PageAddress + "?done"}, risk.Deletion), false},
		{nil, with(dialog, func(a *Act) { a.Count = 40 }), false},
		{nil, with(dialog, func(a *Act) { a.Categories = []risk.Category{risk.Payment} }), false},
		{spend, dialog, false},
		{spend, again("2"), false},
		{func(a *Answers) { a.NoteFetched(page.Gesture.PageAddress) }, page, true},
		{func(a *Answers) { a.NoteFetched("https://shop.example/go?n=1") }, page, false},
		{func(a *Answers) { a.NoteSent(send("/go")) }, with(page, named("Report 1")), false},
		{(*Answers).Revoke, dialog, false},
	} {
		t.Run(fmt.Sprint(at), func(t *testing.T) {
			answers := granted(first)
			if c.meanwhile != nil {
				c.meanwhile(answers)
			}
			if got := answers.Carry(c.next, start.Add(time.Minute)) != nil; got != c.want {
				t.Errorf("carries: %v", got)
			}
			if answers.Carry(c.next, start.Add(confirmationTime+time.Second)) != nil {
				t.Error("it outlives its time")
			}
		})
	}
}

func TestARepeatedFormIsToldByItsFields(t *testing.T) {
	form := func(query string) Act {
		fields, _ := url.ParseQuery(query)
		return with(send("/rows", risk.Deletion), func(a *Act) { a.Fields = fields })
	}
	first := form("token=a1&do=delete&pick=7&pick=8&index=0")
	for query, want := range map[string]bool{
		"token=b2&do=delete&pick=7&pick=8&post=yes": true,
		"token=b2&do=delete&pick=8&sure=1":          true,
		"token=b2&do=delete&pick=7&pick=9&post=yes": false,
		"token=b2&do=delete&pick=7&pick=8&index=0":  false,
		"token=b2&do=empty&pick=7&post=yes":         false,
		"token=b2&do=delete&pick=7&group=12":        false,
		"token=b2&do=delete&all=yes":                false,
	} {
		if got := form(query).repeats(first); got != want {
			t.Errorf("%s repeats the first: %v", query, got)
		}
	}
}

func TestAFormRepeatsTheLinkThatLedToIt(t *testing.T) {
	link := send("/users?action=delete&user=3&paged=1&_nonce=123", risk.Deletion)
	for query, want := range map[string]bool{
		"users[]=3&reassign=1&action=dodelete": true,
		"users[]=3&users[]=4":                  false,
		"users[]=4&paged=1":                    false,
		"group=3":                              false,
	} {
		form := send("/users", risk.Deletion)
		form.Fields, _ = url.ParseQuery(query)
		if got := form.repeats(link); got != want {
			t.Errorf("%s repeats the link: %v", query, got)
		}
	}
}

func TestACancelledDialogEndsItsYes(t *testing.T) {
	inDialog := Gesture{Document: 1, InDialog: true}
	cancelled := Begin(inDialog)
	cancelled.Adopt(granted(press(list, risk.Deletion)).Carry(press(inDialog), start), start)
	if cancelled.Carry(press(Gesture{Document: 2, PageAddress: "https://shop.example/"}, risk.Deletion), start) != nil {
		t.Error("the yes went on to another gesture")
	}
}

func TestOnlyAYesToADeletionOutlastsAnEdit(t *testing.T) {
	for category, want := range map[risk.Category]bool{risk.Deletion: true, risk.Payment: false} {
		edit := Begin(list)
		edit.AwaitConfirmation(granted(press(list, category)), true)
		if edit.Spend(send("/a", category), start) {
			t.Errorf("%s: the yes covers the edit's own request", category)
		}
		if got := edit.Carry(press(Gesture{Document: 1, InDialog: true}, category), start) != nil; got != want {
			t.Errorf("%s: carries: %v", category, got)
		}
	}
}
