package cli

import (
	"fmt"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"

	"diwall/server/clients"
	"diwall/server/origin"
)

// siteBehind returns the origin that a person means by an address such as www.example.com/login.
func siteBehind(typed string) (site origin.Pattern, found bool) {
	typed = strings.Trim(typed, `"'<> `)
	hasScheme := strings.Contains(typed, "://")
	if !hasScheme {
		typed = "https://" + typed
	}
	address, err := url.Parse(typed)
	if err != nil || address.User != nil {
		return site, false
	}
	_, notAnAddress := netip.ParseAddr(address.Hostname())
	switch isLocal := address.Hostname() == "localhost" || notAnAddress == nil; {
	case hasScheme:
	case isLocal:
		address.Scheme = "http"
	case !strings.Contains(address.Hostname(), "."):
		return site, false
	}
	site, err = origin.ParsePattern(address.Scheme + "://" + address.Host)
	return site, err == nil
}

// askForTheRest asks for what the arguments left out or left unclear.
func (s *setup) askForTheRest() (err error) {
	in := newInput()
	const sitePrompt = "Sites that the model may use, such as example.com (Enter for none): "
	if s.sites, err = in.askUntilRight(sitePrompt, s.sites, in.confirmSite); err != nil {
		return err
	}
	clientPrompt := "Client (" + strings.Join(clients.Names(), ", ") + "; Enter for none): "
	s.clients, err = in.askUntilRight(clientPrompt, s.clients, func(name string) (string, error) {
		_, err := clients.Named(name)
		return name, err
	})
	return err
}

// askUntilRight returns what accept makes of each word. It asks when there are no words, and after a wrong one.
func (in input) askUntilRight(prompt string, words []string, accept func(string) (string, error)) ([]string, error) {
	var accepted []string
	for mustAsk := len(words) == 0; ; mustAsk = true {
		if mustAsk {
			answer, err := in.ask(prompt)
			if err != nil {
				return nil, err
			}
			words = strings.Fields(strings.ReplaceAll(answer, ",", " "))
			if _, err := clients.Named(answer); err == nil {
				words = []string{answer} // "Claude Code" is one name.
			}
		}
		allRight := true
		for _, word := range words {
			if right, err := accept(word); err == nil {
				accepted = append(accepted, right)
			} else {
				allRight = false
				fmt.Fprintln(os.Stderr, printable(err.Error()+"."))
			}
		}
		if allRight {
			return accepted, nil
		}
	}
}

// confirmSite takes an origin as it is, and asks before it makes one of an address.
func (in input) confirmSite(typed string) (string, error) {
	_, err := origin.ParsePattern(typed)
	if err == nil {
		return typed, nil
	}
	site, found := siteBehind(typed)
	if !found {
		return "", fmt.Errorf("That is not a site: %w", err)
	}
	fmt.Fprintf(os.Stderr, "Allow every page of %s? [Y/n] ", site)
	answered := in.lines.Scan()
	if !answered || !slices.Contains([]string{"", "y", "yes"}, strings.ToLower(strings.TrimSpace(in.line()))) {
		return "", fmt.Errorf("%s was left out", site)
	}
	return site.String(), nil
}
