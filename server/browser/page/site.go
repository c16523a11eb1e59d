// Package page reads and addresses the documents of a tab, through the script that runs in each of them.
package page

import (
	"net/netip"

	"diwall/server/origin"
)

// Site is where a document comes from. The zero Origin is an opaque one.
type Site struct {
	Origin     origin.Origin
	ServedFrom netip.AddrPort
}
