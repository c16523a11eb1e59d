package origin

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

// Pattern is an entry of a list: one origin, or a wildcard over the subdomains of one. Patterns compare with ==.
type Pattern struct {
	base     Origin
	wildcard bool
}

// Exactly returns the pattern that covers o alone.
func Exactly(o Origin) Pattern { return Pattern{base: o} }

// ParsePattern reads an entry as an operator writes it. Surrounding spaces, letter case, the default
// port and a final slash make no difference. The error says how to mend the entry and never quotes it.
func ParsePattern(entry string) (Pattern, error) {
	scheme, authority, hasScheme := strings.Cut(strings.TrimSpace(entry), "://")
	if !hasScheme {
		return Pattern{}, errors.New("it has no scheme; write it like https://example.com or https://*.example.com")
	}
	if defaultPorts[strings.ToLower(scheme)] == 0 {
		return Pattern{}, errors.New("its scheme must be http or https, with one entry for each")
	}
	authority, wildcard := strings.CutPrefix(strings.TrimSuffix(authority, "/"), "*.")
	switch {
	case strings.ContainsAny(authority, `/\?#`):
		return Pattern{}, errors.New("it has a path, a query or a fragment; keep only the scheme, the host and the port")
	case strings.Contains(authority, "@"):
		return Pattern{}, errors.New("it has user info; remove everything from the scheme to the @")
	case strings.HasSuffix(authority, ":*"):
		return Pattern{}, errors.New("a port cannot be a wildcard; write one entry for each port")
	case strings.Contains(authority, "*"):
		return Pattern{}, errors.New("a wildcard must be the whole first label, as in https://*.example.com")
	case strings.ContainsFunc(authority, unicode.IsSpace):
		return Pattern{}, errors.New("it has white space inside; write one origin in each entry")
	}
	_, base, err := ParseAddress(scheme + "://" + authority)
	if err != nil {
		return Pattern{}, errors.New("its host or port is not valid; write it like https://example.com:8443")
	}
	if _, isAddress := base.address(); wildcard && isAddress {
		return Pattern{}, errors.New("a wildcard cannot stand before an IP address; list the address itself")
	}
	if wildcard && !strings.Contains(base.host, ".") {
		return Pattern{}, errors.New("a wildcard needs at least two labels after it, as in https://*.example.com")
	}
	return Pattern{base: base, wildcard: wildcard}, nil
}

// ParseExact is ParsePattern for the lists that take no wildcard.
func ParseExact(entry string) (Origin, error) {
	pattern, err := ParsePattern(entry)
	if err != nil {
		return Origin{}, err
	}
	if pattern.wildcard {
		return Origin{}, errors.New("a wildcard is not accepted here; list each exact origin")
	}
	return pattern.base, nil
}

// IsWildcard reports whether p covers subdomains.
func (p Pattern) IsWildcard() bool { return p.wildcard }

// Base returns the exact origin, or the one whose subdomains a wildcard covers.
func (p Pattern) Base() Origin { return p.base }

// Covers reports whether o falls under p. A wildcard does not cover its own base.
func (p Pattern) Covers(o Origin) bool {
	if !p.wildcard {
		return o == p.base && !o.IsOpaque()
	}
	subdomain, under := strings.CutSuffix(o.host, p.base.host)
	return under && strings.HasSuffix(subdomain, ".") && o.scheme == p.base.scheme && o.port == p.base.port
}

// String returns the entry in its normal form.
func (p Pattern) String() string {
	if p.wildcard {
		return strings.Replace(p.base.String(), "://", "://*.", 1)
	}
	return p.base.String()
}

// MarshalText makes a pattern a string in JSON.
func (p Pattern) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// List is a list of patterns in the operator's order.
type List []Pattern

// Match returns the first entry that covers o.
func (l List) Match(o Origin) (Pattern, bool) {
	for _, pattern := range l {
		if pattern.Covers(o) {
			return pattern, true
		}
	}
	return Pattern{}, false
}

// Covers reports whether any entry covers o.
func (l List) Covers(o Origin) bool {
	_, found := l.Match(o)
	return found
}

// Includes reports whether one entry covers everything that p covers.
func (l List) Includes(p Pattern) bool {
	return slices.ContainsFunc(l, func(entry Pattern) bool { return entry == p || entry.Covers(p.base) && (entry.wildcard || !p.wildcard) })
}

// Strings returns the entries in their normal form; it is never nil.
func (l List) Strings() []string {
	entries := make([]string, len(l))
	for i, pattern := range l {
		entries[i] = pattern.String()
	}
	return entries
}
