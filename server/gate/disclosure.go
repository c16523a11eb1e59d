package gate

import (
	"regexp"
	"slices"
	"sync"

	"diwall/server/disclosure"
	"diwall/server/fault"
	"diwall/server/operator"
	"diwall/server/origin"
	"diwall/server/profile"
)

const ruleDisclosure = "data_leaves_site"

// disclosures keeps what was read on listed sites there, unless the operator agrees.
type disclosures struct {
	disclosure.Tracker
	// answers maps a sitePair to whether the operator let data go that way.
	answers sync.Map
}

type sitePair struct{ from, to origin.Origin }

// isListed reports whether the operator named a site, as opposed to the open policy admitting it.
func (g *Gate) isListed(p *profile.Profile, site origin.Origin) bool {
	return p.AllowedOrigins.Covers(site) || slices.Contains(g.operator.SessionOrigins(), site)
}

// noteRead remembers what a result holds of a page. One that has a listed site's frame in it counts as that site's.
func (c *Call) noteRead(lines []string) {
	if len(lines) == 0 || c.Profile == nil {
		return
	}
	g, site := c.gate, c.pageOrigin
	if frame := c.listedFrame.Load(); frame != nil && !g.isListed(c.Profile, site) {
		site = *frame
	}
	g.disclosures.Read(site, g.isListed(c.Profile, site), lines)
}

// findDisclosure looks for what was read on a listed site in what the gesture sends to an unlisted one.
func (p *gesture) findDisclosure() error {
	g := p.call.gate
	for _, leaving := range p.disclosed() {
		pair := sitePair{leaving.From, leaving.To}
		switch agreed, wasAsked := g.disclosures.answers.Load(pair); {
		case !wasAsked:
			p.question.Leaving = append(p.question.Leaving, leaving)
			p.weighed.Discloses = true
			p.entry.noteRules(ruleDisclosure)
		case agreed == true:
			p.entry.noteRules(ruleDisclosure, ruleEarlierYes)
		default:
			p.entry.noteRules(ruleDisclosure, ruleEarlierRefusal)
			const cause = "The operator has refused that what was read on %s goes to %s."
			return fault.New(fault.ConfirmationDenied, cause, pair.from, pair.to).WithHint("Do not try another way.")
		}
	}
	return nil
}

// innerAddress finds an address within another, to which a listed site may redirect.
var innerAddress = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i).(https?://.*)`) })

// disclosed returns what of each listed site would leave.
func (p *gesture) disclosed() (all []operator.Leaving) {
	g, to, address := p.call.gate, p.sites[0], p.action.Address
	inner := innerAddress().FindStringSubmatch(disclosure.Unescape(address))
	if inner != nil && g.isListed(p.profile, to) {
		address = inner[1]
		to, _ = origin.Of(address)
	}
	var findings []disclosure.Finding
	switch {
	case to.IsOpaque(), g.isListed(p.profile, to), p.action.IsPagesOwn:
	case address != "":
		findings = g.disclosures.InAddress(address, to)
	default:
		findings = g.disclosures.InText(p.action.Text, to)
	}
	for _, found := range findings {
		all = append(all, operator.Leaving{From: found.From, To: to, Text: p.call.Mask(found.Text)})
	}
	return all
}

// keepDisclosureAnswer makes a yes, or a no that can be about nothing else, last for the run.
func (p *gesture) keepDisclosureAnswer(err error) {
	if err != nil && (!fault.Is(err, fault.ConfirmationDenied) || p.judged.Locked()) {
		return
	}
	for _, leaving := range p.question.Leaving {
		p.call.gate.disclosures.answers.Store(sitePair{leaving.From, leaving.To}, err == nil)
	}
}
