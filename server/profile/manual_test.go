package profile

import (
	"os"
	"regexp"
	"testing"
)

func TestTheManualsExamplesAreValid(t *testing.T) {
	example := regexp.MustCompile("(?s)```jsonc\n(.*?)```")
	for _, page := range []string{"../../docs/profile.md", "../../docs/permissions.md"} {
		text, err := os.ReadFile(page)
		must(t, err)
		examples := example.FindAllSubmatch(text, -1)
		if len(examples) == 0 {
			t.Errorf("%s has no example", page)
		}
		for _, found := range examples {
			if _, err := Parse(page, found[1]); err != nil {
				t.Error(err)
			}
		}
	}
}
