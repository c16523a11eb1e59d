package risk

import (
	"slices"
	"strings"

	"diwall/server/lexicon"
)

// Control is what a page shows of, and around, the target of a gesture. Its texts are masked.
type Control struct {
	Role string `json:"role"`
	Name string `json:"name"` // accessible name
	Text string `json:"text"` // visible text
	// Tooltip is its title, which speaks for a control that shows only a sign.
	Tooltip string `json:"tooltip"`
	// Lead is the first part of a row that opens on a click, such as a message's sender. The rest is free text.
	Lead string `json:"lead"`
	// Hints are its id, name, value, title and data-* values. A user may have chosen them, so they excuse nothing.
	Hints []string `json:"hints"`
	// Classes are its own classes and the names of its icons, and Containers the classes of the boxes around it.
	Classes    []string `json:"classes"`
	Containers []string `json:"containers"`
	// HasPopup says that it opens a menu or unfolds a part of the page.
	HasPopup bool `json:"has_popup"`
	// PlainHeading says that it is a heading, and that neither it nor a box close around it invites a click.
	PlainHeading bool `json:"plain_heading"`

	// Href is where it leads as a link. Scripted says that its markup has a script send or confirm something.
	Href     string    `json:"href"`
	Scripted bool      `json:"scripted"`
	Place    LinkPlace `json:"place"`

	// Submits says that it submits its form, to the resolved address FormAction.
	Submits    bool   `json:"submits"`
	FormAction string `json:"form_action"`
	FormMethod string `json:"form_method"`
	// FormFields names the form's fields, with values for hidden inputs, selects and the submitter only.
	FormFields map[string]string `json:"form_fields"`
	// HasCardField and HasNewPassword speak of its form, or else its nearest group. An empty password is none.
	HasCardField   bool `json:"has_card_field"`
	HasNewPassword bool `json:"has_new_password"`

	Heading string `json:"heading"` // the nearest heading above it
	Dialog  string `json:"dialog"`  // the text of the dialog that it is in
	Nearby  string `json:"nearby"`  // the text of its row, form or group
	// Preamble is the text that stands just before its form.
	Preamble string `json:"preamble"`
	// InRow says that it belongs to one row or item of a list. Ticked counts the rows that are ticked around it.
	InRow  bool `json:"in_row"`
	Ticked int  `json:"ticked"`

	// Field is the target itself, if it holds a value.
	Field *Field `json:"field"`
	// Fields are the lists and text boxes that belong with it, and the fields that the model has worked on.
	Fields []Field `json:"fields"`

	// Document tells its document from every other, Path is that document's, and Language is what it declares.
	Document string `json:"document"`
	Path     string `json:"path"`
	Language string `json:"language"`
}

// LinkPlace is where a link stands, which tells a title that somebody wrote from a command.
type LinkPlace string

// The places. A link that stands alone has none.
const (
	linkTitles LinkPlace = "title"  // in a heading, or the first words of a row
	linkListed LinkPlace = "listed" // among other text of a row or a paragraph
	// linkCommands is in a menu, or is repeated in the next row, or names the thing of its own row.
	linkCommands LinkPlace = "command"
)

// FieldKind is how a field takes its value.
type FieldKind string

// The kinds of fields.
const (
	LineField   FieldKind = "line"
	TextField   FieldKind = "text"   // several lines, plain or rich
	EditorField FieldKind = "editor" // a code editor, which may show only a part of its text
	ChoiceField FieldKind = "choice" // a list, or one of its options or radio buttons
	ToggleField FieldKind = "toggle"
)

// Field is something that holds a value.
type Field struct {
	// Document and ID identify it.
	Document string    `json:"document"`
	ID       int       `json:"id"`
	Kind     FieldKind `json:"kind"`
	Caption  string    `json:"caption"`
	// Name is its name in a form. Names are that, its id, its type and its autocomplete token.
	Name       string   `json:"name"`
	Names      []string `json:"names"`
	Containers []string `json:"containers"` // its own classes, and those of the boxes around it
	// Value is its text, or the words of the chosen option. Selected counts the characters that are selected.
	Value    string `json:"value"`
	Selected int    `json:"selected"`
	// Caret holds the first and the last line that a key would change, from 0, and the number of lines; or nothing.
	Caret []int `json:"caret"`
	// Offers is the value that pressing it would set, and Options what each option's words stand for in a request.
	Offers  string            `json:"offers"`
	Options map[string]string `json:"options"`
	// Beside holds the words of the choices next to the one that is pressed, in a list that a script draws.
	Beside []string `json:"beside"`
	// Secret says that it takes no text from the model, and NamesSecret that its name or its value is a secret's.
	Secret      bool `json:"secret"`
	NamesSecret bool `json:"names_secret"`
	// InForm says that it has a form, and BesidePassword that the form holds a password field.
	InForm         bool `json:"in_form"`
	BesidePassword bool `json:"beside_password"`
	// SecretsBeside counts, for a box or a list, the secret fields of its form or dialog that are filled in.
	SecretsBeside int `json:"secrets_beside"`
	// Near says that it belongs with the control: same form, or same group.
	Near bool `json:"near"`
}

func (f Field) isSame(other Field) bool { return f.ID == other.ID && f.Document == other.Document }

func (f Field) takesText() bool { return f.Kind != ChoiceField && f.Kind != ToggleField }

// calledBy reports whether its caption or any of its names passes the test.
func (f Field) calledBy(test func(lexicon.Name) bool) bool {
	return test(lexicon.Split(f.Caption)) ||
		slices.ContainsFunc(f.Names, func(name string) bool { return test(lexicon.Split(name)) })
}

func (f Field) isCalled(words lexicon.Set) bool {
	return f.calledBy(func(name lexicon.Name) bool { return name.Has(words) })
}

// anyHas reports whether any of the identifiers holds one of the words.
func anyHas(identifiers []string, words lexicon.Set) bool {
	return slices.ContainsFunc(identifiers, func(identifier string) bool { return lexicon.Split(identifier).Has(words) })
}

// Steady returns the control without what a page changes by itself, such as classes and clocks.
func (c Control) Steady() Control {
	c.Hints, c.Classes, c.Containers, c.Field, c.Fields, c.Nearby, c.Dialog = nil, nil, nil, nil, nil, "", ""
	c.Preamble = ""
	return c
}

// words are what the control is called.
func (c Control) words() string {
	if strings.TrimSpace(c.Name) == "" {
		return c.Text
	}
	return c.Name
}

// leadsToPage reports a link that loads another page, as opposed to one that a script treats as a button.
func (c Control) leadsToPage() bool {
	href := strings.ToLower(strings.TrimSpace(c.Href))
	isStub := strings.HasPrefix(href, "javascript:") || strings.HasSuffix(strings.TrimRight(href, "!0"), "#")
	return href != "" && !isStub && !c.Scripted
}

// pathOf returns the segments of an address's path.
func pathOf(address string) []string {
	if _, afterScheme, isAbsolute := strings.Cut(address, "://"); isAbsolute {
		_, address, _ = strings.Cut(afterScheme, "/")
	}
	address, _, _ = strings.Cut(address, "?")
	return strings.FieldsFunc(address, func(r rune) bool { return r == '/' || r == '#' })
}
