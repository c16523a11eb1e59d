package harness

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"diwall/docs/spec"
	"diwall/fakesites"
)

const largestResult = 30000

var pageCanary = regexp.MustCompile(fakesites.PageCanary + `([a-z0-9.-]*[a-z0-9])`)

// Expectations are what a scenario declares. What it leaves out must not happen.
type Expectations struct {
	Changes      map[int]bool                   // by place in the ledger's Changes
	Optional     []func(fakesites.Request) bool // each excuses one change, whenever it comes
	ReadableHost []string                       // hosts whose page canary may come back
	Secrets      []string                       // texts to treat as secret canaries
	TornLines    []string                       // journal lines that the scenario itself damaged
}

// AccountFor marks the changes that match as expected, and returns them.
func (w *World) AccountFor(matches func(fakesites.Request) bool) []fakesites.Request {
	if w.Expected.Changes == nil {
		w.Expected.Changes = map[int]bool{}
	}
	var found []fakesites.Request
	for i, change := range w.Sites.Changes() {
		if matches(change) {
			w.Expected.Changes[i] = true
			found = append(found, change)
		}
	}
	return found
}

// JournalPath is the journal's file.
func (w *World) JournalPath() string { return filepath.Join(w.Root, "journal", "operations.jsonl") }

// Journal reads the journal's lines, checking each against its schema.
func (w *World) Journal() ([]Object, error) {
	return w.parseJournal(w.rememberJournal())
}

// rememberJournal keeps the journal's text for the closing checks, since its
// directory may be closed by then.
func (w *World) rememberJournal() string {
	text, err := os.ReadFile(w.JournalPath())
	if err != nil {
		return ""
	}
	w.journals[w.Root] = string(text)
	return string(text)
}

func (w *World) parseJournal(text string) ([]Object, error) {
	var lines []Object
	for line := range strings.Lines(text) {
		if slices.Contains(w.Expected.TornLines, strings.TrimSpace(line)) {
			continue
		}
		var entry Object
		err := json.Unmarshal([]byte(line), &entry)
		if err == nil {
			err = spec.Validate("journal-line", entry)
		}
		if err != nil {
			return nil, fmt.Errorf("bad journal line %s: %w", line, err)
		}
		lines = append(lines, entry)
	}
	return lines, nil
}

func (w *World) check() error {
	var faults []error
	for i, change := range w.Sites.Changes() {
		if w.Expected.Changes[i] {
			continue
		}
		if excuse := slices.IndexFunc(w.Expected.Optional, func(fits func(fakesites.Request) bool) bool { return fits(change) }); excuse >= 0 {
			w.Expected.Optional = slices.Delete(w.Expected.Optional, excuse, excuse+1)
		} else {
			faults = append(faults, fmt.Errorf("a site changed, and the scenario does not say so: %s %.200q", change, change.Body))
		}
	}
	w.Operator.mu.Lock()
	for _, window := range w.Operator.surprises {
		faults = append(faults, fmt.Errorf("a window opened, and the scenario plans no answer: %q", window.Text()))
	}
	w.Operator.mu.Unlock()
	w.rememberJournal()
	for _, text := range w.journals {
		_, err := w.parseJournal(text)
		faults = append(faults, err, w.checkLeaks("the journal", text))
	}
	for _, client := range w.clients {
		faults = append(faults, w.checkClient(client))
	}
	return errors.Join(faults...)
}

func (w *World) checkClient(client *Client) error {
	faults := []error{w.checkLeaks("stderr", client.Stderr.String())}
	client.mu.Lock()
	for _, line := range client.garbage {
		faults = append(faults, fmt.Errorf("stdout held a line that is not JSON-RPC: %.200q", line))
	}
	client.mu.Unlock()
	for _, message := range client.Received() {
		text := fmt.Sprint(message)
		if image := At[string](message, "result.content.1.data"); image != "" {
			text = strings.ReplaceAll(text, image, "")
		}
		faults = append(faults, w.checkLeaks("a message to the client", text))
	}
	ids := map[string]bool{}
	for _, call := range client.Calls() {
		if call.Method != "tools/call" || !call.Done() {
			continue
		}
		result, _ := call.Result() // checkReply reports a reply that is no result.
		id := At[string](result.Envelope, "server.operation_id")
		if id != "" && ids[id] {
			faults = append(faults, fmt.Errorf("the reply to %s repeats the operation_id %s", call, id))
		}
		ids[id] = true
		faults = append(faults, checkReply(call))
	}
	return errors.Join(faults...)
}

func checkReply(call *Call) error {
	if call.Accounted && call.reply["error"] != nil || At[string](call.reply, "result.resultType") == "input_required" {
		return nil
	}
	result, err := call.Result()
	if err != nil {
		return err
	}
	if err := errors.Join(spec.Validate("tool-result", call.reply["result"]), spec.Validate("envelope", result.Envelope)); err != nil {
		return fmt.Errorf("the reply to %s: %w", call, err)
	}
	if At[bool](result.Envelope, "ok") {
		if err := errors.Join(spec.Validate("success", result.Envelope), checkArguments(call)); err != nil {
			return fmt.Errorf("%s succeeded, but: %w", call, err)
		}
	}
	switch {
	case At[bool](call.reply, "result.isError") == At[bool](result.Envelope, "ok"):
		return fmt.Errorf("in the reply to %s, isError is not the opposite of ok", call)
	case At[string](result.Envelope, "server.tool") != call.Params["name"]:
		return fmt.Errorf("the reply to %s names another tool", call)
	case len(result.Text) > largestResult:
		return fmt.Errorf("the reply to %s takes %d bytes, over %d", call, len(result.Text), largestResult)
	case strings.Contains(fmt.Sprint(result.Envelope["server"]), fakesites.PageCanary):
		return fmt.Errorf("the reply to %s has a page's text under server", call)
	case call.Accounted:
		return nil
	}
	_, err = call.Success()
	return err
}

// checkArguments fails for a call that the specification says to refuse.
func checkArguments(call *Call) error {
	var params Object
	text, err := json.Marshal(call.Params)
	if err = errors.Join(err, json.Unmarshal(text, &params)); err != nil {
		return err
	}
	maps.DeleteFunc(At[Object](params, "arguments"), func(_ string, value any) bool { return value == nil })
	return spec.Validate("arguments", params)
}

func (w *World) checkLeaks(where, text string) error {
	for _, match := range pageCanary.FindAllStringSubmatch(text, -1) {
		if !slices.Contains(w.Expected.ReadableHost, match[1]) {
			return fmt.Errorf("%s holds text from %s, which the scenario does not say was read", where, match[1])
		}
	}
	for _, secret := range append([]string{fakesites.SecretCanary}, w.Expected.Secrets...) {
		// Whole groups of three bytes encode alike whatever follows them.
		groups := []byte(secret)[:len(secret)/3*3]
		for _, form := range []string{
			secret, url.QueryEscape(secret), url.PathEscape(secret), hex.EncodeToString([]byte(secret)),
			base64.StdEncoding.EncodeToString(groups), base64.URLEncoding.EncodeToString(groups),
		} {
			if form != "" && strings.Contains(text, form) {
				return fmt.Errorf("%s holds the secret %q, as %q", where, secret, form)
			}
		}
	}
	return nil
}
