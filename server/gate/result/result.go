// Package result builds what leaves the server for one call. Finish is the only way out: it masks every string and
// keeps the whole within its limit, whatever a tool put in.
package result

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"diwall/server/fault"
)

// The bounds on a result's text.
const (
	DefaultBytes = 12_000
	MaxBytes     = 30_000
)

// Result is a finished result.
type Result struct {
	Text    string
	Image   []byte
	IsError bool
	// PageTexts are the strings of Text that a page wrote.
	PageTexts []string
}

// Draft is a result that is being filled in. Only its notices may be added from several goroutines.
type Draft struct {
	// Server holds the server's own words and Content the page's.
	Server, Content map[string]any
	Image           []byte
	// Limit is the most bytes that the result's text may have.
	Limit int

	tool, operationID string
	refused           bool

	mu      sync.Mutex
	notices []string
}

// NewDraft returns the empty result of a call.
func NewDraft(tool, operationID string) *Draft {
	return &Draft{
		Server: map[string]any{}, Content: map[string]any{}, Limit: DefaultBytes,
		tool: tool, operationID: operationID,
	}
}

// Notice adds a sentence of the server's own, unless it is there already.
func (d *Draft) Notice(format string, args ...any) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if notice := fmt.Sprintf(format, args...); !slices.Contains(d.notices, notice) {
		d.notices = append(d.notices, notice)
	}
}

// Notices returns the sentences added so far.
func (d *Draft) Notices() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return append([]string{}, d.notices...)
}

// Free returns how many more bytes the result can take, leaving some for what is added last.
func (d *Draft) Free() int {
	const reserve = 500
	return d.Limit - len(Encode(d.envelope())) - reserve
}

// Describe returns a refusal as results show it.
func Describe(refusal *fault.Error) map[string]any {
	described := map[string]any{"code": refusal.Code, "message": refusal.Error()}
	if refusal.ActionExpected != "" {
		described["action_expected"] = refusal.ActionExpected
	}
	if refusal.Key != "" {
		described["key"] = refusal.Key
	}
	if refusal.Line > 0 {
		described["line"] = refusal.Line
	}
	return described
}

// Refuse turns the draft into a refusal. What it holds of the page stays only if part of the call was done.
func (d *Draft) Refuse(refusal *fault.Error) {
	if !refusal.AfterEffect && refusal.Code != fault.InternalError {
		refusal = refusal.After("Nothing was done.")
	}
	d.refused, d.Server["error"], d.Image = true, Describe(refusal), nil
	if refusal.Reason != "" {
		d.Server["reason"] = refusal.Reason
	}
	if refusal.Origin != "" {
		d.Server["origin"] = refusal.Origin
	}
	if !refusal.AfterEffect {
		d.Content = map[string]any{}
		if refusal.Page["candidates"] == nil { // Their marks need it.
			delete(d.Server, "snapshot_id")
		}
	}
	maps.Copy(d.Content, refusal.Page)
}

// Refused reports whether the draft is a refusal.
func (d *Draft) Refused() bool { return d.refused }

// Finish masks every string, then cuts the whole to its limit.
func (d *Draft) Finish(mask func(string) string) Result {
	whole := d.envelope()
	whole.Server, whole.Content = masked(whole.Server, mask), masked(whole.Content, mask)
	text := Encode(whole)
	if server, ok := whole.Server.(map[string]any); ok && len(text) > d.Limit {
		server["cut"] = true
		for len(text) > d.Limit && halveLongest(whole.Server, whole.Content) {
			text = Encode(whole)
		}
	}
	finished := Result{Text: string(text), Image: d.Image, IsError: d.refused}
	visitValues(whole.Content, func(value any, _ func(any)) {
		if text, ok := value.(string); ok {
			finished.PageTexts = append(finished.PageTexts, text)
		}
	})
	return finished
}

type envelope struct {
	OK      bool `json:"ok"`
	Server  any  `json:"server"`
	Content any  `json:"page_content,omitempty"`
}

func (d *Draft) envelope() envelope {
	server := maps.Clone(d.Server)
	server["tool"], server["operation_id"], server["notices"] = d.tool, d.operationID, d.Notices()
	if len(d.Content) == 0 {
		return envelope{OK: !d.refused, Server: server}
	}
	return envelope{!d.refused, server, d.Content}
}

// Encode returns a value's JSON as results spell it.
func Encode(value any) []byte {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // Results hold only strings, numbers and plain structs.
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}

// masked returns the value as plain JSON data, with every string masked.
func masked(value any, mask func(string) string) any {
	var plain any
	decoder := json.NewDecoder(bytes.NewReader(Encode(value)))
	decoder.UseNumber()
	_ = decoder.Decode(&plain)
	visitValues(plain, func(value any, replace func(any)) {
		if text, ok := value.(string); ok {
			replace(mask(text))
		}
	})
	return plain
}

// visitValues calls visit with everything inside plain JSON data.
func visitValues(data any, visit func(value any, replace func(any))) {
	switch data := data.(type) {
	case map[string]any:
		for key, value := range data {
			visit(value, func(other any) { data[key] = other })
			visitValues(value, visit)
		}
	case []any:
		for at, value := range data {
			visit(value, func(other any) { data[at] = other })
			visitValues(value, visit)
		}
	}
}

// halveLongest cuts the longest list or text in two, and reports whether there was one to cut.
func halveLongest(parts ...any) bool {
	const shortest = 80
	longest, halve := shortest, func() {}
	visitValues(parts, func(value any, replace func(any)) {
		size := len(Encode(value))
		if list, ok := value.([]any); ok && len(list) > 1 && size > longest {
			longest, halve = size, func() { replace(list[:len(list)/2]) }
		} else if text, ok := value.(string); ok && size > longest {
			longest, halve = size, func() { replace(strings.ToValidUTF8(text[:len(text)/2], "") + "…") }
		}
	})
	halve()
	return longest > shortest
}
