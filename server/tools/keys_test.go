package tools

import (
	"testing"

	"diwall/server/browser/page"
	"diwall/server/policy"
)

func mustParse(t *testing.T, key string) chord {
	t.Helper()
	parsed, err := parseChord(key)
	if err != nil {
		t.Fatalf("%q: %v", key, err)
	}
	return parsed
}

func TestKeysThatLeaveThePageInEverySpelling(t *testing.T) {
	for key, want := range map[string]bool{
		"Control+v": true, "Control+V": true, "Control+KeyV": true, "ControlLeft+v": true, "ControlOrMeta+c": true, "Meta+x": true,
		"Control+Shift+v": true, "Shift+Insert": true, "Shift+Numpad0": true, "Control++": true, "F5": true, "Alt+ArrowLeft": true,
		"Control+Shift+I": true, "Control+a": false, "Control+b": false, "Control+z": false, "Control+Enter": false, "v": false, "+": false,
		"Shift+F10": true, "Control+w": true, "Control+s": false, "Control+Shift+p": false, "Meta+f": false, "F1": false,
	} {
		if got := mustParse(t, key).leavesThePage(); got != want {
			t.Errorf("%q leaves the page: %v, want %v", key, got, want)
		}
	}
}

func TestAChordHasOneKnownKey(t *testing.T) {
	for _, key := range []string{"Enter+a", "a+b", "Space+Shift", "+a", "Control+Return", "enter", "Control+é", "\x00"} {
		if _, err := parseChord(key); err == nil {
			t.Errorf("%q was accepted", key)
		}
	}
}

func TestEverySpellingOfEnterAndSpacePressesAButton(t *testing.T) {
	for _, key := range []string{"Enter", "NumpadEnter", "\n", "\r", "Shift+Enter", "Control+Enter", "Space", " "} {
		pressed, button := mustParse(t, key), page.ElementFacts{Role: "button"}
		if !pressed.activates(button) || pressed.effectOn(button) != policy.Opaque {
			t.Errorf("%q on a button is not judged as a click", key)
		}
	}
}

func TestEffectDependsOnTheFocus(t *testing.T) {
	field, area := page.ElementFacts{TakesText: true}, page.ElementFacts{TakesText: true, Multiline: true}
	list, whole := page.ElementFacts{ArrowsChange: true, IsNativeSelect: true}, page.ElementFacts{IsPage: true}
	for _, c := range []struct {
		key   string
		facts page.ElementFacts
		want  policy.Effect
	}{
		{"Shift+Tab", field, policy.Read},
		{"ArrowLeft", field, policy.Read},
		{"Space", whole, policy.Read},
		{"ArrowDown", list, policy.Edit},
		{"Numpad2", list, policy.Edit},
		{"f", list, policy.Edit},
		{"Backspace", field, policy.Edit},
		{"Enter", area, policy.Edit},
		{"Space", page.ElementFacts{IsToggle: true}, policy.Edit},
		{"Enter", field, policy.Opaque},
		{"Control+Enter", area, policy.Opaque},
		{"Delete", whole, policy.Opaque},
		{"e", whole, policy.Opaque},
	} {
		if got := mustParse(t, c.key).effectOn(c.facts); got != c.want {
			t.Errorf("%q on %+v: effect %v, want %v", c.key, c.facts, got, c.want)
		}
	}
}

func FuzzParseChord(f *testing.F) {
	for _, seed := range []string{"Control+a", "+", "Shift++", "KeyA", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, key string) {
		alone, err := parseChord(key)
		shifted, shiftedErr := parseChord("Shift+" + key)
		if key != "" && shiftedErr == nil && (err != nil || shifted.key != alone.key) {
			t.Errorf("Shift changes how %q is read", key)
		}
	})
}
