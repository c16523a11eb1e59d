package operator

import (
	"slices"
	"time"

	"diwall/server/journal"
	"diwall/server/policy"
	"diwall/server/profile"
)

// intentLifetime is how long an intent from the console or the intent command counts.
const intentLifetime = time.Hour

type statedIntent struct {
	text string
	at   time.Time
}

// Mode returns the permission mode in force: the console's, else the flag's, else the profile's, else auto.
// p is nil when there is no valid profile.
func (o *Operator) Mode(p *profile.Profile) policy.Mode {
	o.mu.Lock()
	defer o.mu.Unlock()
	return policy.ModeInForce(o.consoleMode, o.options.Mode, permissionsOf(p).Mode)
}

// Intents returns the operator's intents: the profile's, the flags', then the last twenty that they
// stated within the hour, oldest first. p is nil when there is no valid profile.
func (o *Operator) Intents(p *profile.Profile) []string {
	intents := slices.Concat(permissionsOf(p).Intents, o.options.Intents)
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, intent := range o.stated {
		if time.Since(intent.at) < intentLifetime {
			intents = append(intents, intent.text)
		}
	}
	return intents
}

func permissionsOf(p *profile.Profile) profile.Permissions {
	if p == nil {
		return profile.Permissions{}
	}
	return p.Permissions
}

func (o *Operator) setMode(mode policy.Mode) {
	o.mu.Lock()
	changed := o.consoleMode != mode
	o.consoleMode = mode
	o.mu.Unlock()
	if changed {
		o.options.Record(journal.ModeChanged(string(mode)))
	}
}

func (o *Operator) stateIntent(text string) {
	o.mu.Lock()
	o.stated = slices.DeleteFunc(o.stated, func(earlier statedIntent) bool { return earlier.text == text })
	// Round drops the monotonic clock, which stands still while the machine sleeps.
	o.stated = append(o.stated, statedIntent{text, time.Now().Round(0)})
	o.stated = o.stated[max(0, len(o.stated)-profile.MaxIntents):]
	o.mu.Unlock()
	o.options.Record(journal.IntentStated(text))
}
