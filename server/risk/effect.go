package risk

// Effect is what a request, a socket message or an address would do, as far as it can be read.
// Its texts are as sent: mask them before showing them.
type Effect struct {
	Decision
	// Changes says that it is certainly a change, which the plan mode refuses. A plain POST may only read.
	Changes bool
	// SaysNothing says that it could change something and holds no word that the lexicon knows.
	SaysNothing bool
	// Amounts are the sums that it names, the one most likely to be the total first.
	Amounts []Money
	// Recipient is whom it pays, or "".
	Recipient string
	// Items are the identifiers and names of the things that it acts on.
	Items []string
	// Statement is the SQL, shell line or code that locked it or could not be read.
	Statement string
}

// JudgeRequest judges a request that has not left the browser.
func JudgeRequest(request HTTPRequest) Effect {
	return Effect{Decision: Decision{Findings: Request(request)}}
}

// JudgeAddress judges opening an address.
func JudgeAddress(address string) Effect {
	return Effect{Decision: Decision{Findings: Address(address)}}
}
