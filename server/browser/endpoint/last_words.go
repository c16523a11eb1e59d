package endpoint

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	keptBytes  = 16 << 10
	toldLines  = 3
	toldLength = 300
)

var (
	// logPrefix is Chromium's [process:thread:time:LEVEL:source].
	logPrefix = regexp.MustCompile(`^\[[^\]]*:[A-Z]+:[^\]]*\] *`)
	// noise is what Chromium also says when all is well, and the stack and registers after a fatal line.
	noise = regexp.MustCompile(`dbus|^#\d+ 0x|^ +\w+: [0-9a-f]{16}|^\[end of stack trace|^\s*$`)
)

// lastWords keeps the end of what a browser writes to its standard error, in memory only.
type lastWords struct {
	mu   sync.Mutex
	tail []byte
}

func (w *lastWords) Write(text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tail = append(w.tail, text...)
	w.tail = w.tail[max(0, len(w.tail)-keptBytes):]
	return len(text), nil
}

// String returns the fatal line, or else the last few that say something.
func (w *lastWords) String() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	lines := slices.DeleteFunc(strings.Split(string(w.tail), "\n"), noise.MatchString)
	isFatal := func(line string) bool { return strings.Contains(line, ":FATAL:") }
	if fatal := slices.IndexFunc(lines, isFatal); fatal >= 0 {
		lines = lines[fatal : fatal+1]
	}
	lines = lines[max(0, len(lines)-toldLines):]
	for i, line := range lines {
		line = logPrefix.ReplaceAllString(strings.TrimSpace(line), "")
		lines[i] = line[:min(len(line), toldLength)]
	}
	return strings.Join(lines, " ")
}
