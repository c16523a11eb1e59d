package approval

import (
	"slices"
	"time"

	"diwall/server/risk"
)

const (
	// requestTime is how long a yes stands for the requests of its act.
	requestTime = 10 * time.Second
	// confirmationTime is how long it waits for the model to press the page's own "Are you sure?".
	confirmationTime  = 2 * time.Minute
	mostConfirmations = 2
	// mostSteps is how many requests one act may take, as a payment does: the card, the charge, the order.
	mostSteps = 4
	// spareItems allows for the identifiers of what holds the things shown, such as their owner and their project.
	spareItems = 3
)

// Yes is one answer of the operator's.
type Yes struct {
	about Act
	// from is where the latest gesture that it stood for was made.
	from                 Gesture
	givenAt, usableUntil time.Time
	confirmations        int
	// sent are the requests that it has let go.
	sent []Act
	// repeatable is a request that only brought up a confirmation page, which sends it again.
	repeatable *Act
}

// covers reports whether a request is part of the act that the operator agreed to.
func (y *Yes) covers(request Act, now time.Time) bool {
	switch {
	case now.After(y.usableUntil), request.Site != y.about.Site && request.Address != y.about.Address:
		return false
	case y.about.Statement != "" && !y.about.showedStatementOf(request):
		return false
	case request.Unknown:
		return y.coversUnknown(request)
	case y.about.Unknown: // A lock is answered only by a question that showed what would run.
		return request.Statement != "" && y.about.showedStatementOf(request) && len(y.sent) == 0
	}
	return y.about.includesLocksOf(request) && y.allowsSum(request) && y.hasRoomFor(request)
}

func (y *Yes) coversUnknown(request Act) bool {
	wasAboutARisk := y.about.isLocked() || y.about.Unknown
	if !wasAboutARisk || y.about.Gesture == nil {
		return false
	}
	if request.Statement != "" {
		return !slices.ContainsFunc(y.sent, func(earlier Act) bool { return earlier.Statement != "" })
	}
	return len(y.sent) < mostSteps
}

func (y *Yes) lockedSent() []Act {
	return slices.DeleteFunc(slices.Clone(y.sent), func(earlier Act) bool { return earlier.Unknown })
}

// allowsSum lets the sum that was shown go, or a part of it before it, such as the delivery fee that a form repeats.
func (y *Yes) allowsSum(request Act) bool {
	if !request.is(risk.Payment) {
		return true
	}
	var paid *risk.Money
	for _, earlier := range y.sent {
		if earlier.Recipient != "" && request.Recipient != "" && earlier.Recipient != request.Recipient {
			return false
		}
		if earlier.Total != nil {
			paid = earlier.Total
		}
	}
	switch sum, total := request.Total, y.about.Total; {
	case sum == nil, total != nil && total.Same(*sum):
		return true
	case paid != nil:
		return paid.Same(*sum)
	case total != nil:
		return isPart(*sum, *total) && (request.NamesOnlyPart || slices.ContainsFunc(y.about.Amounts, sum.Same))
	default:
		return slices.ContainsFunc(y.about.Amounts, sum.Same)
	}
}

func isPart(sum, total risk.Money) bool {
	inOneCurrency := sum.Currency == "" || total.Currency == "" || sum.Currency == total.Currency
	return inOneCurrency && sum.Value < total.Value
}

// hasRoomFor lets go one request for each thing shown, and the few other steps of the same act.
func (y *Yes) hasRoomFor(request Act) bool {
	sent, shown := y.lockedSent(), max(1, y.about.Count)
	switch {
	case y.repeatable != nil:
		return len(sent) == 0 && request.repeats(*y.repeatable)
	case !request.is(risk.Payment) && y.showedFewerThan(request):
		return false
	case len(sent) == 0, len(sent) < shown && !request.is(risk.Payment):
		return true
	case len(sent) >= shown+mostSteps-1:
		return false
	case request.is(risk.Deletion):
		return slices.ContainsFunc(sent, request.isPartOf)
	}
	return !slices.ContainsFunc(sent, func(earlier Act) bool { return earlier.operation() == request.operation() })
}

// showedFewerThan reports a request that lists more things than the question led the operator to expect.
func (y *Yes) showedFewerThan(request Act) bool {
	if shown := y.about.Count; shown > 0 {
		return request.Count > shown || len(request.Items) > shown+spareItems
	}
	wasSaid := y.about.Wording.Announces(request.Count) || y.about.Wording.Lists(request.Items, request.Count)
	return request.is(risk.Deletion) && request.Count > 1 && !wasSaid
}

// carryTo returns the yes as it stands for a gesture that only confirms its act, or nil if the gesture is another act.
func (y *Yes) carryTo(gesture Act, since traffic, now time.Time) *Yes {
	isStale := now.Sub(y.givenAt) > confirmationTime || y.confirmations == mostConfirmations
	if isStale || gesture.Site != y.about.Site || !y.showedAllOf(gesture) {
		return nil
	}
	at := *gesture.Gesture
	carried := &Yes{about: y.about, from: at, givenAt: y.givenAt, confirmations: y.confirmations + 1}
	if !gesture.isLocked() && !at.AnswersDialog {
		// A dialog's "OK" may be locked by nothing. So is its "Cancel", after which the yes must lead nowhere.
		if carried.confirmations = mostConfirmations; !at.InDialog || !y.about.isLocked() {
			return nil
		}
	}
	switch {
	case len(y.sent) > 0:
	case at.AnswersDialog, at.InDialog && !y.from.InDialog && at.Document == y.from.Document:
		carried.repeatable = y.repeatable
		return carried
	case since.firstPosted == nil && y.isConfirmedInPlaceBy(gesture):
		return carried
	case since.firstPosted == nil && y.leadsToPageOf(gesture, since.firstFetched):
		return carried
	}
	if carried.repeatable = y.firstStep(since); carried.repeatable != nil && y.isSentAgain(*carried.repeatable, gesture) {
		return carried
	}
	return nil
}

// showedAllOf reports whether a confirmation adds no lock, sum, thing or statement to what the operator saw.
func (y *Yes) showedAllOf(gesture Act) bool {
	shown := y.about
	switch {
	case gesture.Unknown, !shown.includesLocksOf(gesture):
		return false
	case gesture.Statement != "" && !shown.showedStatementOf(gesture):
		return false
	case shown.Gesture != nil && gesture.Count > max(1, shown.Count):
		return false
	case shown.Gesture != nil && gesture.is(risk.Deletion) && !gesture.Wording.Confirms(shown.Wording):
		return false
	case gesture.Total != nil:
		return shown.Total != nil && shown.Total.Same(*gesture.Total)
	}
	return !slices.ContainsFunc(gesture.Amounts, func(sum risk.Money) bool {
		wasShown := slices.ContainsFunc(shown.Amounts, sum.Same) || shown.Total != nil && shown.Total.Same(sum)
		return gesture.is(risk.Payment) && !wasShown
	})
}

// isConfirmedInPlaceBy recognises the "Yes, delete" that appears beside a "Delete", in no dialog.
func (y *Yes) isConfirmedInPlaceBy(gesture Act) bool {
	answersIt := gesture.Wording.OnlyAgrees() && !y.about.Wording.OnlyAgrees() && y.confirmations == 0
	return answersIt && gesture.is(risk.Deletion) && y.about.Gesture != nil && gesture.Gesture.Document == y.from.Document
}

// firstStep returns the request that may have done no more than bring up a confirmation, or nil.
func (y *Yes) firstStep(since traffic) *Act {
	switch {
	case len(y.sent) == 1:
		return &y.sent[0]
	case len(y.sent) > 1, y.confirmations > 0:
		return nil
	case since.firstPosted == nil && y.about.OnlyOpens:
		return &Act{Address: y.about.Address, OnlyOpens: true}
	}
	return since.firstPosted
}

// isSentAgain recognises the page that asks "Are you sure?" by posting the same things once more. Deleting a thing
// twice loses no more than deleting it once, which is not so of a payment. Where a script draws the question into
// the same document, the list's own buttons are still there, so only one that answers counts.
func (y *Yes) isSentAgain(first, gesture Act) bool {
	at := gesture.Gesture
	isAnswer := at.Document != y.from.Document || at.InDialog && !y.from.InDialog || gesture.Wording.OnlyAgrees()
	onlyDeletes := y.about.is(risk.Deletion) && !y.about.is(risk.Payment)
	return onlyDeletes && isAnswer && gesture.repeats(first)
}

// leadsToPageOf tells a confirmation page from the list that a deletion returns to: it is elsewhere, and either it
// names the same thing or no redirect led to it.
func (y *Yes) leadsToPageOf(gesture Act, firstFetched string) bool {
	at := gesture.Gesture
	if at.Document == y.from.Document || place(at.PageAddress) == place(y.from.PageAddress) {
		return false
	}
	if at.PageAddress == firstFetched && !at.IsLink {
		return true
	}
	return gesture.Wording.NamesSameAs(y.about.Wording) || gesture.Wording.NamesSameAs(risk.Wording{Things: y.about.Items})
}
