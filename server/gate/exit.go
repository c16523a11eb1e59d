package gate

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"

	"diwall/server/fault"
)

// The bounds on a result's text.
const (
	DefaultResultBytes = 12_000
	MaxResultBytes     = 30_000
)

// Result is what leaves the server for one call.
type Result struct {
	Text    string
	Image   []byte
	IsError bool
}

type envelope struct {
	OK      bool `json:"ok"`
	Server  any  `json:"server"`
	Content any  `json:"page_content,omitempty"`
}

// exit is the only way out for a result: every string in it is masked, and the whole is kept within its limit.
func (c *Call) exit(err error) Result {
	if err != nil {
		c.refuse(c.refusal(err))
	}
	c.TellNews()
	c.with(func() { c.notices = append(c.gate.takeNotices(), c.notices...) })
	whole := c.envelope(err == nil)
	whole.Server, whole.Content = c.masked(whole.Server), c.masked(whole.Content)
	text := Encode(whole)
	if server, ok := whole.Server.(map[string]any); ok && len(text) > c.Limit {
		server["cut"] = true
		for len(text) > c.Limit && halveLongest(whole.Server, whole.Content) {
			text = Encode(whole)
		}
	}
	return Result{Text: string(text), Image: c.Image, IsError: err != nil}
}

func (c *Call) envelope(ok bool) envelope {
	server := maps.Clone(c.Server)
	server["tool"], server["operation_id"] = c.step.Tool, c.ID
	c.with(func() { server["notices"] = append([]string{}, c.notices...) })
	if len(c.Content) == 0 {
		return envelope{OK: ok, Server: server}
	}
	return envelope{ok, server, c.Content}
}

// Room returns how many more bytes the result can take, leaving some for what the exit adds.
func (c *Call) Room() int {
	const reserve = 500
	c.TellNews()
	pending := c.gate.takeNotices()
	c.with(func() { c.notices = append(pending, c.notices...) })
	return c.Limit - len(Encode(c.envelope(true))) - reserve
}

func (c *Call) refusal(err error) *fault.Error {
	refusal := fault.From(err)
	if refusal.Code == fault.InternalError && c.Ctx.Err() != nil {
		return fault.New(fault.InternalError, "The call was cancelled. Observe the tab before trying again.")
	}
	return refusal
}

// Refusal returns a refusal as results show it.
func Refusal(refusal *fault.Error) map[string]any {
	described := map[string]any{"code": refusal.Code, "message": refusal.Message}
	if refusal.ActionExpected != "" {
		described["action_expected"] = refusal.ActionExpected
	}
	return described
}

func (c *Call) refuse(refusal *fault.Error) {
	described := Refusal(refusal)
	if !refusal.AfterEffect && refusal.Code != fault.InternalError && !strings.Contains(strings.ToLower(refusal.Message), "nothing was") {
		described["message"] = "Nothing was done. " + refusal.Message
	}
	c.Server["error"], c.Image = described, nil
	if refusal.Reason != "" {
		c.Server["reason"] = refusal.Reason
	}
	if refusal.Origin != "" {
		c.Server["origin"] = refusal.Origin
	}
	if !refusal.AfterEffect {
		c.Content = map[string]any{}
		delete(c.Server, "snapshot_id")
	}
	maps.Copy(c.Content, refusal.Page)
}

// TellNews adds the tab's popups and downloads to the result. A page that is not admitted tells only of kept downloads.
func (c *Call) TellNews() {
	if c.Tab == nil || c.Profile == nil || c.Tab.HandedOver() || c.Server["error"] != nil && !c.Admits(c.Tab.Site()) {
		return
	}
	news := c.Tab.TakeNews()
	for _, popup := range news.Popups {
		if !popup.Closed() {
			appendTo(c.Server, "popups", map[string]any{"tab_id": popup.ID, "origin": popup.Site().Origin})
		}
	}
	for _, download := range news.Downloads {
		if download.Err == nil {
			appendTo(c.Content, "downloads", map[string]any{"path": download.Path, "size": download.Size})
		} else {
			c.Notice("A download was cancelled (%s).", fault.From(download.Err).Code)
		}
	}
	if news.FileChooser && c.Page != nil {
		c.Notice("The page asked for a file. upload_file, of the files pack, gives one.")
	}
}

func appendTo(fields map[string]any, key string, entry any) {
	list, _ := fields[key].([]any)
	fields[key] = append(list, entry)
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
func (c *Call) masked(value any) any {
	var plain any
	decoder := json.NewDecoder(bytes.NewReader(Encode(value)))
	decoder.UseNumber()
	_ = decoder.Decode(&plain)
	visitValues(plain, func(value any, replace func(any)) {
		if text, ok := value.(string); ok {
			replace(c.gate.options.Redactor.Text(text))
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
