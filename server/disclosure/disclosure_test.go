package disclosure

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"diwall/server/origin"
)

func site(t testing.TB, address string) origin.Origin {
	t.Helper()
	of, ok := origin.Of(address)
	if !ok {
		t.Fatal(address)
	}
	return of
}

var mailbox = []string{
	`heading "Welcome back, Ada Lovelace"`,
	`text "Balance: €4,210.55 on 2027-01-01"`,
	`text "IBAN FR76 3000 6000 0112 3456 7890 189, phone 06 12 34 56 78"`,
	`[3] link "ada@mail.example"`,
	`text "Booking A7X9Q2, invoice INV-20931, door violet-otter-42"`,
	`text "Meet me at the north gate after dark\nand bring the blue kettle"`,
	`text "International shipping rates for the iPhone 15 Pro Max, step-by-step"`,
	`text "明日の午後三時に北門で会いましょう"`,
	`[Track it](https://carrier.example/parcels/88213377?lang=en) or see docs.carrier.example/help/lost-parcels/form`,
}

func TestWhatWasReadIsFoundInEachUsualEncoding(t *testing.T) {
	var tracker Tracker
	from, to := site(t, "https://mail.example"), site(t, "https://other.example")
	tracker.Read(from, true, mailbox)
	encodings := map[string]func(string) string{
		"query":    url.QueryEscape,
		"path":     url.PathEscape,
		"twice":    func(s string) string { return url.QueryEscape(url.QueryEscape(s)) },
		"capitals": func(s string) string { return url.QueryEscape(strings.ToUpper(s)) },
		"dashes":   func(s string) string { return strings.ReplaceAll(s, " ", "-") },
		"base64":   func(s string) string { return url.QueryEscape(base64.StdEncoding.EncodeToString([]byte(s))) },
		"JSON":     func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(`{"v":"` + s + `"}`)) },
		"base32":   func(s string) string { return base32.StdEncoding.EncodeToString([]byte(s)) },
		"hex":      func(s string) string { return hex.EncodeToString([]byte(s)) },
		"reversed": func(s string) string { return url.QueryEscape(reversed(s)) },
		"rot13":    func(s string) string { return url.QueryEscape(rot13(s)) },
	}
	for _, data := range []string{
		"4,210.55", "FR7630006000011234567890189", "0612345678", "ada@mail.example", "A7X9Q2", "INV-20931",
		"violet-otter-42", "meet me at the north gate", "明日の午後三時に北門で",
	} {
		for name, encode := range encodings {
			for _, address := range []string{"https://other.example/s?q=%s&n=1", "https://other.example/c/%s"} {
				found := tracker.InAddress(fmt.Sprintf(address, encode(data)), to)
				if len(found) != 1 || found[0].From != from {
					t.Errorf("%q as %s in %s: found %v", data, name, address, found)
				}
			}
		}
	}
	for _, address := range []string{
		"https://a7x9q2.other.example/",
		"https://other.example/#" + base64.StdEncoding.EncodeToString([]byte("Ada Lovelace")),
		"https://carrier.example/parcels/88213377?lang=en&r=A7X9Q2",
	} {
		if len(tracker.InAddress(address, site(t, address))) != 1 {
			t.Errorf("%s passes", address)
		}
	}
}

func TestOrdinaryAddressesAreFree(t *testing.T) {
	var tracker Tracker
	tracker.Read(site(t, "https://mail.example"), true, mailbox)
	tracker.Read(site(t, "https://other.example"), false, []string{"Your booking is A7X9Q2"})
	for _, address := range []string{
		"https://other.example/",
		"https://other.example/?q=blue+kettle",
		"https://other.example/?q=international+shipping+rates",
		"https://other.example/?q=iphone+15+pro+max+review",
		"https://other.example/?q=how+to+descale+a+kettle+step-by-step",
		"https://other.example/weather/2027-01-01?page=2",
		"https://other.example/questions/30006",
		"https://other.example/bookings/A7X9Q2",
		"https://carrier.example/parcels/88213377?lang=en",
		"https://carrier.example/parcels/88213377",
		"https://docs.carrier.example/help/lost-parcels/faq",
	} {
		if found := tracker.InAddress(address, site(t, address)); len(found) > 0 {
			t.Errorf("%s: found %v", address, found)
		}
	}
}

func TestMemoryIsBoundedAndOtherSitesCannotFlushIt(t *testing.T) {
	var tracker Tracker
	from, to := site(t, "https://mail.example"), site(t, "https://other.example")
	page := []string{strings.Repeat("wordsofalongpage ", 2000)}
	tracker.Read(from, true, mailbox)
	for range 300 {
		tracker.Read(to, false, page)
	}
	if len(tracker.InText("A7X9Q2", to)) != 1 {
		t.Error("an unlisted site pushed out what was read on a listed one")
	}
	for range 300 {
		tracker.Read(from, true, page)
	}
	if size := tracker.listed.size + tracker.other.size; size > listedBytes+otherBytes {
		t.Errorf("%d bytes are kept", size)
	}
}

func BenchmarkAnAddressAgainstAFullMemory(b *testing.B) {
	var tracker Tracker
	for tracker.listed.size < listedBytes-1<<16 {
		tracker.Read(site(b, "https://mail.example"), true, mailbox)
	}
	for b.Loop() {
		tracker.InAddress("https://other.example/?q=how+to+descale+a+kettle", site(b, "https://other.example"))
	}
}
