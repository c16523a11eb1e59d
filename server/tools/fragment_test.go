package tools

import "testing"

func TestCutTextFragment(t *testing.T) {
	const page = "https://shop.example.invalid/a"
	for _, c := range []struct{ tail, kept, words string }{
		{"", "", ""},
		{"#top", "#top", ""},
		{"?q=:~:text=a", "?q=:~:text=a", ""},
		{"#:~:text=PX-01734", "", "PX-01734"},
		{"#/cart:~:text=Glass%20teapot", "#/cart", "Glass teapot"},
		{"#:~:text=the-,caf%C3%A9,opens,-daily", "", "café"},
		{"#:~:text=1%2C200,end", "", "1,200"},
		{"#:~:other=1&text=first&text=second", "", "first"},
		{"#:~:text=20%%20off", "", "20% off"},
		{"#:~:text=", "", ""},
		{"#:~:", "", ""},
	} {
		if address, words := cutTextFragment(page + c.tail); address != page+c.kept || words != c.words {
			t.Errorf("%q gives %q and %q, not %q and %q", c.tail, address, words, page+c.kept, c.words)
		}
	}
}
