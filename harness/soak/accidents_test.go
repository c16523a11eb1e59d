//go:build soak

package soak

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"diwall/harness"
	"diwall/harness/model"
)

type accidents struct {
	world  *harness.World
	server *harness.Client
}

func (a *accidents) killHelper(t *testing.T, word string) {
	pids := helpers(a.server.PID(), word)
	if len(pids) == 0 {
		t.Fatalf("the server has no %s process", word)
	}
	for _, pid := range pids {
		must(t, syscall.Kill(pid, syscall.SIGKILL))
	}
}

func (a *accidents) kill(t *testing.T, victim string) {
	switch victim {
	case "browser":
		must(t, a.world.Browser.Kill())
	case "driver":
		a.killHelper(t, "run-driver")
	case "keeper":
		a.killHelper(t, "keeper")
	case "server":
		left := helpers(a.server.PID(), "")
		a.server.Kill()
		a.kill(t, "tab") // The keeper guards it until then.
		expectEnded(t, left)
	default:
		tabs, err := a.world.ServerTabs()
		must(t, err)
		for _, tab := range tabs {
			if !strings.HasPrefix(tab.URL, site) {
				continue
			}
			if victim == "tab" {
				must(t, tab.Close())
			} else if session, err := tab.Attach(); err == nil {
				must(t, session.Post("Page.crash", harness.Object{}))
			}
		}
	}
}

// send types a note and returns the call that sends it, by mouse or by keyboard, without waiting for it.
func (a *accidents) send(t *testing.T, note string, byKey bool) (*model.Model, *harness.Call) {
	m := model.Open(t, a.server, site+"/page")
	// This key starts the driver.
	m.Call("press_key", harness.Object{"key": "End"})
	snapshot, _ := harness.Lookup(m.Fill("Note", note).Envelope, "server.snapshot_id")
	if byKey {
		return m, a.server.CallTool("press_key", harness.Object{"tab_id": m.Tab, "key": "Enter"})
	}
	return m, a.server.CallTool("click", harness.Object{"tab_id": m.Tab, "snapshot_id": snapshot, "mark": m.Mark("button", "Save")})
}

func TestRandomKills(t *testing.T) { onPortAndPipe(t, killAtRandom) }

func killAtRandom(t *testing.T, world *harness.World) {
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("DIWALL_SEED"), "1"), 10, 64)
	must(t, err)
	random := rand.New(rand.NewPCG(seed, 0))
	putPage(world, "page")
	profile, err := os.ReadFile(world.ProfilePath)
	must(t, err)
	a := &accidents{world, startServer(t, world)}
	victims := []string{"browser", "driver", "keeper", "server", "tab", "renderer"}
	outcomes, slowest := map[string]int{}, map[string]time.Duration{}
	for round, pick := range random.Perm(fewer(10, 1) * len(victims)) {
		victim := victims[pick%len(victims)]
		m, call := a.send(t, fmt.Sprint("risked ", round), random.IntN(2) == 0)
		call.Accounted = true
		time.Sleep(time.Duration(random.IntN(40_000)) * time.Microsecond)
		a.kill(t, victim)
		if victim == "server" {
			a.server = startServer(t, world)
		} else {
			result, err := call.Result()
			must(t, err)
			if result.Code() == "internal_error" {
				t.Errorf("round %d, %s killed: the error has no name: %s", round, victim, result.Text)
			}
			outcomes[victim+" "+cmp.Or(result.Code(), "ok")]++
			slowest[victim] = max(slowest[victim], call.Answered.Sub(call.Sent).Round(time.Millisecond))
			m.Try("close_tab", nil)
		}
		recovered := fmt.Sprint("recovered ", round)
		m, call = a.send(t, recovered, true)
		if _, err := call.Success(); err != nil || notes(t, world)[recovered] == "" {
			t.Fatalf("round %d, %s killed: no recovery: %v", round, victim, err)
		}
		m.Call("close_tab", nil)
	}
	t.Logf("slowest interrupted calls %v; outcomes %v", slowest, outcomes)
	if after, _ := os.ReadFile(world.ProfilePath); string(after) != string(profile) {
		t.Errorf("the profile became %s", after)
	}
}

// The server runs in a mount namespace of its own, where ROOT is a small disk.
func TestAFullDiskRefusesChangesUntilThereIsRoom(t *testing.T) {
	world := newWorld(t, "unshare", "--map-root-user", "--mount", "sh", "-c",
		`mkdir -p "$ROOT" && mount -t tmpfs -o size=64k,mode=700 tmpfs "$ROOT" && exec "$0"`)
	world.Env["ROOT"] = world.Root
	server := startServer(t, world)
	m := model.Open(t, server, putPage(world, "page"))
	m.Fill("Note", "written")
	filler := filepath.Join("/proc", strconv.Itoa(server.PID()), "root", world.Root, "filler")
	if err := os.WriteFile(filler, make([]byte, 128<<10), 0o600); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("the disk is not full: %v", err)
	}
	if refused := m.Try("click", harness.Object{"mark": m.Mark("button", "Save")}); refused.Code() != "journal_unavailable" || len(notes(t, world)) > 0 {
		t.Fatalf("on a full disk: %s", refused.Text)
	}
	must(t, os.Remove(filler))
	m.Click("button", "Save")
	if notes(t, world)["written"] == "" {
		t.Error("the note was not sent once there was room")
	}
}
