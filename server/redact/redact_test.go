package redact

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"html"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestSecretsKnownByTheirForm(t *testing.T) {
	filler := strings.Repeat("aB3", 12)
	for text, want := range map[string]string{
		"Card 4242 4242 4242 4242 12/30":                         "Card # 12/30",
		"2 5555-5555-5555-4444, 3782 822463 10005":               "2 #, #",
		"カード4242424242424242です":                                  "カード#です",
		"token ghp_" + filler + ".":                              "token #.",
		"key=sk_live_" + filler:                                  "key=#",
		"AKIA" + strings.Repeat("Q7", 8):                         "#",
		"eyJ" + filler + ".eyJ" + filler + "." + filler:          "#",
		"Authorization: Bearer " + filler:                        "Authorization: Bearer #",
		"-----BEGIN PRIVATE KEY-----\nMIIE\n-----END KEY----- x": "# x",
		"at https://bob:p@ss@a.invalid/x@y":                      "at https://#@a.invalid/x@y",
		`link "/cb?state=1&code=9f3k2x&q=key"`:                   `link "/cb?state=1&code=#&q=key"`,
		"[a](https://a.invalid/?api_key=9f) b":                   "[a](https://a.invalid/?api_key=#) b",
		"/in?next=%2Fa%3Ftoken%3D9f&page=2":                      "/in?next=#&page=2",
		"/in?next=/a?token=9f&page=2":                            "/in?next=/a?token=#&page=2",
		`row "5555 | 5555 | 5555 | 4444 | 2"`:                    `row "# | 2"`,
		"/a?user%5Bpassword%5D=x":                                "/a?user%5Bpassword%5D=#",
		"otpauth://totp/a?secret=JBSWY3DP&issuer=a":              "otpauth://totp/a?secret=#&issuer=a",
	} {
		if got := strings.ReplaceAll(New().Text(text), Mask, "#"); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		"Order 4242 4242 4242 4241", "1767175200000000", "ISBN 9780306406157", "0.4242424242424242", "+33 6 12 34 56 78", "bob@a.invalid",
		"commit 9fceb02d0ae598e95dc970b74767f19372d61af8", "task-management-for-everyone-everywhere", "https://a.invalid/?keyword=a&author=b&postcode=1",
	} {
		if got := New().Text(text); got != text {
			t.Errorf("Text(%q) = %q", text, got)
		}
	}
}

func TestLearnedSecretIsMaskedInEveryUsualEncoding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`[A-Z][a-z0-9 é&<"/+!%]{9,20}[0-9]`).Draw(t, "secret")
		before := rapid.StringMatching(`[a-z:]{0,7}`).Draw(t, "before")
		r := New()
		r.Learn(secret)
		inJSON, _ := json.Marshal(secret)
		for _, form := range []string{
			secret, url.QueryEscape(secret), url.PathEscape(secret), html.EscapeString(secret), string(inJSON), hex.EncodeToString([]byte(secret)),
			base64.StdEncoding.EncodeToString([]byte(before + secret)), base64.RawURLEncoding.EncodeToString([]byte(before + secret + "x")),
		} {
			if got := r.Text("a " + form + " b"); !strings.Contains(got, Mask) || !strings.HasPrefix(got, "a ") || !strings.HasSuffix(got, " b") {
				t.Fatalf("%q became %q", form, got)
			}
		}
	})
}

func TestSeedIsMaskedAsItIsShown(t *testing.T) {
	r := New()
	r.Learn("JBSWY3DPEHPK3PXP")
	if got := r.Text("jbsw y3dp ehpk 3pxp"); got != Mask {
		t.Errorf("got %q", got)
	}
}

func TestShortSecretsLeaveMarksAndWordsWhole(t *testing.T) {
	r := New()
	for _, secret := range []string{"", " ", "12", "in", "1234", "mask", "masked"} {
		r.Learn(secret)
	}
	for text, want := range map[string]string{
		`[12] link "Sign in to line 12"`: `[12] link "Sign in to line 12"`,
		`[3] textbox "Note" = "in"`:      `[3] textbox "Note" = "[masked]"`,
		`  [1234] text "1234, 51234"`:    `  [1234] text "[masked], 51234"`,
		"unmasked [masked]":              "unmasked [masked]",
	} {
		if got := r.Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestWriterMasksWhileOthersLearn(t *testing.T) {
	r := New()
	var group sync.WaitGroup
	for _, secret := range []string{"first-secret", "second-secret", "third-secret"} {
		group.Go(func() {
			r.Learn(secret)
			var out strings.Builder
			line := "typed " + secret + "\n"
			if n, err := r.Writer(&out).Write([]byte(line)); n != len(line) || err != nil || out.String() != "typed [masked]\n" {
				t.Errorf("wrote %q: %d, %v", out.String(), n, err)
			}
		})
	}
	group.Wait()
}

func TestSecretLooking(t *testing.T) {
	got := SecretLooking("Token 9fceb02d0ae598e95dc970b7 for JavaScript-client on 2026-01-05, v1.25.5 at https://a.invalid/x9y8z7w6. " +
		"Codes: a1b2c-3d4e5, 48211937. Key JBSW Y3DP EHPK 3PXP. Generated successfully: read:repository.")
	if diff := cmp.Diff([]string{"48211937", "9fceb02d0ae598e95dc970b7", "JBSW Y3DP EHPK 3PXP", "a1b2c-3d4e5"}, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzText(f *testing.F) {
	f.Add("hunter22", "https://u:hunter22@a.invalid/?token=4242424242424242&x=%3Fkey%3D1")
	f.Add("d]x[", "[masked]x[masked]")
	f.Fuzz(func(t *testing.T, secret, text string) {
		r := New()
		r.Learn(secret)
		once := r.Text(text + secret)
		if twice := r.Text(once); twice != once {
			t.Errorf("%q became %q", once, twice)
		}
		if len([]rune(strings.TrimSpace(secret))) > len(Mask) && strings.Contains(once, secret) {
			t.Errorf("%q is left in %q", secret, once)
		}
	})
}

func BenchmarkContent(b *testing.B) {
	r := New()
	r.Learn("correct horse & battery")
	for b.Loop() {
		r.Content(`[12] link "The history of the city from 1850 to 1914" https://a.invalid/wiki/History?page=2`)
	}
}
