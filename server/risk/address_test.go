package risk

import (
	"strings"
	"testing"
)

func TestAddress(t *testing.T) {
	for path, want := range map[string]Category{
		"/account/delete?confirm=1":              Deletion,
		"/post.php?action=delete&nonce=9f":       Deletion,
		"/post.php?action=trash&_wpnonce=9f":     Deletion,
		"/files?delete=7":                        Deletion,
		"/delete.php?id=7":                       Deletion,
		"/files/7?_method=DELETE":                Deletion,
		"/pay?amount=20&to=bob":                  Payment,
		"/checkout?confirm=yes":                  Payment,
		"/keys/rotate?csrf=1f":                   SecretChange,
		"/account?new_password=hunter22":         SecretChange,
		"/account/delete":                        "",
		"/account/delete?confirm=0":              "",
		"/search?q=delete+account&id=1":          "",
		"/password/reset?token=9f":               "",
		"/cart/remove?id=3&nonce=9f":             "",
		"/checkout?token=9f":                     "",
		"/issues?state=closed&type=all&labels=1": "",
	} {
		if got := joined(JudgeAddress(site + path).Findings); got != string(want) {
			t.Errorf("JudgeAddress(%s) = %q, want %q", path, got, want)
		}
	}
}

func joined(found []Finding) string {
	var names []string
	for _, category := range Categories(found) {
		names = append(names, string(category))
	}
	return strings.Join(names, ",")
}
