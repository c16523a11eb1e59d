package guard

// NoteMethod names a command that is meant for the keeper, which reads it in passing. The browser rejects it.
const NoteMethod = "Keeper.note"

// Note is the parameters of NoteMethod, sent on a target's session.
type Note struct {
	Standing Standing `json:"standing"`
}

// Standing says what becomes of a target's tab when the server ends.
type Standing string

const (
	// Guarded tabs stay open, and guarded until a person uses them.
	Guarded Standing = "guarded"
	// Refused tabs are closed, since their page may try again.
	Refused Standing = "refused"
	// HandedOver tabs are the operator's already.
	HandedOver Standing = "handed_over"
)

// HandOver says that the operator takes the target's tab, or gives it back.
func (t *Target) HandOver(handed bool) {
	if handed {
		t.note(HandedOver)
	} else {
		t.note(Guarded)
	}
}

func (t *Target) note(standing Standing) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.setStanding(standing)
}

// setStanding needs t.mu.
func (t *Target) setStanding(standing Standing) {
	if t.standing != standing {
		t.standing = standing
		t.session.Conn.Send(t.session.ID, NoteMethod, Note{standing})
	}
}
