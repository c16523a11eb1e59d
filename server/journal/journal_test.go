package journal

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"diwall/server/fault"
	"diwall/server/profile"
	"diwall/server/vault"
	"diwall/server/vault/vaulttest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writerOn(root *vault.Root) Writer {
	return Writer{Root: root, Client: Client{"test", "1"}, Redact: strings.NewReplacer("hunter2", "***").Replace}
}

func readAll(t testing.TB, reader *Reader, describe func(Line) string) []string {
	t.Helper()
	var lines []string
	must(t, reader.Read(func(line Line) error {
		lines = append(lines, describe(line))
		return nil
	}))
	return lines
}

func id(line Line) string { return line.ID }

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEveryOutsideTextIsRedacted(t *testing.T) {
	writer := writerOn(vaulttest.Plain(t))
	writer.Client = Client{"hunter2", "hunter2"}
	cutAtTheSecret := strings.Repeat("x", maxTextBytes-5) + "hunter2 and more"
	must(t, writer.Operation(Operation{Tool: "hunter2", Origin: "hunter2", Intent: cutAtTheSecret, OperatorIntents: []string{"hunter2"}}))
	must(t, writer.Event(IntentStated("hunter2\nsecond line")))
	text, err := os.ReadFile(writer.Root.Path(operationsFile))
	must(t, err)
	if strings.Contains(string(text), "hunt") || strings.Count(string(text), "\n") != 2 {
		t.Errorf("the journal holds %s", text)
	}
}

func TestATornLineCostsOnlyItself(t *testing.T) {
	writer := writerOn(vaulttest.Plain(t))
	must(t, writer.Root.Replace(operationsFile, []byte(`{"operation_id":"a"}`+"\n"+strings.Repeat("x", 2*maxLineBytes)+"\n"+`{"operation_id":"to`)))
	reader := &Reader{}
	expect(t, readAll(t, reader, id), "a")
	must(t, writer.Check())
	must(t, writer.Operation(Operation{ID: "b", Intent: "mentions a"}))
	expect(t, readAll(t, reader, id), "b")
	if reader.Damaged != 2 {
		t.Errorf("%d damaged lines", reader.Damaged)
	}
	expect(t, readAll(t, &Reader{OperationID: "a"}, id), "a")
}

const linesPerServer = 100

func TestServersAppendWithoutMixing(t *testing.T) {
	if dir := os.Getenv("JOURNAL_TEST_SECRETS_DIR"); dir != "" {
		writer := writerOn(vaulttest.Create(t, vault.Location{SecretsDir: dir}))
		for i := range linesPerServer {
			must(t, writer.Check())
			must(t, writer.Operation(Operation{ID: strconv.Itoa(i), Intent: strings.Repeat("é", 900)}))
		}
		return
	}
	location := vaulttest.Encrypted(t)
	var servers sync.WaitGroup
	for range 4 {
		servers.Go(func() {
			server := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
			server.Env = append(os.Environ(), "JOURNAL_TEST_SECRETS_DIR="+location.SecretsDir)
			if output, err := server.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
	servers.Wait()
	reader := &Reader{Location: location}
	if lines := readAll(t, reader, id); len(lines) != 4*linesPerServer || reader.Damaged > 0 {
		t.Errorf("%d lines, %d damaged", len(lines), reader.Damaged)
	}
}

func TestAReadOnlyDirectoryRefuses(t *testing.T) {
	location := vaulttest.Encrypted(t)
	vaulttest.Create(t, location).Close()
	vaulttest.PullAway(t, location)
	vaulttest.Mount(t, location, "-ro")
	writer := writerOn(vaulttest.Create(t, location))
	for _, err := range []error{writer.Check(), writer.Operation(Operation{})} {
		if !fault.Is(err, fault.JournalUnavailable) {
			t.Errorf("got %v", err)
		}
	}
}

func TestFollowSeesLaterLines(t *testing.T) {
	writer := writerOn(vaulttest.Plain(t))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var seen []string
	must(t, (&Reader{}).Follow(ctx, func(line Line) error {
		seen = append(seen, line.ID)
		return nil
	}, func() error {
		if len(seen) == 2 {
			stop()
		}
		return writer.Operation(Operation{ID: strconv.Itoa(len(seen))})
	}))
	expect(t, seen, "0", "1")
}

func settings(policy string, origins ...string) profile.Trace {
	return profile.Trace{"origin_policy": {policy}, "allowed_origins": origins}
}

func TestTraceWithinAndAcrossRuns(t *testing.T) {
	writer := writerOn(vaulttest.Plain(t))
	var first, second Tracer
	must(t, first.Observe(writer, settings("strict")))
	expect(t, first.TakeNotices())
	must(t, first.Observe(writer, settings("open", "a", "b")))
	must(t, first.Observe(writer, settings("open", "a", "b")))
	const opened = "profile_changed : allowed_origins +a +b ; origin_policy +open -strict"
	expect(t, first.TakeNotices(), opened)
	expect(t, first.TakeNotices())

	must(t, second.Observe(Writer{}, settings("open", "a")))
	must(t, second.Observe(Writer{}, settings("open", "a", "c")))
	must(t, second.Observe(writer, settings("open", "a")))
	whileClosed := []string{"profile_changed : allowed_origins -b", "profile_changed : allowed_origins +c", "profile_changed : allowed_origins -c"}
	expect(t, second.TakeNotices(), whileClosed...)
	expect(t, readAll(t, &Reader{}, func(line Line) string { return line.Changes.Notice() }), append([]string{opened}, whileClosed...)...)
}

func FuzzReader(f *testing.F) {
	f.Add([]byte(`{"ts":1,"gates":{"red_list":"x"}}`))
	f.Fuzz(func(t *testing.T, raw []byte) {
		must(t, (&Reader{}).parse(raw, func(line Line) error {
			if line.Raw[0] != '{' {
				t.Errorf("%q is taken for a line", raw)
			}
			return nil
		}))
	})
}

func BenchmarkCall(b *testing.B) {
	b.Setenv("XDG_STATE_HOME", b.TempDir())
	for name, location := range map[string]vault.Location{"plain": {}, "gocryptfs": vaulttest.Encrypted(b)} {
		vaulttest.Create(b, location)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				root, err := location.Open()
				must(b, err)
				must(b, writerOn(root).Operation(Operation{ID: "op", Tool: "click"}))
				root.Close()
			}
		})
	}
}
