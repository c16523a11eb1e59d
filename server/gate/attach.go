package gate

import (
	"diwall/server/browser/endpoint"
	"diwall/server/profile"
)

// browserSettings are the parts of a profile that say which browser is meant.
type browserSettings struct {
	family, profileDir, secretsDir string
	port                           int
}

func settingsOf(p *profile.Profile) browserSettings {
	settings := browserSettings{family: p.Browser.Family, profileDir: p.Browser.ProfileDir, port: p.Browser.DebugPort}
	if settings.profileDir == "" {
		settings.secretsDir = p.SecretsDir
	}
	return settings
}

// attach connects to the profile's browser, again if the connection was lost or the profile now names another.
func (c *Call) attach() error {
	if !c.step.Need.profile() {
		return nil
	}
	g := c.gate
	select {
	case g.attaching <- struct{}{}:
		defer func() { <-g.attaching }()
	case <-c.Ctx.Done():
		return c.Ctx.Err()
	}
	wanted := settingsOf(c.Profile)
	if g.browser.Attached() && g.attachedTo == wanted {
		return nil
	}
	g.browser.Detach()
	found, err := endpoint.Find(c.Profile)
	if err != nil {
		return err
	}
	url, err := found.URL(c.Ctx)
	if err != nil {
		return err
	}
	g.attachedTo = wanted
	return g.browser.Attach(c.Ctx, url, found.CheckCommandLine)
}
