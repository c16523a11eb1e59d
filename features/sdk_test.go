package features_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"diwall/fakesites"
	"diwall/harness"
)

// newWorld is a scenario's world, whose closing checks end the test.
func newWorld(t *testing.T) *harness.World {
	t.Helper()
	station, err := harness.NewStation()
	if err != nil {
		t.Fatal(err)
	}
	world, err := station.NewWorld([]string{server(t)})
	if err != nil {
		t.Fatal(errors.Join(err, station.Close()))
	}
	t.Cleanup(func() {
		if err := errors.Join(world.Close(), station.Close()); err != nil {
			t.Error(err)
		}
	})
	return world
}

func TestTheTypeScriptSDKAsClient(t *testing.T) {
	project, err := harness.InstallNodeProject(os.DirFS("testdata/sdk"))
	if err != nil {
		t.Fatal(err)
	}
	world := newWorld(t)
	if err := world.Set("allowed_origins", []string{"https://account.example.invalid"}); err != nil {
		t.Fatal(err)
	}
	// The SDK drops the variables that lead to the driver, so it goes where "setup" would put it.
	cache := filepath.Join(world.Home, ".cache", harness.Product)
	if err := errors.Join(os.MkdirAll(cache, 0o700), os.Symlink(world.Env["PLAYWRIGHT_DRIVER_PATH"], filepath.Join(cache, "driver"))); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*harness.Patience)
	defer cancel()
	server := world.Command()
	node := exec.CommandContext(ctx, "node", filepath.Join(project, "client.js"), server.Path)
	var stderr harness.Log
	node.Env, node.Stderr = server.Env, &stderr
	output, err := node.Output()
	var envelopes []harness.Object
	if err = errors.Join(err, json.Unmarshal(output, &envelopes)); err != nil {
		t.Fatalf("%v\n%s", err, stderr.String())
	}

	var outcomes []string
	for _, envelope := range envelopes {
		outcomes = append(outcomes, cmp.Or(harness.Result{Envelope: envelope}.Code(), "ok"))
	}
	if got, want := strings.Join(outcomes, " "), "ok ok ok ok ok origin_not_allowed"; got != want {
		t.Errorf("the calls ended as %q, not %q:\n%s", got, want, output)
	}
	saved := world.AccountFor(func(r fakesites.Request) bool { return strings.Contains(r.Body, "city=Malm%C3%B6") })
	if len(saved) != 1 {
		t.Errorf("the site received %v", world.Sites.Changes())
	}
}
