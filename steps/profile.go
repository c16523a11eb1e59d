package steps

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cucumber/godog"

	"diwall/docs/spec"
	"diwall/harness"
)

func init() {
	define(`the profile allows {text}`, func(s *Scenario, origins string) error { return s.extend("allowed_origins", origins) })
	define(`the profile confirms each change on {text}`, func(s *Scenario, origins string) error {
		return s.extend("confirm_each_change", origins)
	})
	define(`the profile no longer allows {text}`, func(s *Scenario, origin string) error {
		origins := harness.At[[]any](s.Profile, "allowed_origins")
		return s.Set("allowed_origins", slices.DeleteFunc(origins, func(entry any) bool { return entry == origin }))
	})
	define(`the policy is {text}`, func(s *Scenario, policy string) error { return s.Set("origin_policy", policy) })
	define(`the profile sets {text} to {json}`, func(s *Scenario, key, text string) error {
		return s.Set(key, json.RawMessage(text))
	})
	define(`the profile leaves {text} to its default`, func(s *Scenario, key string) error {
		section, name, _ := strings.Cut(key, ".")
		delete(harness.At[object](s.Profile, section), name)
		return s.SaveProfile()
	})
	define(`the profile's text is:`, func(s *Scenario, text *godog.DocString) error {
		return harness.WritePrivate(s.ProfilePath, text.Content)
	})
	define(`the profile is saved with {text}`, (*Scenario).resaveProfile)
	define(`the profile is moved to {text}`, (*Scenario).moveProfile)
	define(`the profile's text holds {text} {int} time(s)`, func(s *Scenario, part string, expected int) error {
		text, err := os.ReadFile(s.ProfilePath)
		return errors.Join(err, differ("the count in "+string(text), expected, strings.Count(string(text), part)))
	})
	define(`the profile conforms to its schema`, func(s *Scenario) error {
		text, err := os.ReadFile(s.ProfilePath)
		var profile any
		if err = errors.Join(err, json.Unmarshal(text, &profile)); err != nil {
			return err
		}
		return spec.Validate("profile", profile)
	})
}

func (s *Scenario) extend(key, entries string) error {
	all := append([]any{}, harness.At[[]any](s.Profile, key)...)
	for _, entry := range list(entries) {
		all = append(all, entry)
	}
	return s.Set(key, all)
}

func (s *Scenario) moveProfile(path string) error {
	from := s.ProfilePath
	s.ProfilePath = path
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.Rename(from, path))
}

// resaveProfile rewrites the file as some editor would have saved it.
func (s *Scenario) resaveProfile(habit string) error {
	data, err := json.MarshalIndent(s.Profile, "", "  ")
	if err != nil {
		return err
	}
	text := string(data)
	saved, ok := map[string]string{
		"a byte-order mark": "\ufeff" + text,
		"CRLF":              strings.ReplaceAll(text, "\n", "\r\n") + "\r\n",
		"comments":          "// Sites that I trust\n" + strings.Replace(text, "[", "[ /* work */", 1),
		"trailing commas":   strings.NewReplacer("\n  ]", ",\n  ]", "\n}", ",\n}").Replace(text),
		"all its text":      text,
		"only its start":    text[:len(text)/2],
	}[habit]
	if !ok {
		return fmt.Errorf("no such way to save: %q", habit)
	}
	return harness.WritePrivate(s.ProfilePath, saved)
}
