package activity

import "time"

const (
	// A request is a poll once it has recurred this often by itself, or more often than that within one step.
	pollSightings = 2
	pollRepeats   = 3
	// Requests that start closer together than repeatSpacing are one burst, not repeats.
	repeatSpacing  = 30 * time.Millisecond
	mostSignatures = 1000
)

// polls recognises the requests that a page repeats whatever the model does. Requests are known by their signatures.
type polls struct {
	// sightings counts those that the page made between steps, and repeats those of the present step.
	sightings map[string]int
	repeats   map[string]repetition
}

type repetition struct {
	count int
	last  time.Time
}

func (p *polls) begin() { p.repeats = map[string]repetition{} }

func (p *polls) forget() { p.sightings = nil }

// isPoll counts a request.
func (p *polls) isPoll(signature string, duringStep bool, now time.Time) bool {
	if p.sightings == nil || len(p.sightings) > mostSignatures {
		p.sightings = map[string]int{}
	}
	if p.sightings[signature] >= pollSightings {
		return true
	}
	if !duringStep {
		p.sightings[signature]++
		return false
	}
	seen := p.repeats[signature]
	if now.Sub(seen.last) > repeatSpacing {
		seen.count++
	}
	p.repeats[signature] = repetition{seen.count, now}
	if p.sightings[signature]+seen.count <= pollRepeats {
		return false
	}
	p.sightings[signature] = pollSightings
	return true
}
