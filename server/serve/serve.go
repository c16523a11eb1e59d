// Package serve speaks MCP on standard input and output, and hands each call to the gate.
package serve

import (
	"context"
	"encoding/base64"
	"errors"
	"log"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"diwall/server/gate"
	"diwall/server/gate/result"
	"diwall/server/policy"
	"diwall/server/profile"
	"diwall/server/redact"
	"diwall/server/tools"
)

const (
	name = "mcp-server-diwall-browser"
	// concurrentCalls is high enough that calls which wait for a person or a page do not hold up the others.
	concurrentCalls = 64
	// exitGrace lets cancelled calls close their windows and write their lines.
	exitGrace        = 700 * time.Millisecond
	progressInterval = time.Second
)

// Options are the server's flags.
type Options struct {
	Version, PermissionMode                       string
	AllowedTools, DisallowedTools, Packs, Intents []string
	NonInteractive                                bool
}

func (o Options) parse() (parsed gate.Options, packs []string, err error) {
	parsed = gate.Options{Version: o.Version, Intents: o.Intents, NonInteractive: o.NonInteractive, Redactor: redact.New()}
	var faults [4]error
	if o.PermissionMode != "" {
		parsed.Mode, faults[0] = policy.ParseMode(o.PermissionMode)
	}
	parsed.Rules.Allowed, faults[1] = policy.ParseTools(o.AllowedTools...)
	parsed.Rules.Disallowed, faults[2] = policy.ParseTools(o.DisallowedTools...)
	packs, faults[3] = policy.ParsePacks(o.Packs...)
	if p, err := profile.Load(); err == nil {
		packs = append(packs, p.Packs...)
	}
	parsed.KeepsLogs = slices.Contains(packs, policy.PackInspect)
	return parsed, packs, errors.Join(faults[:]...)
}

// Run serves until the client closes standard input or a signal asks it to stop.
func Run(ctx context.Context, options Options) error {
	parsed, packs, err := options.parse()
	if err != nil {
		return err
	}
	log.SetOutput(parsed.Redactor.Writer(os.Stderr))
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	s := &session{life: ctx, gate: gate.New(parsed), parked: map[string]*flight{}, client: &connection{to: os.Stdout}}
	defer s.gate.Close()
	s.mcp = server.NewMCPServer(name, options.Version, server.WithToolCapabilities(false), server.WithInstructions(tools.Instructions))
	for _, tool := range tools.Published(packs) {
		published := mcp.NewToolWithRawSchema(tool.Name, tool.Description, tool.Schema())
		published.Annotations.ReadOnlyHint = new(tool.ReadOnly)
		s.mcp.AddTool(published, func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return s.call(ctx, tool, request), nil
		})
	}
	stdio := server.NewStdioServer(s.mcp)
	server.WithWorkerPoolSize(concurrentCalls)(stdio)
	stdio.SetErrorLogger(log.Default())

	served := make(chan struct{})
	go func() {
		defer close(served)
		// It ends only with the input or the context.
		_ = stdio.Listen(ctx, boundedLines(os.Stdin, s.client, stop), s.client)
	}()
	<-ctx.Done()
	select {
	case <-served:
	case <-time.After(exitGrace):
	}
	return nil
}

// reportProgress keeps a client that asked for progress from giving up while a person or a page takes its time.
func (s *session) reportProgress(ctx context.Context, request mcp.CallToolRequest) (stop func()) {
	meta := request.Params.Meta
	if meta == nil || meta.ProgressToken == nil {
		return func() {}
	}
	ctx, stop = context.WithCancel(ctx)
	go func() {
		for seconds := 1; ; seconds++ {
			select {
			case <-ctx.Done():
				return
			case <-time.After(progressInterval):
				_ = s.mcp.SendNotificationToClient(ctx, "notifications/progress", map[string]any{
					"progressToken": meta.ProgressToken, "progress": seconds, "message": "Waiting for the operator or the page",
				})
			}
		}
	}()
	return stop
}

func toolResult(finished result.Result) *mcp.CallToolResult {
	content := []mcp.Content{mcp.NewTextContent(finished.Text)}
	if finished.Image != nil {
		content = append(content, mcp.NewImageContent(base64.StdEncoding.EncodeToString(finished.Image), "image/png"))
	}
	return &mcp.CallToolResult{Content: content, IsError: finished.IsError}
}
