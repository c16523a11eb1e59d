package risk

import "testing"

func TestWhichControlConfirmsADeletion(t *testing.T) {
	row := Wording{Words: "Delete", Things: []string{"notes.txt · 4 kB"}, NamesRows: true}
	asks := func(question, words string, others ...string) Wording {
		return Wording{Words: words, Things: []string{question}, Others: append(others, "Cancel")}
	}
	inRow := func(name string) Wording {
		return Wording{Words: "Delete", Things: []string{name}, NamesRows: true, Others: []string{"Delete"}}
	}
	for _, c := range []struct {
		next Wording
		want bool
	}{
		{asks("Are you sure? All its versions go too.", "Yes, delete it"), true},
		{asks("Delete “notes.txt”?", "Delete for good"), true},
		{asks("Sure? Type “DELETE” to go on.", "OK"), true},
		{asks("Delete notes.txt?", "Delete file", "Delete my account"), true},
		{asks("Delete notes.txt?", "Delete", "Delete all"), true},
		{asks("Remove it from this workspace?", "Remove from workspace"), true},
		{inRow("notes.txt"), true},

		{asks("Delete notes.txt?", "Delete my account", "Delete file"), false},
		{asks("Delete notes.txt?", "Alle löschen"), false},
		{asks("Delete notes.txt?", "Delete the folder", "Delete file"), false},
		{asks("Sorry to see you go.", "Delete account"), false},
		{asks("Delete your account?", "Yes"), false},
		{asks("Delete taxes.txt?", "Delete"), false},
		{asks("Delete “Holidays”?", "Delete"), false},
		{inRow("taxes.pdf"), false},
	} {
		if got := c.next.Confirms(row); got != c.want {
			t.Errorf("%+v confirms: %t", c.next, got)
		}
	}
}

func TestWhichWordsAnnounceManyThings(t *testing.T) {
	for words, want := range map[string]bool{
		"Delete 9 files": true, "Empty trash": true, "Tout supprimer": true, "Delete": false, "Delete 2 files": false,
	} {
		if got := (Wording{Words: words}).Announces(9); got != want {
			t.Errorf("%q announces nine: %t", words, got)
		}
	}
}

func TestWhichThingsAQuestionLists(t *testing.T) {
	question := Wording{Things: []string{"Drop `loans_2020` and `fines`, with 1 view and 2 keys?"}}
	for things, want := range map[[2]string]bool{
		{"loans_2020", "fines"}: true, {"loans_2021", "fines"}: false, {"loans_202", "fines"}: false, {"1", "2"}: false,
	} {
		if got := question.Lists(things[:], 2); got != want {
			t.Errorf("%q are listed: %t", things, got)
		}
	}
}
