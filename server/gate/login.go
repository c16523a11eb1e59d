package gate

import (
	"context"
	"slices"

	"diwall/server/browser/page"
	"diwall/server/browser/prompts"
	"diwall/server/credential"
	"diwall/server/fault"
	"diwall/server/journal"
	"diwall/server/origin"
	"diwall/server/policy"
	"diwall/server/profile"
	"diwall/server/vault"
)

// ruleHTTPAuthentication names, in the journal, a stored credential that answered a site's challenge.
const ruleHTTPAuthentication = "http_authentication"

// Login gives out the credential of exactly the first site's origin, where fill could type it without a question.
func (h host) Login(ctx context.Context, sites []page.Site) (login prompts.Login, err error) {
	p, err := h.profiles.Load()
	if err != nil {
		return login, err
	}
	if err := h.checkMayFill(p, sites); err != nil {
		return login, err
	}
	var chosen credential.Credential
	err = withRoot(p, func(root *vault.Root) error {
		chosen, err = credential.Lookup(root, sites[0].Origin, credential.Password, "")
		return err
	})
	if err != nil {
		return login, err
	}
	if login.Username, err = h.fetchCredential(ctx, chosen, credential.Username); err != nil {
		return login, err
	}
	if login.Password, err = h.fetchCredential(ctx, chosen, credential.Password); err != nil {
		return login, err
	}
	line := newEntry(requestTool)
	line.noteOrigin(sites[0].Origin)
	line.noteRules(ruleHTTPAuthentication)
	return login, h.record(line, p, journal.ResultOK, "")
}

func (g *Gate) checkMayFill(p *profile.Profile, sites []page.Site) error {
	var origins []origin.Origin
	for _, site := range sites {
		if !g.admits(p, site) {
			return fault.New(fault.OriginNotAllowed, "The site is not admitted.")
		}
		origins = append(origins, site.Origin)
	}
	decision := policy.Decide(policy.Action{
		Tool: "fill", Effect: policy.Edit, Mode: g.modeOn(p, origins), Rules: g.options.Rules.Join(p.Permissions.Rules),
		ConfirmEachChange: slices.ContainsFunc(origins, p.ConfirmEachChange.Covers),
	})
	if decision.Asks() {
		return fault.New(fault.ModeRefused, "The operator confirms each entry on this site.")
	}
	return decision.Err()
}

// fetchCredential returns one of a credential's values, whose secrets are masked from then on.
func (g *Gate) fetchCredential(ctx context.Context, chosen credential.Credential, key credential.Key) (string, error) {
	text, secrets, err := chosen.Fetch(ctx, key, nil)
	for _, secret := range secrets {
		g.options.Redactor.Learn(secret)
	}
	return text, err
}
