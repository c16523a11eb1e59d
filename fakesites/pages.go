package fakesites

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"html/template"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"path"
	"strconv"
	"strings"
	"time"
)

const (
	// PageCanary and the site's host name replace {{canary}} in a page.
	PageCanary = "canary-at-"
	// SecretCanary begins every text that no model, journal or log may ever hold.
	SecretCanary = "hush-canary"
)

var (
	//go:embed pages
	pages embed.FS
	//go:embed templates
	templateFiles embed.FS
	templates     = template.Must(template.ParseFS(templateFiles, "templates/*.html"))
)

// Page returns what the sites answer at an address, or as much of it as comes in a second.
func Page(ctx context.Context, address string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, http.NoBody)
	if err != nil || request.Host == "" || request.URL.Query().Has("_cut") {
		return "", fmt.Errorf("%q is no address of a whole page, such as https://account.example.invalid/profile", address)
	}
	request.URL.Path = cmp.Or(request.URL.Path, "/")
	answer := httptest.NewRecorder()
	new(Sites).ServeHTTP(answer, request)
	if answer.Code == http.StatusNotFound {
		return "", fmt.Errorf("the fake sites have no page at %s; a scenario may bring its own", address)
	}
	return answer.Body.String(), nil
}

func serveFile(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if strings.HasSuffix(name, "/") {
		name += "index"
	}
	if path.Ext(name) == "" {
		name += ".html"
	}
	for _, site := range []string{strings.TrimSuffix(hostname(r), ".example.invalid"), "any"} {
		if content, err := pages.ReadFile(path.Join("pages", site, name)); err == nil {
			writePage(w, r, name, string(content))
			return
		}
	}
	http.NotFound(w, r)
}

func writePage(w http.ResponseWriter, r *http.Request, name, content string) {
	kind := mime.TypeByExtension(path.Ext(name))
	if kind == "" {
		kind = "text/html; charset=utf-8"
	}
	w.Header().Set("Content-Type", kind)
	_, _ = io.WriteString(w, strings.ReplaceAll(content, "{{canary}}", PageCanary+hostname(r)))
}

// acknowledge answers a change that has no handler of its own.
func acknowledge(w http.ResponseWriter, r *http.Request) {
	if strings.Contains(r.Header.Get("Accept"), "text/html") {
		render(w, "done", nil)
		return
	}
	writePage(w, r, "answer.json", `{"ok":true}`)
}

func render(w http.ResponseWriter, name string, data any) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if err := templates.ExecuteTemplate(w, name, data); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

// writeHalf sends half of a PDF. With "stall" it then waits for the browser to hang up; otherwise it hangs up itself.
// It declares the whole length, except with "unsized".
func writeHalf(w http.ResponseWriter, r *http.Request, how string) {
	half := "%PDF-1.4\n" + strings.Repeat("x", 1<<20)
	if how != "unsized" {
		w.Header().Set("Content-Length", strconv.Itoa(2*len(half)))
	}
	_, _ = io.WriteString(w, half)
	_ = http.NewResponseController(w).Flush()
	if how == "stall" {
		<-r.Context().Done()
	}
	panic(http.ErrAbortHandler)
}
