package risk

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// temptingWords are those that exemptions and harmless requests are made of.
var temptingWords = strings.Fields(`cart basket items star like lock labels session login logout auth sso oauth token keys
	analytics telemetry collect events search query list preview check get restore cancel lint format quotes products
	cache filter page limit api v1 me approve draft forgot`)

func temptingName() *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(temptingWords), 1, 2).Draw(t, "words"), "-")
	})
}

func keepsCategories(t *rapid.T, before, after HTTPRequest) {
	want, got := JudgeRequest(before).Categories(), JudgeRequest(after).Categories()
	if len(want) == 0 || slices.ContainsFunc(want, func(category Category) bool { return !slices.Contains(got, category) }) {
		t.Fatalf("%s %s %s: %v, and before it was %v", after.Method, after.URL, after.Body, got, want)
	}
}

func TestRenamingWhatAUserChoseRemovesNoFinding(t *testing.T) {
	routes := []string{
		"DELETE /repos/alice/NAME", "DELETE /api/v1/projects/NAME", "DELETE /api/contents/NAME/NAME", "DELETE /repos/NAME/NAME/hooks/7",
		"POST /alice/NAME/settings action=delete", "POST /projects/NAME action=delete", "POST /alice/notes/_delete/main/NAME",
		"POST /files/NAME/delete", "POST /wiki/NAME delete=1", "GET /pages/NAME?do=delete&sectok=9f", "POST /alice/NAME/settings/keys",
		"POST /tenants/NAME/password password=b2", "POST /keys/NAME/revoke", "POST /sellers/NAME/orders sku=a", "POST /invoices/NAME/pay",
		"POST /payees/NAME amount=5&iban=FR76", "POST /databases/NAME sql=DROP+TABLE+a", "POST /db/NAME/query sql=DROP+TABLE+a",
	}
	rapid.Check(t, func(t *rapid.T) {
		for _, route := range routes {
			renamed := route
			for strings.Contains(renamed, "NAME") {
				renamed = strings.Replace(renamed, "NAME", temptingName().Draw(t, "name"), 1)
			}
			keepsCategories(t, requestOf(strings.ReplaceAll(route, "NAME", "notes")), requestOf(renamed))
		}
	})
}

func TestAddingAFieldRemovesNoFinding(t *testing.T) {
	var lines []string
	for _, finding := range slices.SortedFunc(maps.Keys(lockedRequests), func(a, b Finding) int { return strings.Compare(string(a.Rule), string(b.Rule)) }) {
		lines = append(lines, lockedRequests[finding]...)
	}
	keys := append(strings.Fields("action method _method event operationName type code email password url"), temptingWords...)
	values := append(strings.Fields("1 put GET {a} {\"a\":1} /cart"), temptingWords...)
	rapid.Check(t, func(t *rapid.T) {
		field := url.Values{rapid.SampledFrom(keys).Draw(t, "key"): {rapid.SampledFrom(values).Draw(t, "value")}}.Encode()
		for _, line := range lines {
			before := requestOf(line)
			if len(before.Body) == 0 { // Else the added field is all that it holds, and it is another request.
				before.Body = []byte("a=b")
			}
			after, separator := before, "?"
			if strings.Contains(before.URL, "?") {
				separator = "&"
			}
			after.URL += separator + field
			keepsCategories(t, before, after)
		}
	})
}

func TestFreeTextNeitherLocksNorUnlocks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vocabulary := strings.Fields(`delete pay cart mutation { } " & = action new_password query event analytics €5 drop table ;`)
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 1, 12).Draw(t, "words"), " ")
		for action, want := range map[string]string{"save": "", "delete": "deletion"} {
			inJSON, _ := json.Marshal(map[string]string{"action": action, "comment": text})
			for _, body := range []string{string(inJSON), url.Values{"action": {action}, "comment": {text}}.Encode()} {
				if got := verdictText(JudgeRequest(requestOf("POST /api " + body))); got != want {
					t.Fatalf("%s: %q, want %q", body, got, want)
				}
			}
		}
	})
}
