package rules

import (
	"slices"
	"strings"
	"unicode"

	"diwall/server/lexicon"
)

// longestCommand is the most words that an operation has. A longer name is a title.
const longestCommand = 10

// command returns a name's words with a verb parted from what it was run together with: "deleteaccount", "dodelete".
// It returns nothing for a name that only reads or reports: "getOrder", "payment_status", "delete_clicked".
func command(name lexicon.Name) lexicon.Name {
	if len(name) > longestCommand {
		return nil
	}
	var words lexicon.Name
	for _, word := range name {
		words = append(words, unglue(word)...)
	}
	asks := words.StartsWith(verbAsks)
	reads := words.StartsWith(verbReads) && !words[1:].Has(verbActs)
	if (asks || reads) && !words.Has(wordJoins) || words.EndsWith(verbHappened) {
		return nil
	}
	return words
}

func unglue(word string) []string {
	const shortestObject = 3
	if nounKnown[word] || verbActs[word] {
		return []string{word}
	}
	for at := 2; at < len(word); at++ {
		head, tail := word[:at], word[at:]
		verbFirst := verbGlued[head] && len(tail) >= shortestObject || verbGluedShort[head] && nounKnown[tail]
		verbLast := verbGlued[tail] && !wordBeforeGlued[head] || verbGluedShort[tail] && nounKnown[head]
		if verbFirst || verbLast {
			return []string{head, tail}
		}
	}
	return []string{word}
}

// object returns what a command acts on: its words without verbs, fillers and numbers.
func object(words lexicon.Name) lexicon.Name {
	return slices.DeleteFunc(words.Without(verbActs).Without(wordFiller), isNumber)
}

func isNumber(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsDigit(r) })
}

func atEitherEnd(words lexicon.Name, set lexicon.Set) bool {
	return words.StartsWith(set) || words.EndsWith(set)
}

// allIn reports whether a name has words, and only words of the sets.
func allIn(words lexicon.Name, sets ...lexicon.Set) bool {
	rest := words
	for _, set := range sets {
		if words.Is(set) {
			return true
		}
		rest = rest.Without(set)
	}
	return len(words) > 0 && len(rest) == 0
}

// saysDelete recognises "deleteAccount", "table.drop", "emptyTrash" and "close_account".
func saysDelete(name lexicon.Name) bool {
	words := command(name)
	mayDelete := atEitherEnd(words, verbMayDelete) && !words.Has(verbOnlyLooksDeleting) && !words.Has(verbReads)
	unlinksTwoThings := len(words) > 2 && words[0] == "unlink" && !words.Has(nounStored)
	empties := words.Has(verbEmpties) && words.Without(verbEmpties).EndsWith(nounStored)
	closes := words.Has(verbCloses) && object(words).EndsWith(nounAccount)
	return words.Has(verbDeletes) || mayDelete && !unlinksTwoThings || empties || closes
}

// saysPay recognises "payInvoice", "order.create" and "checkoutComplete", but not "createPaymentMethod".
func saysPay(name lexicon.Name) bool {
	words := command(name)
	if words.Has(verbDeletes) || words.Has(verbCloses) {
		return false
	}
	thing := object(words)
	isAboutPaying := words.Has(verbEdits) || words.EndsWith(nounAboutPayment) || words.EndsWith(verbReads)
	commands := words.Has(verbPays) || words.Without(wordFiller).StartsWith(verbMayPay) || words.EndsWith(verbMayPay)
	endsCheckout := thing.EndsWith(nounCheckout) && words.Has(verbEndsCheckout)
	addsOne := len(words) > 1 && words[0] == "add" && allIn(thing, nounPayment) // But not "addItemToOrder".
	return commands && !isAboutPaying || words.Has(verbCommits) && isPayment(thing) || endsCheckout || addsOne
}

// isPayment recognises "orders" and "billPayments", but not "sort_order".
func isPayment(thing lexicon.Name) bool {
	return thing.EndsWith(nounPayment) && !thing[:len(thing)-1].EndsWith(nounBeforeOtherOrder)
}

// isSecret recognises a name whose last noun is a password, a key or a second factor.
func isSecret(thing lexicon.Name) bool {
	return thing.EndsWith(nounSecret) && !isOtherKey(thing) || thing.Has(nounFactor) && !thing.EndsWith(verbReads)
}

// mayBeSecret also takes a bare "key" or "token", which is as often a session's or a record's.
func mayBeSecret(thing lexicon.Name) bool {
	return isSecret(thing) || thing.EndsWith(nounMayBeKey) && !isOtherKey(thing)
}

func isOtherKey(thing lexicon.Name) bool { return thing[:len(thing)-1].EndsWith(nounBeforeOtherKey) }

// saysChangeSecret recognises "rotateApiKey", "password.change", "disable2FA" and a bare "revoke".
func saysChangeSecret(name lexicon.Name) bool {
	words := command(name)
	thing := object(words)
	onlySuggests := slices.Equal(words, lexicon.Name{"generate", "password"})
	switch {
	case words.Has(routeForgot) || onlySuggests:
		return false
	case isSecret(thing):
		return words.Has(verbChangesSecret)
	case mayBeSecret(thing):
		return words.Has(verbRevokes) || words.Has(verbDeletes) || slices.Contains(words, "reset")
	}
	return len(thing) == 0 && slices.Contains(words, "revoke")
}

// saysChangeAccess recognises "changeEmail", "make_admin" and "transferOwnership", which decide who gets in.
func saysChangeAccess(name lexicon.Name) bool {
	words := command(name)
	changesEmail := slices.Contains(words, "change") && object(words).Is(nounEmail)
	promotes := words.StartsWith(verbPromotes) && words.Without(nounRole).EndsWith(nounAdministrator)
	handsOver := words.Has(verbHandsOver) && words.Has(nounOwnership) && !words.Has(verbCloses)
	return changesEmail || handsOver || promotes && allIn(words[1:], nounAdministrator, nounRole, nounPerson, wordFiller)
}
