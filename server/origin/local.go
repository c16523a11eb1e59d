package origin

import (
	"net/netip"
	"slices"
	"strings"
)

var localSuffixes = []string{".localhost", ".local", ".internal", ".lan", ".home.arpa"}

// IsLocal reports whether o names this machine or a private network, by its name or its address.
func (o Origin) IsLocal() bool {
	if address, isAddress := o.address(); isAddress {
		return !IsRoutable(address)
	}
	if !strings.Contains(o.host, ".") {
		return true
	}
	return slices.ContainsFunc(localSuffixes, func(suffix string) bool { return strings.HasSuffix("."+o.host, suffix) })
}

// The special-purpose ranges that netip has no predicate for.
var reservedRanges = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"),
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("192.0.2.0/24"),
	netip.MustParsePrefix("192.88.99.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("198.51.100.0/24"),
	netip.MustParsePrefix("203.0.113.0/24"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("2001::/23"),
	netip.MustParsePrefix("2001:db8::/32"),
	netip.MustParsePrefix("3fff::/20"),
}

var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	nat64      = netip.MustParsePrefix("64:ff9b::/96")
	sixToFour  = netip.MustParsePrefix("2002::/16")
)

// IsRoutable reports whether an address can be reached over the Internet.
// An IPv6 address that wraps an IPv4 one is judged by the latter.
func IsRoutable(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	bytes := address.As16()
	switch {
	case nat64.Contains(address):
		address = netip.AddrFrom4([4]byte(bytes[12:]))
	case sixToFour.Contains(address):
		address = netip.AddrFrom4([4]byte(bytes[2:6]))
	case address.Is6() && !globalIPv6.Contains(address):
		return false
	}
	reserved := slices.ContainsFunc(reservedRanges, func(r netip.Prefix) bool { return r.Contains(address) })
	return address.IsGlobalUnicast() && !address.IsPrivate() && !reserved
}
