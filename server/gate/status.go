package gate

import (
	"diwall/server/fault"
	"diwall/server/gate/result"
	"diwall/server/origin"
	"diwall/server/vault"
)

// Status fills in the server's state. It starts nothing and refuses nothing.
func (c *Call) Status() {
	g, p := c.gate, c.profileOrDefault()
	allowed := make([]map[string]any, len(p.AllowedOrigins))
	for i, entry := range p.AllowedOrigins {
		allowed[i] = map[string]any{
			"origin": entry, "confirm_each_change": p.ConfirmEachChange.Includes(entry),
			"local_model_only": p.LocalModelOrigins.Includes(entry),
		}
	}
	state := vault.Of(p).State()
	c.Limit = result.MaxBytes
	c.Server = map[string]any{
		"configured": c.profileErr == nil, "server_version": g.options.Version,
		"browser": map[string]any{
			"attached": g.browser.Attached(), "debug_port": p.Browser.DebugPort, "tabs": len(g.browser.Tabs()),
		},
		"encrypted_directory": map[string]any{"state": state},
		"allowed_origins":     allowed, "confirm_each_change": p.ConfirmEachChange.Strings(),
		"local_model_origins": p.LocalModelOrigins.Strings(),
		"origin_policy":       p.OriginPolicy, "session_origins": append([]origin.Origin{}, g.operator.SessionOrigins()...),
		"declarations": p.Declarations, "permission_mode": g.operator.Mode(c.Profile),
		"read_only_origins": p.Permissions.ReadOnlyOrigins.Strings(),
		"counters":          c.Counters(), "confirmation_channel": c.Channel(),
	}
	if c.profileErr != nil {
		refusal := fault.From(c.profileErr)
		described := result.Describe(refusal)
		if refusal.Reason != "" {
			described["reason"], c.Server["reason"] = refusal.Reason, refusal.Reason
		}
		c.Server["profile_error"] = described
	}
	if command := c.nextCommand(state); command != "" {
		c.Server["next_command"] = fault.Program + " " + command
	}
	for _, notice := range g.tracer.TakeNotices() {
		c.Notice("%s", notice)
	}
}

// nextCommand is what the operator runs to lift whatever blocks work.
func (c *Call) nextCommand(state vault.State) string {
	switch {
	case fault.Is(c.profileErr, fault.NotConfigured):
		return "setup"
	case c.profileErr != nil, state == vault.NotGocryptfs, state == vault.Unreadable:
		return "doctor"
	case state == vault.NeverInitialized:
		return "vault create"
	case state == vault.Closed, state == vault.ClosedOrAbsent:
		return "vault open"
	}
	return ""
}
