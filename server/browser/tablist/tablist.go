// Package tablist lists a server's tabs in the run directory, for the run after a crash and for servers that share the
// browser. The list is a convenience: without it a dead run's tabs are simply the operator's.
package tablist

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"diwall/server/rundir"
)

const tabListPrefix = "tabs-"

type tabList struct {
	Browser string   `json:"browser"`
	Targets []string `json:"targets"`
}

// Record replaces this server's list.
func Record(browserURL string, targets []string) {
	dir, err := rundir.Dir()
	if err != nil {
		return
	}
	path := filepath.Join(dir, tabListPrefix+strconv.Itoa(os.Getpid()))
	if len(targets) == 0 {
		_ = os.Remove(path)
		return
	}
	data, _ := json.Marshal(tabList{Browser: browserURL, Targets: targets})
	_ = os.WriteFile(path, data, 0o600)
}

// visitOtherLists calls visit with the list of each other server, running or dead.
func visitOtherLists(visit func(path string, list tabList, running bool)) {
	dir, err := rundir.Dir()
	if err != nil {
		return
	}
	paths, _ := filepath.Glob(filepath.Join(dir, tabListPrefix+"*"))
	for _, path := range paths {
		pid, err := strconv.Atoi(strings.TrimPrefix(filepath.Base(path), tabListPrefix))
		if err != nil || pid == os.Getpid() {
			continue
		}
		var list tabList
		data, _ := os.ReadFile(path)
		_ = json.Unmarshal(data, &list)
		visit(path, list, !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH))
	}
}

// ClaimOrphans returns the tabs that dead runs left in this browser. Of two servers, the one that removes a list
// has it.
func ClaimOrphans(browserURL string) (targets []string) {
	visitOtherLists(func(path string, list tabList, running bool) {
		if !running && os.Remove(path) == nil && list.Browser == browserURL {
			targets = append(targets, list.Targets...)
		}
	})
	return targets
}

// OwnedByAnotherServer reports whether a running server lists the tab.
func OwnedByAnotherServer(targetID string) (owned bool) {
	visitOtherLists(func(_ string, list tabList, running bool) {
		owned = owned || running && slices.Contains(list.Targets, targetID)
	})
	return owned
}
