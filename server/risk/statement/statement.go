// Package statement reads SQL, shell lines and a notebook's code for what running them would do. It runs nothing.
package statement

// Reading is what a text would do.
type Reading struct {
	Deletes       bool
	ChangesSecret bool // a password, a key, a user or a user's rights
	Writes        bool // it changes something, and may do no more than that
	Unknown       bool // it can do things that were not recognised
	// UncoversSecret says that it would show a secret column in a way that is not masked.
	UncoversSecret bool
}

func (r Reading) join(other Reading) Reading {
	return Reading{
		Deletes: r.Deletes || other.Deletes, ChangesSecret: r.ChangesSecret || other.ChangesSecret,
		Writes: r.Writes || other.Writes, Unknown: r.Unknown || other.Unknown,
		UncoversSecret: r.UncoversSecret || other.UncoversSecret,
	}
}
