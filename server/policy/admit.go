// Package policy decides which origins are admitted and which actions run, ask or are refused. It does no I/O.
package policy

import (
	"fmt"
	"net/netip"
	"slices"

	"diwall/server/origin"
)

// OriginPolicy says what happens to an origin that is not listed.
type OriginPolicy string

// The values of origin_policy.
const (
	Strict    OriginPolicy = "strict"
	Discovery OriginPolicy = "discovery"
	Open      OriginPolicy = "open"
)

// Sites is the part of a profile that admits origins.
type Sites struct {
	Policy  OriginPolicy
	Allowed origin.List
}

// Standing is the verdict on an origin, in the words that `explain origin` prints.
type Standing string

// The standings of an origin.
const (
	Admitted Standing = "admitted"
	Asks     Standing = "asks"
	Refused  Standing = "refused"
)

// Admission is a verdict on an origin with its reason, a clause such as "it is listed in allowed_origins".
type Admission struct {
	Standing Standing
	Reason   string
}

// Admit judges a document's origin. session holds the origins that the operator admitted for this run.
// servedFrom is the address that the browser reports for the document, or the zero value if there is none.
func Admit(sites Sites, session []origin.Origin, document origin.Origin, servedFrom netip.AddrPort) Admission {
	if document.IsOpaque() {
		return Admission{Refused, "a blank tab, an error page or an opaque origin is never admitted"}
	}
	if entry, listed := sites.Allowed.Match(document); listed {
		if entry.IsWildcard() {
			return Admission{Admitted, fmt.Sprintf("it is covered by %s in allowed_origins", entry)}
		}
		return Admission{Admitted, "it is listed in allowed_origins"}
	}
	switch sites.Policy {
	case Discovery:
		if slices.Contains(session, document) {
			return Admission{Admitted, "the operator admitted it for this run"}
		}
		return Admission{Asks, "it is not in allowed_origins and the policy is discovery"}
	case Open:
		return admitOpenly(document, servedFrom)
	default:
		return Admission{Refused, "it is not in allowed_origins and the policy is strict"}
	}
}

func admitOpenly(document origin.Origin, servedFrom netip.AddrPort) Admission {
	if document.IsLocal() {
		return Admission{Refused, "it is local, and the open policy admits a local origin only if it is in allowed_origins"}
	}
	// On another port than the URL's, the address is a proxy's and says nothing about the site.
	if servedFrom.IsValid() && servedFrom.Port() == document.Port() && !origin.IsRoutable(servedFrom.Addr()) {
		return Admission{Refused, "it was served from a private address, and the open policy admits that only if it is in allowed_origins"}
	}
	return Admission{Admitted, "it is public and the policy is open"}
}
