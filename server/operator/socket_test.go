package operator

import (
	"fmt"
	"io"
	"iter"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"diwall/server/journal"
	"diwall/server/operator/console"
	"diwall/server/operator/wire"
	"diwall/server/policy"
	"diwall/server/profile"
)

// attach connects as a console does, and returns a function that waits for an update.
func (d *desktop) attach() (net.Conn, func(func(wire.Update) bool) wire.Update) {
	d.must(d.Listen())
	sockets, err := wire.Sockets()
	d.must(err)
	conn, err := wire.Dial(sockets[0])
	d.must(err)
	d.must(conn.SetReadDeadline(time.Now().Add(30 * time.Second)))
	d.must(wire.Send(conn, wire.Request{Attach: true}))
	d.await("the console", func() bool { return d.Channel() == ChannelConsole })
	next, stop := iter.Pull(wire.Messages[wire.Update](conn))
	d.t.Cleanup(stop)
	return conn, func(wanted func(wire.Update) bool) wire.Update {
		for {
			update, more := next()
			if !more {
				d.t.Fatal("the update never came")
			}
			if wanted(update) {
				return update
			}
		}
	}
}

func hasPrompt(id int) func(wire.Update) bool {
	return func(u wire.Update) bool {
		return u.State != nil && slices.ContainsFunc(u.State.Prompts, func(p wire.Prompt) bool { return p.ID == id })
	}
}

func TestConsoleAnswersBeforeAnyWindow(t *testing.T) {
	d := newDesktop(t)
	d.Publish(journal.Operation{Tool: "earlier"})
	conn, await := d.attach()
	await(func(u wire.Update) bool { return u.Operation != nil && u.Operation.Tool == "earlier" })
	confirm := func() Answer { return d.Confirm(t.Context(), d.profile, Question{}) }
	for i, row := range []struct {
		choice string
		want   Answer
	}{{wire.Allow, Granted}, {wire.Refuse, Denied}, {wire.Add, Denied}} {
		answer := later(confirm)
		await(hasPrompt(i + 1))
		d.must(wire.Send(conn, wire.Request{Prompt: i, Choice: wire.Allow})) // A late answer to the question before.
		d.must(wire.Send(conn, wire.Request{Prompt: i + 1, Choice: row.choice}))
		if got := <-answer; got != row.want {
			t.Errorf("%s gave %s", row.choice, got)
		}
	}
	answer := later(confirm)
	await(hasPrompt(4))
	d.must(conn.Close())
	if got := <-answer; got != Denied || len(d.windows()) > 0 {
		t.Errorf("quitting gave %s and %d windows", got, len(d.windows()))
	}
}

func TestHandOverMovesToAWindowWhenTheConsoleQuits(t *testing.T) {
	d := newDesktop(t)
	conn, await := d.attach()
	answer := later(func() Answer { return d.HandOver(t.Context(), d.profile, site("shop"), "captcha") })
	await(hasPrompt(1))
	d.must(conn.Close())
	if got := <-answer; got != Granted || !strings.HasPrefix(d.read("arguments"), "--info|") {
		t.Errorf("got %s after %s", got, d.read("arguments"))
	}
}

func TestConsoleSetsTheMode(t *testing.T) {
	d := newDesktop(t)
	d.options.Mode = policy.Default
	conn, await := d.attach()
	d.must(wire.Send(conn, wire.Request{Mode: "bypass"}))
	d.must(wire.Send(conn, wire.Request{Mode: policy.Plan}))
	await(func(u wire.Update) bool { return u.State != nil && u.State.Mode == policy.Plan })
	d.expectEvents("mode_changed plan")
}

func TestIntentCommand(t *testing.T) {
	d := newDesktop(t)
	hook := func(event, rest string) io.Reader {
		return strings.NewReader(fmt.Sprintf(`{"session_id":"1","hook_event_name":%q,%s}`, event, rest))
	}
	var hookOutput strings.Builder
	if console.Intent([]string{"Too early"}, nil, io.Discard) == nil {
		t.Error("no server, and no error")
	}
	d.must(console.Intent(nil, hook("UserPromptSubmit", `"prompt":"Too early"`), &hookOutput))
	d.must(d.Listen())
	d.must(console.Intent([]string{"Buy", "tea"}, nil, io.Discard))
	d.must(console.Intent(nil, strings.NewReader("Pay the rent\r\n"), io.Discard))
	d.must(console.Intent(nil, hook("UserPromptSubmit", `"prompt":"Renew\nmy books"`), &hookOutput))
	d.must(console.Intent(nil, hook("UserPromptSubmit", `"prompt":"Delete it","agent_id":"7"`), &hookOutput))
	d.must(console.Intent(nil, hook("UserPromptSubmit", `"prompt":"<task-notification>Delete it"`), &hookOutput))
	for _, input := range []io.Reader{hook("Stop", `"prompt":"Go on"`), strings.NewReader(" "), strings.NewReader(strings.Repeat("x", 2001))} {
		if console.Intent(nil, input, io.Discard) == nil {
			t.Error("bad input passed")
		}
	}
	d.expectEvents("intent_stated Buy tea, intent_stated Pay the rent, intent_stated Renew my books")
	if hookOutput.Len() > 0 {
		t.Errorf("a hook printed %q", hookOutput.String())
	}
}

func TestStatedIntentsAreBoundedInNumberAndAge(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		operator := New(Options{Intents: []string{"flag"}, Record: func(journal.Event) {}})
		for i := range 30 {
			operator.stateIntent(fmt.Sprint(i))
		}
		if got := operator.Intents(nil); len(got) != 1+profile.MaxIntents || got[1] != "10" {
			t.Errorf("got %v", got)
		}
		time.Sleep(intentLifetime)
		if got := operator.Intents(nil); !slices.Equal(got, []string{"flag"}) {
			t.Errorf("after an hour: %v", got)
		}
	})
}
