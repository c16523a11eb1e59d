package risk

// Act is what a gesture would do, as far as it can be read before it is made.
type Act struct {
	Decision
	// Unreadable says that the control has no word or icon that the lexicon knows, or is in a language that it lacks.
	// That alone asks nothing. It is unknown once its request says nothing either.
	Unreadable bool
	// Subject is the part of the question that judging found: the statement, the changed fields, the chosen action.
	Subject Subject
}
