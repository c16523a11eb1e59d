package profile

import (
	"slices"
	"strconv"
	"strings"
)

// Trace holds the settings whose changes are journaled, each as a sorted array. Its JSON form is the
// baseline file. A key that is absent has its default, so nil stands for a missing baseline.
type Trace map[string][]string

var tracedKeys = []string{AllowedOrigins, ConfirmEachChange, "local_model_origins", "origin_policy", "permissions", "upload_dirs", "secrets_dir"}

// Trace returns the traced settings. The three lists and the policy are always present.
func (p *Profile) Trace() Trace {
	trace := Trace{
		AllowedOrigins:        p.AllowedOrigins.Strings(),
		ConfirmEachChange:     p.ConfirmEachChange.Strings(),
		"local_model_origins": p.LocalModelOrigins.Strings(),
		"origin_policy":       {string(p.OriginPolicy)},
	}
	add := func(key, prefix string, values ...string) {
		for _, value := range values {
			if value != "" {
				trace[key] = append(trace[key], prefix+value)
			}
		}
	}
	add("permissions", "mode=", string(p.Permissions.Mode))
	add("permissions", "allowed_tools=", p.Permissions.Rules.Allowed...)
	add("permissions", "disallowed_tools=", p.Permissions.Rules.Disallowed...)
	add("permissions", "read_only_origins=", p.Permissions.ReadOnlyOrigins.Strings()...)
	for _, intent := range p.Permissions.Intents {
		add("permissions", "intents=", strconv.Quote(intent))
	}
	if judge := p.Permissions.Classifier; judge != nil {
		add("permissions", "classifier.url=", judge.URL)
		add("permissions", "classifier.model=", judge.Model)
		add("permissions", "classifier.api_key_env=", judge.APIKeyEnv)
	}
	add("upload_dirs", "", p.UploadDirs...)
	add("secrets_dir", "", p.SecretsDir)
	for _, values := range trace {
		slices.Sort(values)
	}
	return trace
}

// Change is what one traced setting gained and lost. Neither array is nil.
type Change struct {
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
}

// Changes maps a setting to its change. Its JSON form is the "changes" of a profile_changed line.
type Changes map[string]Change

// Since returns how t differs from an earlier trace; it is empty if only the order does.
func (t Trace) Since(earlier Trace) Changes {
	changes := Changes{}
	for _, key := range tracedKeys {
		if now, before := t.values(key), earlier.values(key); !slices.Equal(now, before) {
			if change := (Change{without(now, before), without(before, now)}); len(change.Added)+len(change.Removed) > 0 {
				changes[key] = change
			}
		}
	}
	return changes
}

func (t Trace) values(key string) []string {
	if key == "origin_policy" && len(t[key]) == 0 {
		return []string{string(Default().OriginPolicy)}
	}
	return t[key]
}

func without(values, unwanted []string) []string {
	unwanted = slices.Sorted(slices.Values(unwanted))
	kept := []string{}
	for _, value := range values {
		if _, found := slices.BinarySearch(unwanted, value); !found {
			kept = append(kept, value)
		}
	}
	slices.Sort(kept)
	return kept
}

// Notice returns the line that status carries, such as "profile_changed : origin_policy +open -strict".
func (c Changes) Notice() string {
	var parts []string
	for _, key := range tracedKeys {
		change, changed := c[key]
		if !changed {
			continue
		}
		words := []string{key}
		for _, value := range change.Added {
			words = append(words, "+"+value)
		}
		for _, value := range change.Removed {
			words = append(words, "-"+value)
		}
		parts = append(parts, strings.Join(words, " "))
	}
	return "profile_changed : " + strings.Join(parts, " ; ")
}
