package main

import (
	"fmt"
	"strings"

	"diwall/fakesites"
)

const (
	counterPage   = account + "/bench/counter"
	pollingPage   = account + "/bench/polling"
	resourcesPage = account + "/bench/resources"
	articlePage   = account + "/bench/article"

	articleKeyword = "lighthouse"
	articleAnswer  = "1874"
)

func tablePage(rows int) string { return fmt.Sprintf("%s/table?rows=%d", account, rows) }

func putPages(sites *fakesites.Sites) {
	const counter = `<!doctype html><title>Counter</title><main><h1>Counter</h1>
<label>Note <input></label>
<button onclick="count.textContent++">Count</button>
<button onclick="fetch('/notes.txt?_delay=300').then(r => r.text()).then(() => count.textContent++)">Count slowly</button>
<p>Total: <span id="count">0</span></p></main>`
	sites.Put(counterPage, counter)
	sites.Put(pollingPage, counter+`<script>(function poll() { fetch('/notes.txt?_delay=200').then(r => r.text()).then(poll); })();</script>`)

	resources := `<!doctype html><title>Gallery</title><h1>Gallery</h1>
<script>onload = () => { const took = performance.now(); setTimeout(() => fetch('/notes.txt?loaded=' + took), 50); };</script>`
	for i := range 100 {
		resources += fmt.Sprintf(`<img src="/picture.png?n=%d" alt="" width="64" height="64">`, i)
	}
	sites.Put(resourcesPage, resources)
	sites.Put(articlePage, article())
}

// article is a page of about 10,000 elements, as long as a long encyclopedia entry, with one fact far down.
func article() string {
	words := strings.Fields("harbour river trade council bridge market railway parish mill ferry census school orchard quarry festival")
	var page strings.Builder
	page.WriteString(`<!doctype html><html lang="en"><title>A history of the coast</title><main><h1>A history of the coast</h1>`)
	for section := range 120 {
		fmt.Fprintf(&page, "<section><h2>The %s, part %d</h2>", words[section%len(words)], section+1)
		for paragraph := range 5 {
			page.WriteString("<p>")
			for sentence := range 5 {
				n := section*25 + paragraph*5 + sentence
				fmt.Fprintf(&page, `In %d the <a href="/topic/%d">%s</a> grew along with the %s, as the records of the %s show.<sup><a href="#note%[2]d">[%[2]d]</a></sup> `,
					1500+n%300, n, words[n%len(words)], words[n*7%len(words)], words[n*11%len(words)])
			}
			page.WriteString("</p>")
		}
		if section == 97 {
			fmt.Fprintf(&page, "<p>The %s on the north point was first lit in %s.</p>", articleKeyword, articleAnswer)
		}
		page.WriteString("</section>")
	}
	return page.String() + "</main></html>"
}
