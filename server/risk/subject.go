package risk

// Subject is what an act is about: what a question shows, and what a yes is bound to.
type Subject struct {
	// Total is the sum that would be paid. NoTotal says that the act pays and that the page names no total.
	Total   Sum
	NoTotal bool
	// Amounts are the other sums beside the control.
	Amounts   []string
	Recipient string
	// Action is the choice that a control such as "Apply" carries out.
	Action string
	// Things are the first few of the Count things that the act is done to. Count is 0 if the page does not say.
	Things []string
	Count  int
	// Statement is the SQL, command or code that would run.
	Statement string
	// Changes are the captions of the fields whose change is locked.
	Changes []string
}

// Sum is an amount of money as the page writes it, with the words that stand before it.
type Sum struct{ Caption, Text string }
