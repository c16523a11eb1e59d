package download

import (
	"context"
	"net/http"
	"strings"
	"testing"
)

func TestWhetherADownloadIsWhole(t *testing.T) {
	rows := strings.Repeat("7,\"Lyon, FR\",paid,12\r\n", 4000)
	sized, gzipped := http.Header{"Content-Length": {"4"}}, http.Header{"Content-Length": {"4"}, "Content-Encoding": {"gzip"}}
	for _, c := range []struct {
		name, content string
		headers       http.Header
		want          string
	}{
		{"a.txt", "abcd", sized, "whole"},
		{"a.txt", "ab", sized, "cut"},
		{"a.txt", "abcdef", gzipped, "doubtful"},
		{"a.txt", "a\nb\n", nil, "whole"},
		{"a.txt", "", nil, "whole"},
		{"a.pdf", "%PDF-1.4 x %%EOF", nil, "whole"},
		{"a.pdf", "%PDF-1.4 x\n", nil, "cut"},
		{"a.json", "[{\"a\":1}]\n", gzipped, "whole"},
		{"a.json", "[{\"a\":1},\n", gzipped, "cut"},
		{"a.XML", "<a><b>te", nil, "cut"},
		{"a.csv", rows, nil, "doubtful"},
		{"a.csv", rows + "8,\"Cork, I", nil, "cut"},
		{"a.csv", rows + "8,Cork,paid,1", nil, "doubtful"},
		{"a.csv", rows[:len(rows)/100] + "Total,480", nil, "doubtful"},
		{"a.csv", rows + "30 rows", nil, "doubtful"},
	} {
		rest := []byte(c.content)
		b := newBody(func(context.Context) (chunk []byte, _ error) {
			chunk, rest = rest[:min(3, len(rest))], rest[min(3, len(rest)):]
			return chunk, nil
		}, c.name, c.headers)
		chunk, err := b.read(t.Context())
		for len(chunk) > 0 {
			chunk, err = b.read(t.Context())
		}
		got := "whole"
		if err != nil {
			got = "cut"
		} else if b.mayBeCut() {
			got = "doubtful"
		}
		if got != c.want {
			t.Errorf("%s that ends in %q is %s, want %s", c.name, c.content[max(0, len(c.content)-20):], got, c.want)
		}
	}
}
