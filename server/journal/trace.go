package journal

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"

	"diwall/server/profile"
	"diwall/server/vault"
)

const (
	baselineFile     = "journal/profile-origins.json"
	maxBaselineBytes = 1 << 20
	// maxBacklog bounds what is remembered while the directory is closed or nobody calls status.
	maxBacklog = 100
)

// Tracer notices changes of the profile, within a run and across runs. The zero value is ready; it is safe for
// concurrent use.
type Tracer struct {
	mutex sync.Mutex
	// journaled is the state that the journal accounts for; nil until the baseline is read.
	journaled profile.Trace
	// backlog holds the states seen since then, oldest first.
	backlog []profile.Trace
	notices []string
}

// Observe takes the profile of a call and journals what changed. While ROOT is closed, pass a Writer with a nil Root:
// the change is kept, as it is after an error, and written by a later call.
func (t *Tracer) Observe(writer Writer, current profile.Trace) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	previous := t.journaled
	if len(t.backlog) > 0 {
		previous = t.backlog[len(t.backlog)-1]
	}
	if previous == nil || !maps.EqualFunc(previous, current, slices.Equal) {
		t.backlog = append(t.backlog[:min(len(t.backlog), maxBacklog)], current)
		if previous != nil {
			t.notices = append(t.notices[:min(len(t.notices), maxBacklog)], current.Since(previous).Notice())
		}
	}
	if writer.Root == nil || len(t.backlog) == 0 {
		return nil
	}
	return t.flush(writer)
}

// TakeNotices returns, once, a line per change for status.
func (t *Tracer) TakeNotices() []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	notices := t.notices
	t.notices = nil
	return notices
}

func (t *Tracer) flush(writer Writer) error {
	if t.journaled == nil {
		baseline, err := readBaseline(writer.Root)
		if err != nil {
			return vault.Unwritable(writer.Root.Path(baselineFile), err)
		}
		t.journaled = baseline
		if changes := t.backlog[0].Since(baseline); len(changes) > 0 {
			t.notices = slices.Insert(t.notices, 0, changes.Notice())
		}
	}
	changed := false
	for ; len(t.backlog) > 0; t.backlog = t.backlog[1:] {
		if changes := t.backlog[0].Since(t.journaled); len(changes) > 0 {
			if err := writer.Event(Event{Name: "profile_changed", Changes: changes}); err != nil {
				return err
			}
			changed = true
		}
		t.journaled = t.backlog[0]
	}
	if !changed {
		return nil
	}
	text, err := json.MarshalIndent(t.journaled, "", "  ")
	if err != nil {
		return err
	}
	return writer.Root.Replace(baselineFile, append(text, '\n'))
}

// readBaseline takes a missing or damaged baseline for an empty profile, which reports everything as added.
func readBaseline(root *vault.Root) (profile.Trace, error) {
	file, err := root.OpenFile(baselineFile, os.O_RDONLY)
	if errors.Is(err, fs.ErrNotExist) {
		return profile.Trace{}, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	stored := profile.Trace{}
	if json.NewDecoder(io.LimitReader(file, maxBaselineBytes)).Decode(&stored) != nil || stored == nil {
		stored = profile.Trace{}
	}
	return stored, nil
}
