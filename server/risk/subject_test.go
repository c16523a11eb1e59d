package risk

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func paying(label string, around Surroundings) Subject {
	act := Act{Decision: Decision{Findings: []Finding{{Category: Payment}}}}
	return act.About(label, around)
}

func TestTheTotalIsFoundWithItsCaption(t *testing.T) {
	for _, c := range []struct {
		around []string
		want   Sum
	}{
		{[]string{"Standard $5.00", "Standard $5.00\nKettle $85.80\nTotal $90.80"}, Sum{"Total", "$90.80"}},
		{[]string{"Sub total\n$85.80\nTotal\n(Inclusive of tax $7.00)\n$90.80"}, Sum{"Total", "$90.80"}},
		{[]string{"Total $40.00\nDiscount $4.00\nGrand total:\t$36.00\nTotal savings $4.00"}, Sum{"Grand total", "$36.00"}},
		{[]string{"Zwischensumme 10,00 € Gesamt inkl. MwSt. 11,90 €"}, Sum{"Gesamt inkl. MwSt.", "11,90 €"}},
		{[]string{"小計 900円\n合計\n1,000円"}, Sum{"合計", "1,000円"}},
		{[]string{"Total\nUSD\n$12.00"}, Sum{"Total", "$12.00"}},
		{[]string{"$12.00 due today"}, Sum{"due today", "$12.00"}},
		{[]string{"Amount $250.00"}, Sum{"Amount", "$250.00"}},
		{[]string{"Item\tQty\tTotal\nLaptop\t1\t€1,299.00"}, Sum{}},
		{[]string{"Subtotal $85.80\nShipping $5.00"}, Sum{}},
	} {
		if got := paying("Place order", Surroundings{Around: c.around}); got.Total != c.want || got.NoTotal != (c.want == Sum{}) {
			t.Errorf("%q gives %+v, want %v", c.around, got, c.want)
		}
	}
}

func TestTheControlAndTheFormComeBeforeThePage(t *testing.T) {
	page := []string{"Total balance $9,000.00"}
	if got := paying("Pay $20.00", Surroundings{Around: page}); got.Total.Text != "$20.00" {
		t.Errorf("an amount on the control gives %+v", got)
	}
	entries := []Entry{{"To", "Ada Byron"}, {"Reference", "1042"}, {"Amount", "250"}}
	if got := paying("Send", Surroundings{Around: page, Entries: entries}); got.Total.Text != "250" || got.Recipient != "Ada Byron" {
		t.Errorf("a transfer's form gives %+v", got)
	}
}

func TestTheRecipientIsReadFromThePage(t *testing.T) {
	for text, want := range map[string]string{
		"To Ada\nAmount $5": "Ada", "Payee: Acme Ltd": "Acme Ltd", "Empfänger\nErika\nBetrag 5 €": "Erika",
		"To continue, sign in": "", "Add to cart": "",
	} {
		if got := paying("Send", Surroundings{Around: []string{text}}).Recipient; got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestAQuantityOrAReferenceIsNeverAnAmount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := rapid.IntRange(1, 99999).Draw(t, "number")
		price := rapid.SampledFrom([]string{"€1,299.00", "$5", "€ 12.50", "£0.99", "USD 1,299.00"}).Draw(t, "price")
		if number > 999 && rapid.Bool().Draw(t, "currency last") {
			price = "299,00 €"
		}
		gap := rapid.SampledFrom([]string{" ", "\t", " · ", "\u00a0"}).Draw(t, "gap")
		text := fmt.Sprint("Invoice ", number, gap, price, rapid.SampledFrom([]string{"", "\n", " due"}).Draw(t, "end"))
		if got := Amounts(text); !slices.Equal(got, []string{price}) {
			t.Fatalf("Amounts(%q) = %q", text, got)
		}
	})
}
