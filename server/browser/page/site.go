// Package page reads and addresses the documents of a tab, through the script that runs in each of them.
package page

import (
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/network"

	"diwall/server/origin"
)

// Site is where a document comes from. The zero Origin is an opaque one.
type Site struct {
	Origin     origin.Origin
	ServedFrom netip.AddrPort
}

// Admits says whether the model may read a site.
type Admits func(Site) bool

// All reports whether the model may read every one of the sites.
func (admits Admits) All(sites []Site) bool {
	return !slices.ContainsFunc(sites, func(site Site) bool { return !admits(site) })
}

// Served keeps, for good, a non-routable address that served an origin: a page may return from a cache. All tabs share
// one. The zero value is ready.
type Served struct{ addresses sync.Map }

// Site adds to an origin the address that served it.
func (s *Served) Site(from origin.Origin) Site {
	known, _ := s.addresses.Load(from)
	address, _ := known.(netip.AddrPort)
	return Site{from, address}
}

func (s *Served) note(event network.EventResponseReceived) {
	if event.Type != network.ResourceTypeDocument {
		return
	}
	response := event.Response
	from, known := origin.Of(response.URL)
	address, err := netip.ParseAddr(strings.Trim(response.RemoteIPAddress, "[]"))
	if known && err == nil && response.RemotePort == int64(from.Port()) && !origin.IsRoutable(address) {
		s.addresses.Store(from, netip.AddrPortFrom(address, from.Port()))
	}
}
