package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"diwall/fakesites"
	"diwall/harness"
)

type object = harness.Object

const (
	shop    = "https://shop.example.invalid"
	account = "https://account.example.invalid"
)

// A control is what a model looks for. row, if set, is a text that comes just before it.
type control struct{ role, name, row string }

// A field is a control with the value to give it. A stored value is one that our server types from a credential.
type field struct {
	control
	value, stored string
}

// A session is one start of one contender. After its first error it does nothing more.
type session struct {
	*bench
	contender
	world   *harness.World
	client  *harness.Client
	started time.Time
	play    player
	err     error
	// seen is what the model last read of the page.
	seen  string
	spent cost
}

// cost is what the model's user pays: the time that calls take, their number, and the tokens of their arguments and results.
type cost struct {
	time          time.Duration
	calls, tokens int
}

type root bool

const (
	plainRoot     root = false
	encryptedRoot root = true
)

// sit starts a contender in a world of its own, does some work, and leaves the browser as it was.
func (b *bench) sit(c contender, files root, work func(*session)) error {
	world, err := b.NewWorld(c.command(b))
	if err != nil {
		return err
	}
	s := &session{bench: b, contender: c, world: world}
	s.prepare(files)
	s.play = c.player(s)
	s.started = time.Now()
	if s.client, err = harness.StartClient(world.Command(), world.Options, &world.Trace); s.check(err) {
		work(s)
		s.play.leave()
	}
	if s.client != nil {
		leftovers := s.processes()
		s.check(s.client.Close())
		kill(leftovers)
	}
	// The closing checks are for scenarios, which declare each change; the tasks have checked the ledger themselves.
	b.Sites.Reset()
	if setup, failed := errors.AsType[harness.SetupError](world.Close()); failed {
		s.check(setup)
	}
	if s.err != nil {
		return fmt.Errorf("%s: %w", c.name, s.err)
	}
	return nil
}

func (s *session) prepare(files root) {
	w := s.world
	for _, name := range quietPeers {
		w.Env[name] = "1"
	}
	w.Env["AGENT_BROWSER_CDP"] = strconv.Itoa(s.Browser.Port)
	w.Env["XDG_CACHE_HOME"] = filepath.Join(w.Home, ".cache")
	w.Operator.Will(harness.Approve)
	s.check(errors.Join(w.Set("allowed_origins", []string{shop, account}),
		w.Set("limits.max_actions_per_session", 100_000), w.Set("limits.max_pages_per_session", 100_000)))
	putPages(s.Sites)
	if files == plainRoot || !strings.HasPrefix(s.name, ours) {
		return
	}
	vault, err := w.NewVault()
	if s.check(err) && s.check(vault.Create()) && s.check(vault.Open()) {
		credential := fmt.Sprintf(`{"allowed_origins": [%q], "username": %q, "password": %q}`, shop, fakesites.ShopUser, fakesites.ShopPassword)
		s.check(harness.WritePrivate(filepath.Join(w.Root, "credentials", "shop.json"), credential))
	}
}

// check keeps the first error, and reports whether there is still none.
func (s *session) check(err error) bool {
	if s.err == nil {
		s.err = err
	}
	return s.err == nil
}

func (s *session) failf(format string, args ...any) { s.check(fmt.Errorf(format, args...)) }

// call makes one tool call, pays for it, and returns the text of its result.
func (s *session) call(tool string, arguments object) string {
	if len(s.interrupted) > 0 {
		s.failf("interrupted")
	}
	if s.err != nil {
		return ""
	}
	call := s.client.CallTool(tool, arguments)
	reply, err := call.Reply()
	if !s.check(err) {
		return ""
	}
	var text string
	for _, block := range harness.At[[]any](reply, "result.content") {
		text += harness.At[string](block, "text")
	}
	written, err := json.Marshal(arguments)
	s.check(err)
	s.pay(call.Answered.Sub(call.Sent), tool+" "+string(written), text)
	if reply["error"] != nil || harness.At[bool](reply, "result.isError") {
		s.failf("%s %s failed: %.2000s %v", tool, written, text, reply["error"])
	}
	return text
}

func (s *session) pay(took time.Duration, request, result string) {
	tokens, err := s.tokens.Count(request + "\n" + result)
	s.check(err)
	s.spent = cost{s.spent.time + took, s.spent.calls + 1, s.spent.tokens + tokens}
	if s.verbose {
		log.Printf("%v, %d tokens: %.300s\n\t%.1500s", took.Round(100*time.Microsecond), tokens, request, result)
	}
}

// costOf returns what some work spends.
func (s *session) costOf(work func()) cost {
	s.spent = cost{}
	work()
	return s.spent
}

func (s *session) record(row string, value float64) { s.results.add(row, s.name, value) }

func (s *session) mustHaveSeen(text string) {
	if !strings.Contains(s.seen, text) {
		s.failf("the model never saw %q in: %.3000s", text, s.seen)
	}
}

// Each server writes a control's handle in its own way.
var handle = regexp.MustCompile(`^[-+~ ]*\[(\d+)\]|uid=(\S+)|ref=(\w+)`)

// seek returns the handle of a control in what the model last saw, or "".
func (s *session) seek(target control) string {
	_, after, _ := strings.Cut(s.seen, target.row)
	named := regexp.MustCompile(target.role + ` "` + regexp.QuoteMeta(target.name) + ` ?"`)
	for line := range strings.Lines(after) {
		if found := handle.FindStringSubmatch(line); found != nil && named.MatchString(line) {
			return slices.Max(found[1:])
		}
	}
	return ""
}

// locate is seek for a control that must be there; look, if given, is called when it has not been seen.
func (s *session) locate(target control, look func()) string {
	if s.seek(target) == "" && look != nil {
		look()
	}
	found := s.seek(target)
	if found == "" {
		s.failf("no %v in: %.4000s", target, s.seen)
	}
	return found
}
