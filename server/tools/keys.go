package tools

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"diwall/server/browser/page"
	"diwall/server/gate"
	"diwall/server/naming"
	"diwall/server/policy"
	"diwall/server/risk"
)

// chord is a key with its modifiers.
type chord struct {
	// key is in its plainest spelling: "Enter" for NumpadEnter, "a" for KeyA or A.
	key                 string
	command, alt, shift bool
}

var (
	keyAliases = map[string]string{
		"NumpadEnter": "Enter", "\n": "Enter", "\r": "Enter", " ": "Space", "\t": "Tab",
		"NumpadDecimal": "Delete", "Numpad0": "Insert",
		"Numpad1": "End", "Numpad2": "ArrowDown", "Numpad3": "PageDown", "Numpad4": "ArrowLeft", "Numpad6": "ArrowRight",
		"Numpad7": "Home", "Numpad8": "ArrowUp", "Numpad9": "PageUp",
	}
	movingKeys   = strings.Fields("ArrowUp ArrowDown ArrowLeft ArrowRight PageUp PageDown Home End")
	modifierKeys = strings.Fields("Shift Control Alt Meta ControlOrMeta")
	silentKeys   = strings.Fields("Enter Tab Escape Backspace Delete Insert CapsLock NumLock ScrollLock Pause " +
		"F1 F2 F3 F4 F6 F7 F8 F9 F10")

	// The keys of the clipboard and of the browser itself: alone, with Control or Meta, with Shift too, and with Alt.
	// The browser ignores keys that come from the server, so its own would only seem to have worked.
	browserKeys      = strings.Fields("F5 F11 F12 ContextMenu PrintScreen Copy Cut Paste")
	commandKeys      = strings.Fields("c v x Insert t n w q l r Tab PageUp PageDown F4 + - = 0 Equal Minus")
	commandShiftKeys = strings.Fields("i j")
	shiftKeys        = strings.Fields("Insert Delete F10")
	altKeys          = strings.Fields("ArrowLeft ArrowRight Home F4 Tab Space")
)

var namedKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(Space|Backquote|Minus|Equal|Backslash|Bracket(Left|Right)|` +
		`Semicolon|Quote|Comma|Period|Slash|Numpad(5|Add|Subtract|Multiply|Divide))$`)
})

// parseChord reads Playwright's spelling, in which the last "+" may be the key itself.
func parseChord(spelled string) (parsed chord, err error) {
	key := spelled
	for {
		modifier, rest, found := strings.Cut(key, "+")
		if !found || rest == "" {
			break
		}
		switch plainModifier(modifier) {
		case "Control", "Meta", "ControlOrMeta":
			parsed.command = true
		case "Alt":
			parsed.alt = true
		case "Shift":
			parsed.shift = true
		default:
			return parsed, invalid("key must be one key, after any of Control+, Shift+, Alt+ and Meta+.")
		}
		key = rest
	}
	if alias, ok := keyAliases[key]; ok {
		key = alias
	}
	if letter := strings.TrimPrefix(strings.TrimPrefix(key, "Key"), "Digit"); utf8.RuneCountInString(letter) == 1 {
		key = strings.ToLower(letter)
	}
	parsed.key = key
	// A character outside ASCII is typed, not pressed, so it takes no modifier.
	isPlainCharacter := utf8.RuneCountInString(key) == 1 && key[0] > ' ' &&
		(key[0] <= '~' || key == strings.ToLower(spelled))
	if !isPlainCharacter && !parsed.isModifier() && !namedKey().MatchString(key) &&
		!slices.Contains(slices.Concat(movingKeys, silentKeys, browserKeys), key) {
		return parsed, invalid(
			"Unknown key. Use Playwright's names, such as Enter, ArrowDown or Control+a; for text, use fill.")
	}
	return parsed, nil
}

func plainModifier(key string) string {
	return strings.TrimSuffix(strings.TrimSuffix(key, "Left"), "Right")
}

func (c chord) leavesThePage() bool {
	return slices.Contains(browserKeys, c.key) ||
		c.command && slices.Contains(commandKeys, c.key) ||
		c.command && c.shift && slices.Contains(commandShiftKeys, c.key) ||
		c.shift && slices.Contains(shiftKeys, c.key) ||
		c.alt && slices.Contains(altKeys, c.key)
}

// asPressed respells a letter after Shift by its key, for which Playwright gives the capital as a keyboard does.
func (c chord) asPressed(spelled string) string {
	modifiers, isSmallLetter := strings.CutSuffix(spelled, "+"+c.key)
	if c.shift && isSmallLetter && len(c.key) == 1 && "a" <= c.key && c.key <= "z" {
		return modifiers + "+Key" + strings.ToUpper(c.key)
	}
	return spelled
}

func (c chord) isModifier() bool { return slices.Contains(modifierKeys, plainModifier(c.key)) }

// types reports whether the chord may put a character into a field.
func (c chord) types() bool {
	return !c.command && !c.isModifier() && !slices.Contains(movingKeys, c.key) && !slices.Contains(silentKeys, c.key)
}

// altersText reports whether the chord adds to a field's text, or takes from it, at the cursor.
func (c chord) altersText(facts page.ElementFacts) bool {
	breaksLine := c.key == "Enter" && facts.Multiline && !c.command
	return facts.TakesText && (c.types() || breaksLine || c.key == "Backspace" || c.key == "Delete")
}

// effectOn classes the key by what it does to the element that has the focus.
func (c chord) effectOn(facts page.ElementFacts) policy.Effect {
	moves, plain := slices.Contains(movingKeys, c.key), !c.command && !c.alt
	switch {
	case c.isModifier(), c.key == "Tab" && plain:
		return policy.Read
	case moves && facts.ArrowsChange:
		return policy.Edit
	case moves && !c.alt, c.key == "Space" && plain && facts.IsPage:
		return policy.Read
	case c.key == "Enter" && plain && facts.Multiline, c.key == "Space" && plain && isPlainToggle(facts):
		return policy.Edit
	case facts.TakesText && !c.alt && (c.types() || slices.Contains(strings.Fields("Backspace Delete a z y"), c.key)):
		return policy.Edit
	case facts.IsNativeSelect && c.types() && plain && c.key != "Space":
		return policy.Edit
	}
	return policy.Opaque
}

// activates reports whether the key presses the element, or its form's button.
func (c chord) activates(facts page.ElementFacts) bool {
	return !facts.IsPage && (c.key == "Enter" && !facts.Multiline || c.key == "Space" && !facts.TakesText)
}

func init() {
	define(Tool{
		Name:        "press_key",
		Description: "Press a key or chord (Enter, Escape, ArrowDown, Control+a) on a target, or where the focus is.",
		effect:      policy.Read, isStep: true,
	}, planPressKey)
}

type keyArguments struct {
	maybeOnElement
	Key string `json:"key" range:"1,60"`
	noted
}

func (a keyArguments) check() error {
	_, err := parseChord(a.Key)
	return err
}

// target is never nil: without a mark it stands for the focus.
func (a keyArguments) target() *gate.Target {
	pressed, _ := parseChord(a.Key)
	target := a.targetFor(naming.ToStrike)
	target.Enter = pressed.key == "Enter"
	return target
}

func planPressKey(view *gate.View, args keyArguments) (gate.Action, error) {
	facts, key := view.Element, args.Key
	pressed, _ := parseChord(key)
	if pressed.leavesThePage() {
		return unsupported(
			"That key reaches the clipboard or the browser itself. Use fill, navigate or the page's own controls.")
	}
	if facts.Secrecy != "" && (pressed.types() || strings.Contains(key, "Numpad") && pressed.key != "Enter") {
		return gate.Action{}, errSensitiveField()
	}
	action := view.Judge(risk.Gesture{
		Control: view.Control(), Presses: pressed.activates(facts),
		Key: pressed.key, Command: pressed.command, Alt: pressed.alt, Shift: pressed.shift,
		Typed: key,
	})
	action.Effect, action.Key = pressed.effectOn(facts), key
	action.Do = func(call *gate.Call) error { return call.Tab.Press(call.Ctx, call.Element, pressed.asPressed(key)) }
	var err error
	if facts.Secrecy == "" && pressed.altersText(facts) { // A sensitive field stays masked whatever it holds.
		action.Alters, err = view.DrawnFieldText()
	}
	return action, err
}
