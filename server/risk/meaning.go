package risk

import "strings"

// asLabel reads the words as a command.
func (r reading) asLabel() verdict {
	if r.concepts.has(cShow) {
		// A word that only shows in one language can be a name in another: "Visa 4242: pay now".
		return when(r.concepts.has(cPay) && (r.priced || r.concepts.has(cNow)), pays)
	}
	return when(r.commandsPayment(), pays) | when(r.commandsDeletion(), deletes) | when(r.commandsSecretChange(), rekeys)
}

func (r reading) commandsPayment() bool {
	c := r.concepts
	switch {
	case c.has(cPay):
		return true
	case c.has(cClose | cDelete | cRemove | cTransient):
		return false
	case c.has(cRecord | cTopic):
		return r.priced && (c.has(cSubscribe) || c.has(cPayment) && c.has(cCommit))
	case c.has(cSubscribe):
		return r.priced || c.has(cPaid|cNow|cPayment|cCommit)
	case c.has(cPayment):
		return r.priced || c.has(cCommit|cNow) && !r.mayMoveAnything()
	}
	return r.priced && c.has(cCommit|cAssent|cPaid)
}

// mayMoveAnything reports a verb such as "wire" or "transfer" with an object that is not known to be money.
func (r reading) mayMoveAnything() bool {
	return r.concepts.has(cMoves) && r.moneyWords == 1 && r.unknown > 0 && !r.concepts.has(cNow|cAccount)
}

// isAboutTransient reports a cart, a filter or the like as the object, and not as a word of the object's name.
func (r reading) isAboutTransient() bool {
	return r.concepts.has(cTransient) && (r.named == 0 || r.fromTransient || !r.concepts.has(cDelete))
}

func (r reading) commandsDeletion() bool {
	c := r.concepts
	stored := c.has(cAccount | cData)
	switch {
	case r.isAboutTransient() && !stored:
		return false
	case c.has(cDrop) && !c.has(cHere):
		return true
	case c.has(cDelete), c.has(cDeleted) && c.has(cCommit|cProceed|cAssent):
		return true
	case c.has(cRemove):
		return stored || !c.has(cAttached)
	case c.has(cClear):
		return c.has(cData)
	}
	return c.has(cClose) && c.has(cAccount) && !c.has(cRecord|cSignIn|cSecret)
}

func (r reading) commandsSecretChange() bool {
	c := r.concepts
	if c.has(cTopic) {
		return false
	}
	if c.has(cSecret) {
		return c.has(cChange | cGenerate | cRevoke | cDelete | cRemove | cClear | cClose)
	}
	return !c.has(cAttached|cPayment) && (c.has(cRevoke) && r.unknown <= 1 || c.has(cGenerate) && c.has(cCode) && r.unknown == 0)
}

// asQuestion reads the words as a sentence about what assent would do: "This file will be deleted",
// "Your card will be charged $5".
func (r reading) asQuestion() verdict {
	r.concepts &^= cShow | cTopic
	if r.concepts.has(cDeleted) {
		r.concepts |= cDelete
	}
	return r.asLabel() | when(r.priced && r.concepts.has(cPayment|cSubscribe|cPaid|cCharged), pays)
}

// announced finds the sentences that say what is about to happen: "All your data will be deleted."
func announced(text string) verdict {
	const shortestSentence = 4 // "Deleted messages" is a folder
	var v verdict
	for sentence := range strings.SplitSeq(strings.ReplaceAll(clip(text), "。", ". "), ". ") {
		r, _ := read(sentence)
		isDestroyed := r.concepts.has(cDeleted) && r.concepts.has(cData|cAccount) && r.words >= shortestSentence
		v |= when(isDestroyed, deletes) | when(r.priced && r.concepts.has(cCharged), pays)
	}
	return v
}

// isNeutral reports words that agree to something without saying what: "Yes, I'm sure", "Continue".
func (r reading) isNeutral() bool {
	return r.concepts.has(cAssent) && !r.concepts.has(cAttached|cRecord) || r.concepts.has(cProceed|cCommit) && r.isBare()
}

// isBare reports a label that names an act and not its object: "Remove", "Generate new".
func (r reading) isBare() bool {
	return r.unknown == 0 && !r.concepts.has(cAccount|cData|cSecret|cTransient|cAttached|cRecord|cPlain)
}
