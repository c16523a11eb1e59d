package gate

import (
	"net/url"
	"slices"
	"strings"

	"diwall/server/browser/page"
	"diwall/server/fault"
	"diwall/server/outline"
	"diwall/server/redact"
)

const useReplace = "To change a part of a field and keep the rest, call fill with replace (the words to change) and text."

// refuseLosses refuses an action that would write a mask or a cut value in place of the real one, or write over what
// the model could not see.
func (c *Call) refuseLosses(action Action) error {
	shown := c.Mask(action.Overwrites)
	hidesParts := shown != action.Overwrites
	// A text that holds the mask as plain words, such as this product's manual, may keep them.
	quotesMask := !hidesParts && strings.Contains(shown, redact.Mask)
	address := unescaped(action.Address)
	switch {
	case holdsMask(action.Text) && !quotesMask:
		return fault.New(fault.SensitiveValueRefused, "The text holds %s, which would take the place of a secret.",
			redact.Mask).
			WithHint(useReplace)
	case holdsMask(address):
		return fault.New(fault.SensitiveValueRefused, "The address holds %s in place of a secret.", redact.Mask).
			WithHint("Click the page's link, which has the real address.")
	case outline.IsCut(address) || strings.HasSuffix(address, "…") && len(action.Address) >= longAddress:
		return fault.New(fault.InvalidArguments, "The address was cut when it was shown.").
			WithHint("Click the page's link, which has all of it.")
	case outline.IsCut(action.Text) || outline.DropsUnseenRest(action.Text, shown):
		return fault.New(fault.InvalidArguments, "The text is only the part that was shown of a longer one.").
			WithHint(useReplace + " To drop the rest on purpose, first fill with an empty text.")
	case c.hasUnseenParts(action.Alters):
		return fault.New(fault.SensitiveValueRefused, "The field holds masked text, which this key could damage or uncover.").
			WithHint(useReplace + " Keys that move, and shortcuts such as Control+Enter, work here.")
	case hidesParts && action.Text != "" && shown != redact.Mask && !c.gate.typedLast(c, action.Overwrites):
		return fault.New(fault.SensitiveValueRefused, "The field holds masked parts, which a new text would erase.").
			WithHint(useReplace + " To erase them on purpose, first fill with an empty text.")
	}
	return nil
}

// hasUnseenParts reports a field with masked text that the model did not type itself.
func (c *Call) hasUnseenParts(field page.FieldText) bool {
	return field.Masked || field.Text != nil && c.Mask(*field.Text) != *field.Text && !c.gate.typedLast(c, *field.Text)
}

// longAddress is about where results cut an address.
const longAddress = 900

func holdsMask(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, redact.Mask) || strings.Contains(text, "%5bmasked%5d") ||
		strings.Contains(text, `\[masked\]`)
}

// unescaped undoes the escaping of an address, and of the addresses in its parameters.
func unescaped(address string) string {
	for {
		plain, err := url.PathUnescape(address)
		if err != nil || plain == address {
			return address
		}
		address = plain
	}
}

// typedText is the model's latest text for a field. It knows all of that, masked or not.
type typedText struct {
	field [2]any // its document and its id there
	text  string
}

func (c *Call) typed(text string) typedText {
	return typedText{[2]any{c.Element.Document(), c.Element.Facts.ID}, strings.TrimSpace(text)}
}

func (g *Gate) noteTyped(c *Call, action Action) {
	const kept = 8
	if c.Element == nil || action.Text == "" {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.typed = append(g.typed[max(0, len(g.typed)-kept+1):], c.typed(action.Text))
}

func (g *Gate) typedLast(c *Call, text string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Contains(g.typed, c.typed(text))
}
