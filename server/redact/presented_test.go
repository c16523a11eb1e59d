package redact

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

func TestWhatATextPresentsAsASecret(t *testing.T) {
	cases, err := os.ReadFile("testdata/texts.txt")
	if err != nil {
		t.Fatal(err)
	}
	secret := regexp.MustCompile(`⟦.*?⟧`)
	for line := range strings.Lines(string(cases)) {
		marked := strings.NewReplacer("⏎", "\n", "⇥", "\t").Replace(strings.TrimSpace(line))
		if marked == "" || marked[0] == '#' {
			continue
		}
		for _, lineEnd := range []string{"\n", "\r\n"} {
			marked := strings.ReplaceAll(marked, "\n", lineEnd)
			text, want := strings.NewReplacer("⟦", "", "⟧", "").Replace(marked), secret.ReplaceAllString(marked, Mask)
			if got := New().Content(text); got != want {
				t.Errorf("got  %q\nwant %q", got, want)
				break
			}
			if again := New().Content(want); again != want {
				t.Errorf("masking %q again gave %q", want, again)
			}
		}
	}
}

func TestOnePageDoesNotSpoilTheNext(t *testing.T) {
	r := New()
	r.Content("POSTGRES_PASSWORD=postgres\nADMIN_PASSWORD=123456\nSMTP_PASSWORD=my-secret\nAPI_PASSWORD=Xk3vv9Qp")
	const ordinary = "postgresql://db/postgres, order 123456, my-secret"
	if got := r.Content(ordinary + " Xk3vv9Qp"); got != ordinary+" "+Mask {
		t.Errorf("got %q", got)
	}
}

func TestAPartIsJudgedWithItsSurroundings(t *testing.T) {
	if got := New().Part("login,password\n", "erin,tiger\nfrank,Plum", "!tree7\n"); got != "erin,[masked]\nfrank,[masked]" {
		t.Errorf("got %q", got)
	}
}

func TestForgeryTokensAreMaskedAsParametersOnly(t *testing.T) {
	r := New()
	const token = "5b05a90c9ebee42c783e"
	if r.CarriesForgeryToken("/?do=revert&st=" + token) {
		t.Error("a token that no page showed counts")
	}
	r.RememberForgeryToken(token)
	if !r.CarriesForgeryToken("/?do=revert&st="+token) || !r.CarriesForgeryToken("/?_wpnonce=1f") {
		t.Error("a token does not count")
	}
	if got, want := r.Text("/?st="+token+" /files/"+token), "/?st=[masked] /files/"+token; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func manySecrets(count int) []string {
	random := rand.New(rand.NewPCG(1, 2))
	secrets := make([]string, count)
	for i := range secrets {
		secrets[i] = fmt.Sprintf("%x", random.Uint64()) + []string{"a1b2", "+/Q="}[i%20/19]
	}
	return secrets
}

func TestWhatPagesShowedIsBounded(t *testing.T) {
	r, secrets := New(), manySecrets(600_000)
	for _, secret := range secrets {
		r.shown.add([]string{secret})
	}
	for _, secret := range secrets[len(secrets)-100_000:] {
		if !r.shown.has(secret) {
			t.Fatalf("%q, among the latest 100,000, is forgotten", secret)
		}
	}
	if r.shown.has(secrets[0]) {
		t.Error("nothing is forgotten")
	}
}

// BenchmarkRemembered shows that masking costs the same however many secrets pages have shown.
func BenchmarkRemembered(b *testing.B) {
	for _, count := range []int{1, 6000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			r := New()
			for _, secret := range manySecrets(count) {
				r.Remember(secret)
			}
			for b.Loop() {
				r.Content(`The history of the city from 1850 to 1914, at https://a.invalid/wiki/History?page=2`)
			}
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "MiB")
			runtime.KeepAlive(r)
		})
	}
}

func FuzzContent(f *testing.F) {
	f.Add("a,password\n\"x\",\"y\nDB_PASSWORD='z\\")
	f.Add("Your code is 123 456: <password>x</ --token \"")
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range New().Hidden(text) {
			if s.Start < 0 || s.Start > s.End || s.End > len(text) {
				t.Errorf("%v is not in the text", s)
			}
		}
	})
}
