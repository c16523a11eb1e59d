package gate

import (
	"diwall/server/browser/page"
	"diwall/server/fault"
	"diwall/server/policy"
	"diwall/server/profile"
)

func (g *Gate) admission(p *profile.Profile, site page.Site) policy.Admission {
	return policy.Admit(p.Sites(), g.operator.SessionOrigins(), site.Origin, site.ServedFrom)
}

func (g *Gate) admits(p *profile.Profile, site page.Site) bool {
	return g.admission(p, site).Standing == policy.Admitted
}

// Admits reports whether the model may read a site now, without asking anybody.
func (c *Call) Admits(site page.Site) bool {
	if c.gate.isListed(c.Profile, site.Origin) {
		c.listedFrame.Store(&site.Origin)
	}
	return c.gate.admits(c.Profile, site)
}

func (c *Call) setPage(top *page.Document, site page.Site) {
	c.Page, c.pageOrigin = top, site.Origin
	c.listedFrame.Store(nil)
}

// vet refuses a document unless its site and its ancestors' are admitted.
func (c *Call) vet(sites []page.Site) error {
	for _, site := range sites {
		admission := c.gate.admission(c.Profile, site)
		if admission.Standing == policy.Admitted {
			continue
		}
		refusal := fault.New(fault.OriginNotAllowed, "This origin is not admitted: %s.", admission.Reason)
		if site.Origin.IsOpaque() {
			refusal = refusal.WithHint("Navigate to an admitted site.")
		} else {
			refusal = refusal.WithCommand("sites add " + site.Origin.String())
		}
		refusal.Origin = site.Origin.String()
		return refusal
	}
	return nil
}

// AdmitPage sets Page to the tab's top document, after asking the operator if the policy is discovery, or refuses it.
func (c *Call) AdmitPage() error {
	c.Page = nil
	for {
		if c.Tab.HandedOver() {
			return errHandedOver()
		}
		top, err := c.Tab.Page(c.Ctx)
		if err != nil {
			return err
		}
		site := top.Site()
		if top.Gone() {
			continue
		}
		c.entry.noteOrigin(site.Origin)
		if c.gate.admission(c.Profile, site).Standing != policy.Asks {
			if err = c.vet([]page.Site{site}); err == nil {
				c.setPage(top, site)
			}
			return err
		}
		if err := c.discover(site.Origin); err != nil {
			return err
		}
		if err := c.reloadProfile(); err != nil {
			return err
		}
		if !top.Gone() && !c.Admits(site) {
			return c.vet([]page.Site{site})
		}
	}
}

// AdmitPageIfListed is AdmitPage for describing where an action led: it never asks, and reports whether Page is set.
func (c *Call) AdmitPageIfListed() (bool, error) {
	c.Page = nil
	top, err := c.Tab.Page(c.Ctx)
	if err == nil {
		err = c.reloadProfile()
	}
	if err == nil && c.Admits(top.Site()) {
		c.setPage(top, top.Site())
	}
	return c.Page != nil, err
}

// ReadmitPage is AdmitPage under the profile as it is now, for a call that has been waiting.
func (c *Call) ReadmitPage() error {
	if err := c.reloadProfile(); err != nil {
		return err
	}
	c.watchReveal()
	return c.AdmitPage()
}

func (c *Call) reloadProfile() error {
	p, err := c.gate.profiles.Load()
	if err != nil {
		return err
	}
	if p != c.Profile {
		c.gate.trace(p)
		c.Profile = p
	}
	return nil
}

func (c *Call) profileOrDefault() *profile.Profile {
	if c.Profile == nil {
		return profile.Default()
	}
	return c.Profile
}
