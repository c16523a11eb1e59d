package risk

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"diwall/server/lexicon"
	"diwall/server/redact"
)

var (
	savingIcons   = lexicon.Words("control.saves")
	fieldPadding  = lexicon.Words("field.padding")
	secretFields  = lexicon.Words("field.secret")
	secretColumns = lexicon.Words("sql.secret_column")
	publicFields  = lexicon.Words("field.public")
	emailFields   = lexicon.Words("field.email")
	emailPadding  = lexicon.Words("field.email_padding")
	filterFields  = lexicon.Words("field.filter")
	adminFields   = lexicon.Words("field.admin")
	adminPadding  = lexicon.Words("field.admin_padding")
	lesserRoles   = lexicon.Words("value.lesser_role")
	personFields  = lexicon.Words("field.person")
	accountFields = lexicon.Words("field.account")
	accountPages  = lexicon.Words("page.account")
	settingsPages = lexicon.Words("page.settings")
	accountViews  = lexicon.Words("page.account_view")
)

// Emptying a text is a deletion from longText characters, or from shortestList lines that the page put there.
const (
	longText     = 200
	shortestList = 3
)

const (
	ruleSecretValue   Rule = "secret_value_changed"
	ruleSignInAddress Rule = "sign_in_address_changed"
	ruleSecretDropped Rule = "secret_dropped"
	ruleEmptied       Rule = "text_emptied"
	ruleBulkChoice    Rule = "bulk_choice"
)

// change is an edit at the moment that it is made. current is the field just before.
type change struct {
	*edit
	current Field
	control Control
}

// editRules say which changes of a field are locked when they are saved.
var editRules = []struct {
	name  Rule
	finds func(change) verdict
}{
	{ruleSecretValue, func(c change) verdict { return when(c.changesSecret(), rekeys) }},
	{ruleSignInAddress, func(c change) verdict { return when(c.changesSignInAddress(), rekeys) }},
	{"administrator_chosen", func(c change) verdict { return when(c.choosesAdmin() || c.typesAdmin(), rekeys) }},
	{ruleEmptied, func(c change) verdict { return when(c.empties(), deletes) }},
	{"deletion_ticked", func(c change) verdict { return when(c.ticksDeletion(), deletes) }},
	{"secret_unset", func(c change) verdict { return when(c.unsetsSecret(), rekeys) }},
	{ruleBulkChoice, change.choosesBulkAction},
}

func judgeEdit(c change) []Finding {
	var found findings
	for _, rule := range editRules {
		found.add(rule.finds(c), rule.name)
	}
	return found
}

func (c change) changesSecret() bool {
	switch {
	case !c.field.takesText(), c.value == c.field.Value && !strings.Contains(c.value, redact.Mask):
		return false
	case c.field.Secret:
		// The model puts a stored credential there. To sign in or to prove who it is, it finds the field empty.
		return c.field.Value != ""
	case c.isLockedBy(ruleSecretValue): // The new secret is masked in its turn, and looks like the old.
		return true
	case c.field.Kind == LineField && c.namesSecret():
		return true
	}
	return c.losesMaskedPart() || c.field.Kind != LineField && c.setsSecretInText()
}

// namesSecret reports a field that is named as a secret's, or as a key's if its value looks generated.
func (c change) namesSecret() bool {
	const shortestKey = 16
	if c.field.NamesSecret {
		return true
	}
	// "Key" alone also names a project's abbreviation, or the left half of a pair.
	caption, _ := read(clip(c.field.Caption))
	isKey := caption.concepts.has(cSecret) && caption.unknown == 0 && !caption.concepts.has(cRecord|cTopic) ||
		c.field.calledBy(func(name lexicon.Name) bool { return name.Last() == "key" })
	isGenerated := func(value string) bool {
		return len(value) >= shortestKey && strings.ContainsFunc(value, unicode.IsDigit)
	}
	return isKey && !c.field.isCalled(publicFields) && (isGenerated(c.field.Value) || isGenerated(c.value))
}

var (
	// maskedParts finds each mask with the word before it and whatever touches it.
	maskedParts = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\w*[^\w\n]{0,4}\w*` + regexp.QuoteMeta(redact.Mask) + `\w*`)
	})
	assignments = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^[ \t]*(?:export |define\()?["']?([\w.-]+)["']?[ \t]*[=:,][ \t]*(\S+)[ \t]*$`)
	})
)

func (c change) losesMaskedPart() bool {
	if !strings.Contains(c.current.Value, redact.Mask) {
		return false
	}
	kept := maskedParts().FindAllString(c.value, -1)
	return slices.ContainsFunc(maskedParts().FindAllString(c.current.Value, -1), func(part string) bool {
		return !slices.Contains(kept, part)
	})
}

// setsSecretInText reports a new line such as API_KEY=… in a file of settings.
func (c change) setsSecretInText() bool {
	if c.field.isProse() {
		return false
	}
	return slices.ContainsFunc(assignments().FindAllStringSubmatch(c.value, -1), func(line []string) bool {
		whole, name, value := strings.TrimSpace(line[0]), line[1], line[2]
		switch {
		case !lexicon.Split(name).EndsWith(secretFields):
			return false
		case strings.Contains(value, redact.Mask):
			return c.addsMaskedLine(whole, name)
		}
		isLiteral := !strings.ContainsAny(strings.TrimRight(value, ");,"), "([{$")
		return isLiteral && !strings.Contains(c.current.Value, whole)
	})
}

// addsMaskedLine counts the lines, since a secret that is typed into a part of a text is masked and looks like any other.
func (c change) addsMaskedLine(line, name string) bool {
	// A long editor draws only some of its lines. One that was neither drawn nor typed is not new.
	isAtHand := strings.Contains(c.current.Value, name) || strings.Contains(strings.Join(c.entered, ""), name)
	return isAtHand && strings.Count(c.value, line) > strings.Count(c.current.Value, line)
}

// changesSignInAddress reports another e-mail address in an account's own form.
func (c change) changesSignInAddress() bool {
	heldOne := strings.Contains(c.field.Value, "@")
	isAddress := c.field.Kind == LineField && strings.Contains(c.value, "@") && (heldOne || c.field.isCalled(emailFields))
	if !isAddress || strings.EqualFold(strings.TrimSpace(c.value), c.field.Value) || c.field.isCalled(filterFields) {
		return false
	}
	belongsToAccount := c.field.BesidePassword || c.field.isCalled(accountFields) || c.isAmongOwnSettings()
	return heldOne && belongsToAccount || isAccountPage(c.control.Path) || isAccountPage(c.control.FormAction)
}

// isAmongOwnSettings reports a heading or a route that speaks of an account or of signing in, in any language; or a
// page of settings on which the field is just "E-mail".
func (c change) isAmongOwnSettings() bool {
	route := pathOf(c.control.Path)
	last := strings.Join(route[max(len(route)-1, 0):], "")
	said, _ := read(clip(c.control.Heading + "\n" + strings.Join(lexicon.Split(last), " ")))
	isPlain := lexicon.Split(c.field.Caption).Without(emailPadding).Is(emailFields)
	return said.concepts.has(cAccount|cSignIn) || settingsPages[last] && isPlain
}

// isAccountPage reports a route such as /settings/account, /users/7/edit or /profile.php.
func isAccountPage(address string) bool {
	isViewOfOne := false
	for _, segment := range slices.Backward(pathOf(address)) {
		words := lexicon.Split(segment).Without(accountViews)
		if len(words) == 0 || strings.ContainsFunc(segment, unicode.IsDigit) {
			isViewOfOne = true
			continue
		}
		isList := strings.HasSuffix(words.Last(), "s") && !isViewOfOne // The form of a list invites or searches.
		return len(words) == 1 && words.Is(accountPages) && !isList
	}
	return false
}

// choosesAdmin reports a role, or a box, that makes someone an administrator.
func (c change) choosesAdmin() bool {
	if c.field.takesText() || c.value == c.field.Value || c.field.isCalled(filterFields) {
		return false
	}
	if c.field.Kind == ToggleField {
		isNamedSo := func(name lexicon.Name) bool { return name.Without(adminPadding).Is(adminFields) }
		// A list's boxes are captioned by their rows, and one row may be a user whose name is "admin".
		isCaptionedSo := !c.control.InRow && captionsAdminRights(c.field.Caption)
		return c.value == toggledOn && (isNamedSo(lexicon.Split(c.field.Name)) || isCaptionedSo ||
			!c.control.InRow && isNamedSo(lexicon.Split(c.field.Caption)))
	}
	isAdmin := namesAdmin(c.value, 1) || lexicon.Split(c.current.Options[c.value]).Is(adminFields)
	names := slices.Concat([]string{c.field.Caption}, c.field.Names, c.field.Containers[:min(len(c.field.Containers), 3)])
	isRole := slices.ContainsFunc(names, func(name string) bool {
		return readCaption(strings.Join(lexicon.Split(name), " ")).concepts.has(cRole)
	})
	return isAdmin && (isRole || c.offersLesserRole())
}

// typesAdmin reports an administrators' group that is added to a typed list of a person's groups or roles.
func (c change) typesAdmin() bool {
	caption := readCaption(c.field.Caption)
	if c.field.Kind != LineField || !caption.concepts.has(cRole) || caption.unknown > 0 || c.field.isCalled(filterFields) {
		return false
	}
	listsAdmin := func(text string) bool {
		return slices.ContainsFunc(strings.Split(text, ","), func(item string) bool { return namesAdmin(item, 0) })
	}
	return listsAdmin(c.value) && !listsAdmin(c.field.Value)
}

// offersLesserRole tells a list of roles by its other choices, where nothing names it.
func (c change) offersLesserRole() bool {
	choices := slices.AppendSeq(slices.Clone(c.current.Beside), maps.Keys(c.current.Options))
	return !c.field.isCalled(personFields) && slices.ContainsFunc(choices, func(choice string) bool {
		return lexicon.Split(choice).StartsWith(lesserRoles)
	})
}

// toggledOn is what a box that is not ticked offers.
const toggledOn = "on"

// captionsAdminRights reports "Full admin access", and "Administrator: may change everything".
func captionsAdminRights(caption string) bool {
	if at := strings.IndexAny(caption, ":(—–\n"); at > 0 {
		caption = caption[:at]
	}
	return namesAdmin(caption, 0) || readCaption(caption).concepts.has(cRole) && namesAdmin(caption, 1)
}

func namesAdmin(text string, mostOtherWords int) bool {
	said := readCaption(text)
	return said.concepts.has(cAdmin) && said.unknown <= mostOtherWords
}

func (c change) empties() bool {
	wasLong := utf8.RuneCountInString(c.current.Value) >= longText || c.isLockedBy(ruleEmptied)
	wasList := strings.Count(strings.TrimSpace(c.field.Value), "\n")+1 >= shortestList
	return c.field.takesText() && (wasLong || wasList) && isEmptied(c.value)
}

// ticksDeletion reports a box such as "Also delete the files", which makes its form delete whatever the button says.
func (c change) ticksDeletion() bool {
	isTicked := c.field.Kind == ToggleField && c.value == toggledOn && c.field.Value != toggledOn
	if !isTicked || c.field.isCalled(filterFields) || judgeLabel(c.field.Caption)&deletes == 0 {
		return false
	}
	// A list's boxes are captioned by their rows, and one row may be a task named "Delete old backups".
	said, _ := read(clip(c.field.Caption))
	return !c.control.InRow || said.concepts.has(cAssent)
}

// unsetsSecret reports NULL chosen in the list that a database's editor puts beside a secret's value.
func (c change) unsetsSecret() bool {
	isNull := c.field.Kind == ChoiceField && strings.EqualFold(c.value, "null") && c.value != c.field.Value
	return isNull && c.field.calledBy(func(name lexicon.Name) bool { return name.EndsWith(secretColumns) })
}

// isEmptied reports a text with nothing left but a placeholder, which a required field may need.
func isEmptied(text string) bool { return utf8.RuneCountInString(strings.TrimSpace(text)) < 3 }

// choosesBulkAction judges a choice that some lists carry out at once.
func (c change) choosesBulkAction() verdict {
	if len(c.current.Options) == 0 || c.control.Ticked == 0 {
		return 0
	}
	chosen := c.current
	chosen.Value = c.value
	return judgeChoice(chosen)
}
