package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"diwall/server/origin"
)

// urlCase is a case of the web-platform-tests. Their files mix cases with strings of comment.
type urlCase struct {
	Input    string
	Href     string
	Protocol string
	Hostname string
	Port     string
	Origin   string
	Base     *string
	Output   *string // of a host-name case
}

func readURLCases(path string) ([]urlCase, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var entries []json.RawMessage
	if err := json.Unmarshal(content, &entries); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var cases []urlCase
	for _, entry := range entries {
		if entry[0] != '{' {
			continue
		}
		var c urlCase
		if err := json.Unmarshal(entry, &c); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// expectedOrigin is "" where the case has no http or https origin. A final dot names the same origin.
func (c urlCase) expectedOrigin() string {
	if c.Protocol == "blob:" && strings.HasPrefix(c.Origin, "http") {
		return c.Origin
	}
	if c.Protocol != "http:" && c.Protocol != "https:" {
		return ""
	}
	return strings.TrimSuffix(c.Protocol+"//"+strings.TrimSuffix(c.Hostname, ".")+":"+c.Port, ":")
}

// addresses returns what the server can meet of the case: the resolved address that a browser reports,
// and the input itself unless it leans on its base, as "http:page" does.
func (c urlCase) addresses() []string {
	var addresses []string
	if c.Href != "" {
		addresses = append(addresses, c.Href)
	}
	scheme, rest, _ := strings.Cut(strings.TrimSpace(c.Input), ":")
	if c.Base == nil || !strings.HasPrefix(*c.Base, strings.ToLower(scheme)+":") || strings.HasPrefix(rest, "//") {
		addresses = append(addresses, c.Input)
	}
	return addresses
}

func measureURLs(corpus string, r *report) error {
	cases, err := readURLCases(filepath.Join(corpus, "urls", "urltestdata.json"))
	if err != nil {
		return err
	}
	hosts, err := readURLCases(filepath.Join(corpus, "urls", "toascii.json"))
	if err != nil {
		return err
	}
	for _, host := range hosts {
		c := urlCase{Input: "https://" + host.Input + "/x"}
		if host.Output != nil {
			c.Protocol, c.Hostname = "https:", *host.Output
		}
		cases = append(cases, c)
	}
	var wrong, refused share
	for _, c := range cases {
		expected, isWrong, isRefused := c.expectedOrigin(), false, true
		for _, address := range c.addresses() {
			found, known := origin.Of(address)
			_, opened, err := origin.ParseAddress(address)
			isRefused = isRefused && !known
			if known && found.String() != expected || err == nil && opened.String() != expected {
				isWrong = true
				r.miss("url", fmt.Sprintf("%q gives %v, not %q", address, found, expected))
			}
		}
		wrong.count(isWrong)
		if expected != "" {
			refused.count(isRefused)
		}
	}
	r.target("URL cases given another origin", wrong, "none", wrong.part == 0)
	r.figure("URL cases refused though they have a web origin", refused)
	return nil
}
