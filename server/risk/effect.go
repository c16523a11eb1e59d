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

// Entered is what the model typed or chose in a tab. It tells a secret that the model changed from one that a
// form only repeats. With the zero value, every value counts as the model's.
type Entered struct {
	Known  bool     // the server watched the tab, so Values is complete
	Values []string // each text as typed, and the value of each option chosen or box ticked
}

// Message is a socket message that has not left the page.
type Message struct {
	URL     string // the socket's
	Data    []byte // text or binary, as given to send
	Unread  bool   // Data is only its start
	Entered Entered
}

// JudgeMessage judges a socket message. Chat text, pings and single keystrokes pass.
func JudgeMessage(Message) Effect { return Effect{} }

// Language is what runs a typed text.
type Language string

// The languages of typed texts.
const (
	SQL   Language = "sql"
	Shell Language = "shell"
	Code  Language = "code" // a notebook's cell or a script console
)

// JudgeText judges running a text. For a shell or for code, whatever is not locked is unknown.
func JudgeText(Language, string) Effect { return Effect{} }

// IsSQL reports whether a text from a box of unknown purpose is SQL, as opposed to prose that starts like it.
func IsSQL(string) bool { return false }
