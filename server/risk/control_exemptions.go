package risk

import (
	"net/url"
	"slices"
	"strings"

	"diwall/server/lexicon"
)

var (
	cartClasses     = lexicon.Words("control.cart")
	routePrefixes   = lexicon.Words("route.prefix")
	chipClasses     = lexicon.Words("control.chip")
	rekeyingAtOnce  = lexicon.Words("link.rekeys_at_once")
	messageFields   = lexicon.Words("field.message")
	showingVerbs    = lexicon.Words("route.shows_record")
	returnFields    = lexicon.Words("field.leads_back")
	enteringAddress = lexicon.Words("page.enters")
)

const anyCategory = pays | deletes | rekeys

// controlExemptions each answer one rule. They read the control's own words, its place, and the classes and routes
// that the application wrote. None reads a heading, a name or a value, which a user may have chosen.
var controlExemptions = []struct {
	name, answers Rule
	clears        verdict
	applies       func(*scene) bool
}{
	{"cart_line", ruleWords, deletes, (*scene).removesCartLine},
	{"cart_line", ruleIcon, deletes, (*scene).removesCartLine},
	{"chip", ruleWords, deletes, (*scene).removesChip},
	{"chip", ruleIcon, deletes, (*scene).removesChip},
	{"chip", "delete_key", deletes, (*scene).isChip},
	{"transient_icon", ruleIcon, deletes | pays, (*scene).isTransientIcon},
	{"title", ruleWords, anyCategory, (*scene).isTitle},
	{"link_to_a_record", ruleWords, anyCategory, (*scene).leadsToRecord},
	{"plain_heading", ruleWords, anyCategory, func(s *scene) bool { return s.PlainHeading }},
	{"link_to_a_place", ruleWords, deletes | pays, (*scene).leadsToPlace},
	{"link_to_a_form", ruleWords, rekeys, (*scene).leadsToForm},
	{"sends_a_message", ruleAgreesHeading, anyCategory, (*scene).sendsMessage},
	{"sends_a_message", ruleAgreesText, anyCategory, (*scene).sendsMessage},
	{"approves_a_row", ruleAgreesText, anyCategory, (*scene).approvesRow},
	{"signs_in", ruleSecretValue, rekeys, (*scene).isOnEntrance},
	{"signs_in", ruleSignInAddress, rekeys, (*scene).isOnEntrance},
}

// removesCartLine reports a bare "Remove" on a line of a cart.
func (s *scene) removesCartLine() bool {
	if !s.label.isBare() {
		return false
	}
	postsToCart := s.Submits && isCartRoute(s.FormAction) || isCartRoute(s.Href)
	// A route or a box's class may hold a name that a user chose. A price beside it is the application's.
	isPricedLine := len(Amounts(clip(s.Nearby))) > 0 && (isCartRoute(s.Path) || anyHas(s.Containers, cartClasses))
	return anyHas(s.Classes, cartClasses) || isPricedLine || postsToCart && s.label.concepts.has(cRemove)
}

// isCartRoute reports "/cart" and "/en-gb/shop/cart". In "/alice/cart", a user may have chosen the word.
func isCartRoute(address string) bool {
	for _, segment := range pathOf(address) {
		name := lexicon.Split(segment)
		isLocale := len(name) > 0 && len(name[0]) <= 2
		if !isLocale && !name.Without(accountViews).Is(routePrefixes) {
			return cartClasses[segment]
		}
	}
	return false
}

func (s *scene) isChip() bool {
	return anyHas(s.Classes, chipClasses) || anyHas(s.Containers[:min(len(s.Containers), 1)], chipClasses)
}

func (s *scene) removesChip() bool {
	return s.isChip() && (s.label.isBare() || s.label.concepts.has(cRemove))
}

// isTransientIcon reports that the one class which commands also names its object: "filter-delete", "buy-wishlist".
func (s *scene) isTransientIcon() bool {
	for _, classes := range s.Classes {
		for class := range strings.FieldsSeq(classes) {
			name := lexicon.Split(class)
			if name.Has(transientIcons) && (name.Has(deletingIcons) || name.Has(payingIcons)) {
				return true
			}
		}
	}
	return false
}

// leadsSomewhereHarmless reports a plain link whose address holds no command.
func (s *scene) leadsSomewhereHarmless() bool {
	if !s.leadsToPage() || namesOneThing(s.Href) {
		return false
	}
	return !slices.ContainsFunc(pathOf(s.Href), func(segment string) bool {
		words, _ := read(strings.Join(lexicon.Split(segment), " "))
		// A longer segment is a title made into an address, and "trash" is a place.
		return words.unknown == 0 && !words.namesPlace() && words.asLabel()&deletes != 0
	})
}

// isTitle reports words that somebody wrote as the name of a thing, on a link or a row that only opens it.
func (s *scene) isTitle() bool {
	if s.label.isBare() {
		return false
	}
	if slices.Contains([]string{"row", "gridcell", "cell", "treeitem"}, s.Role) {
		return s.label.unknown > 0 && !s.label.priced
	}
	const sentence = 3                                                                        // unknown words
	namesOnlyItsKind := s.label.unknown == 0 || s.label.unknown == 1 && s.stated&deletes != 0 // "Delete this webhook"
	mayBeTitle := s.label.unknown > 0 || !strings.Contains(s.Href, "?")
	isFreeText := s.Place == linkTitles && mayBeTitle || s.Place == linkListed && !namesOnlyItsKind ||
		s.label.unknown >= sentence && s.Place != linkCommands && !s.commandsAlone()
	return isFreeText && s.leadsSomewhereHarmless()
}

// leadsToRecord reports the first words of a row, on a link to the page that shows or edits it: "/groups/7/change".
// They are the record's name, whatever they say. A lone verb is likelier to be a command.
func (s *scene) leadsToRecord() bool {
	address, err := url.Parse(s.Href)
	path := pathOf(s.Href)
	isOneWord := len(strings.Fields(s.words())) < 2
	if err != nil || len(path) < 2 || s.Place != linkTitles || isOneWord || address.Fragment != "" {
		return false
	}
	for name := range address.Query() {
		if !lexicon.Split(name).Has(returnFields) {
			return false
		}
	}
	ending := path[len(path)-2:]
	shows := slices.ContainsFunc(ending, func(segment string) bool { return lexicon.Split(segment).Is(showingVerbs) })
	return shows && strings.ContainsAny(ending[0]+ending[1], "0123456789") && s.leadsSomewhereHarmless()
}

// namesPlace reports a single word that is a noun as much as a verb: "Trash", "Transfer".
func (r reading) namesPlace() bool {
	isNoun := r.concepts.has(cData) && r.concepts.has(cDelete) || r.concepts.has(cPayment) && r.concepts.has(cPay)
	return r.words == 1 && isNoun && !r.priced
}

// leadsToPlace reports the link to a folder or a section. In a row, the same word is a command.
func (s *scene) leadsToPlace() bool {
	return s.label.namesPlace() && s.Place != linkCommands && s.Place != linkListed && s.leadsSomewhereHarmless()
}

// leadsToForm reports a link such as "Change password", or a button that unfolds such a form: nothing can change
// until something is typed.
func (s *scene) leadsToForm() bool {
	opensForm := s.leadsToPage() && !namesOneThing(s.Href) || s.HasPopup && !s.Submits
	if !opensForm || s.label.concepts.has(cGenerate|cRevoke|cDelete|cRemove|cClose) {
		return false
	}
	named := lexicon.Split(s.words() + " " + strings.Join(pathOf(s.Href), " "))
	return !named.Has(rekeyingAtOnce) || named.Has(lexicon.Words("secrets.password"))
}

// sendsMessage reports the button of a comment or a reply, whose heading and neighbours are other people's text.
func (s *scene) sendsMessage() bool {
	saysYes := s.label.concepts.has(cAssent) && !s.caption.concepts.has(cApprove)
	return !saysYes && slices.ContainsFunc(s.Fields, func(field Field) bool {
		return field.Near && field.Kind != LineField && field.takesText() && field.isCalled(messageFields)
	})
}

// approvesRow reports "Approve" on one item of a list, which agrees to that item and not to what it mentions.
func (s *scene) approvesRow() bool {
	return s.InRow && s.caption.concepts.has(cApprove) && len(Amounts(clip(s.Nearby))) == 0
}

func (s *scene) isOnEntrance() bool { return s.Submits && isEntrance(s.FormAction) }

// isEntrance reports a route that signs in, signs up or checks out. Its last segment must say nothing else, since
// "login-bot" may be a user's name.
func isEntrance(address string) bool {
	path := pathOf(address)
	return len(path) > 0 && lexicon.Split(path[len(path)-1]).Without(accountViews).Is(enteringAddress)
}
