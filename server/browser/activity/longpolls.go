package activity

import "time"

const (
	shortestLongPoll = 500 * time.Millisecond
	// reopenWithin is how soon after its answer a long poll is made again.
	reopenWithin = 150 * time.Millisecond
)

// longPolls recognises a GET that a site holds until it has news, and that the page then makes again. A gesture often
// causes such news, so the next one starts within its step. Requests are known by their paths.
type longPolls struct {
	open     map[string]openGet
	answered map[string]time.Time
}

type openGet struct {
	path string
	// longFrom is when it will have been open long enough to count.
	longFrom time.Time
}

// started notes a GET, and reports whether it takes the place of a long poll.
func (l *longPolls) started(id, path string, now time.Time) (isReopened bool) {
	if l.open == nil || len(l.open)+len(l.answered) > mostSignatures {
		*l = longPolls{map[string]openGet{}, map[string]time.Time{}}
	}
	isReopened = now.Sub(l.answered[path]) < reopenWithin
	delete(l.answered, path)
	if l.open[id] = (openGet{path, now.Add(shortestLongPoll)}); isReopened {
		l.open[id] = openGet{path, now}
	}
	return isReopened
}

// ended counts only a request that was answered and that the present step did not start.
func (l *longPolls) ended(id string, counts bool, now time.Time) {
	if get, isOpen := l.open[id]; isOpen && counts && !now.Before(get.longFrom) {
		l.answered[get.path] = now
	}
	delete(l.open, id)
}
