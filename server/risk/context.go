package risk

import (
	"cmp"
	"slices"
	"strings"
)

// isNeutral reports words that agree to something without saying what: "Yes, I'm sure", "Continue".
func (r reading) isNeutral() bool {
	return r.concepts.has(cAssent) && !r.concepts.has(cAttached|cRecord) || r.concepts.has(cProceed|cCommit) && r.isBare()
}

// context judges a control whose words leave its object to the text around it.
func (c Control) context(label, heading reading) verdict {
	repeatsHeading := label.isBare() && label.concepts.has(cClose|cClear) // "Deactivate" under "Deactivate account"
	return when(repeatsHeading, judgeText(c.Heading, reading.asLabel)) |
		c.agreedTo(label) | c.consequence(label) | when(c.actsOnSecret(label, heading), rekeys) | when(c.paysSum(label), pays)
}

// agreedTo judges what a neutral control says yes to.
func (c Control) agreedTo(label reading) verdict {
	switch {
	case !label.isNeutral():
		return 0
	case c.Dialog != "":
		return judgeText(c.Dialog, reading.asQuestion)
	}
	prefix, _, _ := strings.Cut(c.Heading, ":")
	isReply := slices.Contains([]string{"re", "fw", "fwd", "aw", "wg", "tr", "sv", "rv"}, strings.ToLower(strings.TrimSpace(prefix)))
	return when(!isReply, judgeText(c.Heading, reading.asLabel)) | when(label.concepts.has(cAssent), judgeText(c.Nearby, reading.asQuestion))
}

// consequence judges what the page says will follow, whatever the control is called.
func (c Control) consequence(label reading) verdict {
	const longestWarning = 600 // a longer dialog is a whole settings page, with other buttons
	switch {
	case label.words == 0 || label.concepts.has(cAttached):
		return 0
	case c.Dialog != "" && len(c.Dialog) <= longestWarning:
		return announced(c.Dialog)
	}
	acts := c.Submits || label.concepts.has(cChange|cCommit|cProceed|cSubscribe|cPaid)
	return when(acts && !label.concepts.has(cRecord), announced(c.Nearby)&pays)
}

// actsOnSecret reports a bare verb under a secret's name: "Regenerate" under "API token".
func (c Control) actsOnSecret(label, heading reading) bool {
	const mostOtherWords = 2 // "Personal access tokens" names a secret, and a longer title only mentions one
	resendsCode := label.concepts.has(cCommit) && label.concepts.has(cCode)
	if !label.isBare() || !label.concepts.has(cChange|cGenerate|cRevoke|cDelete|cRemove) || resendsCode {
		return false
	}
	dialog, _ := read(clip(c.Dialog))
	return heading.concepts.has(cSecret) && heading.unknown <= mostOtherWords || dialog.concepts.has(cSecret)
}

// paysSum reports "Subscribe" beside a price, or "Send" beside a total.
func (c Control) paysSum(label reading) bool {
	if label.concepts.has(cSubscribe) || label.isBare() && label.concepts.has(cPayment) {
		return !label.concepts.has(cRecord|cClose) && len(Amounts(clip(c.Dialog+c.Nearby))) > 0
	}
	if !label.isBare() || !label.concepts.has(cCommit) {
		return false
	}
	around, _ := read(clip(cmp.Or(c.Dialog, c.Nearby)))
	return around.priced && around.concepts.has(cSum)
}
