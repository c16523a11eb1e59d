package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"diwall/harness"
)

// The contenders' names, as the tables show them.
const (
	ours      = "Diwall"
	oursPaced = "Diwall, default pace"
	pw        = "PW"
	cd        = "CD"
	ab        = "AB"
	abBatch   = "AB with batch"
)

var (
	peerNames    = []string{pw, cd, ab}
	peerPackages = []string{"@playwright/mcp@0.0.86", "chrome-devtools-mcp@1.13.0", "agent-browser@0.41.2"}
	// quietPeers turns off the peers' statistics and update checks.
	quietPeers = []string{"CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS", "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS", "AGENT_BROWSER_NO_VERSION_CHECK"}
)

// A contender is a server with the model's way of using it.
type contender struct {
	name      string
	tasksOnly bool
	command   func(*bench) []string
	player    func(*session) player
}

// A player uses one server as a practised model would. It keeps what it last saw, and reads again only when it must.
type player interface {
	// openTab, navigate, observe and search are one call each; search is for the pages that are too long to read.
	openTab(address string)
	navigate(address string)
	observe()
	search(text string)
	// click and fill are one call on a control that has been seen.
	click(control)
	fill(field)
	// press clicks a control that may not have been seen yet, and submit fills a form first.
	press(control)
	submit([]field, control)
	// lookUp goes to a page for one text; pressOn, for one control; pressInRow, for one row's control.
	lookUp(address, text string)
	pressOn(address string, target control)
	pressInRow(address string, target control)
	// confirm reads as little as it can to see a text.
	confirm(text string)
	leave()
}

func contenders() []contender {
	server := func(b *bench) []string { return []string{b.server} }
	return []contender{
		{ours, false, server, func(s *session) player { return &diwall{session: s} }},
		{pw, false, func(b *bench) []string {
			return []string{b.peerProgram("playwright-mcp"), "--cdp-endpoint", b.endpoint()}
		}, func(s *session) player { return playwright{s} }},
		{cd, false, func(b *bench) []string {
			return []string{b.peerProgram("chrome-devtools-mcp"), "--browser-url", b.endpoint(), "--no-usage-statistics", "--no-performance-crux"}
		}, func(s *session) player { return &devtools{session: s} }},
		{ab, false, func(b *bench) []string {
			return []string{b.agentBrowserProgram(), "mcp"}
		}, func(s *session) player { return agentBrowser{session: s} }},
		{abBatch, true, func(b *bench) []string {
			return []string{b.agentBrowserProgram(), "mcp", "--tools", "core,debug"}
		}, func(s *session) player { return batchingAgentBrowser{agentBrowser{s}} }},
		{oursPaced, true, server, func(s *session) player {
			s.check(s.world.Set("limits.min_action_delay_ms", 250))
			return &diwall{session: s}
		}},
	}
}

func (b *bench) endpoint() string { return "http://127.0.0.1:" + strconv.Itoa(b.Browser.Port) }

func (b *bench) peerProgram(name string) string {
	return filepath.Join(b.peers, "node_modules", ".bin", name)
}

// agentBrowserProgram is the native program, which a global install links to; the Node launcher would only slow it.
func (b *bench) agentBrowserProgram() string {
	return filepath.Join(b.peers, "node_modules", "agent-browser", "bin", "agent-browser-linux-"+strings.Replace(runtime.GOARCH, "amd64", "x64", 1))
}

func (b *bench) installPeers() error {
	if b.peers == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return err
		}
		b.peers = filepath.Join(cache, harness.Product+"-bench")
	}
	arguments := append([]string{"install", "--prefix", b.peers, "--save-exact", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"}, peerPackages...)
	if output, err := exec.Command("npm", arguments...).CombinedOutput(); err != nil {
		return fmt.Errorf("installing the peers: %w: %s", err, output)
	}
	return os.Chmod(b.agentBrowserProgram(), 0o755)
}
