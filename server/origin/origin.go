// Package origin parses and compares web origins as a browser does. It does no I/O.
package origin

import (
	"errors"
	"net/netip"
	neturl "net/url"
	"strconv"
	"strings"

	"github.com/nlnwa/whatwg-url/url"
)

// Origin is an http or https scheme, a host and a port. Origins compare with ==.
// The zero value is the opaque origin, which nothing admits.
type Origin struct {
	scheme string
	host   string
	port   uint16
}

// The reasons for which an address cannot be opened.
var (
	ErrForbiddenScheme = errors.New("only http and https addresses can be opened")
	ErrUnparsable      = errors.New("not a complete address such as https://example.com/page")
)

var defaultPorts = map[string]uint16{"http": 80, "https": 443}

// Browsers read a capital sharp s in a host as "ß"; the parser's older IDNA table would make it "ss", another host.
var parser = url.NewParser(url.WithPreParseHostFunc(func(_ *url.Url, host string) string {
	if decoded, err := neturl.PathUnescape(host); err == nil && strings.Contains(decoded, "ẞ") && !strings.ContainsAny(decoded, "%[") {
		return strings.ReplaceAll(decoded, "ẞ", "ß")
	}
	return host
}))

// Of returns the origin of a document's or a request's URL. A blob: URL has its creator's.
// Any other scheme than http and https gives the opaque origin and false.
func Of(rawURL string) (Origin, bool) {
	if strings.HasPrefix(rawURL, "data:") {
		return Origin{}, false
	}
	_, found, err := ParseAddress(withoutPath(strings.TrimPrefix(rawURL, "blob:")))
	return found, err == nil
}

// withoutPath spares the parser a path and query, which can be megabytes long.
func withoutPath(rawURL string) string {
	scheme, rest, _ := strings.Cut(rawURL, "://")
	if end := strings.IndexAny(rest, "/?#"); end > 0 && defaultPorts[scheme] != 0 {
		return rawURL[:len(scheme)+len("://")+end+1]
	}
	return rawURL
}

// ParseAddress reads an address to open. The browser must be given href and not the raw text,
// so that both agree on the origin. The error is ErrForbiddenScheme or ErrUnparsable.
func ParseAddress(raw string) (href string, of Origin, err error) {
	parsed, err := parser.Parse(raw)
	if err != nil {
		if scheme, found := schemeOf(raw); found && defaultPorts[scheme] == 0 {
			return "", Origin{}, ErrForbiddenScheme
		}
		return "", Origin{}, ErrUnparsable
	}
	of = Origin{scheme: parsed.Scheme(), host: strings.TrimSuffix(parsed.Hostname(), ".")}
	if of.port = defaultPorts[of.scheme]; of.port == 0 {
		return "", Origin{}, ErrForbiddenScheme
	}
	if written := parsed.Port(); written != "" {
		port, err := strconv.ParseUint(written, 10, 16)
		if err != nil {
			return "", Origin{}, ErrUnparsable
		}
		of.port = uint16(port)
	}
	if _, isAddress := of.address(); !isAddress && !isHostName(of.host) {
		return "", Origin{}, ErrUnparsable
	}
	return parsed.Href(false), of, nil
}

func schemeOf(raw string) (string, bool) {
	scheme, _, found := strings.Cut(strings.ToLower(strings.TrimSpace(raw)), ":")
	return scheme, found && scheme != "" && strings.Trim(scheme, "abcdefghijklmnopqrstuvwxyz-") == ""
}

// isHostName is narrower than the URL standard, which lets through "*", quotes and empty labels:
// an origin is shown in windows and written to the profile, where "*" would be a wildcard.
func isHostName(host string) bool {
	const longestName, longestLabel = 253, 63
	for label := range strings.SplitSeq(host, ".") {
		if label == "" || len(label) > longestLabel || strings.Trim(label, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
			return false
		}
	}
	return len(host) <= longestName
}

// IsOpaque reports whether o is the zero value.
func (o Origin) IsOpaque() bool { return o == Origin{} }

// Host returns the host in lower-case ASCII without a final dot; an IPv6 address has its brackets.
func (o Origin) Host() string { return o.host }

// Port returns the port, the scheme's default included.
func (o Origin) Port() uint16 { return o.port }

// String serialises o as a browser does; the opaque origin is "null".
func (o Origin) String() string {
	switch {
	case o.IsOpaque():
		return "null"
	case o.port == defaultPorts[o.scheme]:
		return o.scheme + "://" + o.host
	default:
		return o.scheme + "://" + o.host + ":" + strconv.Itoa(int(o.port))
	}
}

// MarshalText makes an origin a string in JSON.
func (o Origin) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

func (o Origin) address() (netip.Addr, bool) {
	address, err := netip.ParseAddr(strings.Trim(o.host, "[]"))
	return address, err == nil
}
