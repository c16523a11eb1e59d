package endpoint

import (
	"context"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"diwall/server/fault"
	"diwall/server/vault"
)

// Verify is URL and CheckCommandLine over a short connection of its own, for the operator's commands.
func (b Browser) Verify(ctx context.Context) error {
	commandLine, err := b.command(ctx, "SystemInfo.getInfo")
	if err != nil {
		return err
	}
	return b.CheckCommandLine(commandLine)
}

// Stop closes the browser if it runs on ProfileDir, or where it ran before there was an encrypted directory.
func (b Browser) Stop(ctx context.Context) error {
	if address, err := b.Listening(ctx); err != nil || address == "" {
		return err
	}
	b.AutoStart = false
	commandLine, err := b.command(ctx, "SystemInfo.getInfo")
	if err != nil {
		return err
	}
	if dir := userDataDir(commandLine); b.CheckCommandLine(commandLine) != nil && (dir == "" || !isWithin(resolve(dir), resolve(vault.Location{}.Path()))) {
		return fault.New(fault.BrowserProfileMismatch, "The browser on port %d is not this server's, so it was left open. Close it yourself.", b.Port)
	}
	_, _ = b.command(ctx, "Browser.close") // It may end before it answers.
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	for pause(ctx) {
		if address, err := b.Listening(ctx); err != nil || address == "" {
			return err
		}
	}
	return b.notDevTools()
}

// command sends one DevTools command, and returns the commandLine of its answer.
func (b Browser) command(ctx context.Context, method string) (commandLine string, err error) {
	address, err := b.URL(ctx)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	connection, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: LoopbackClient()}) //nolint:bodyclose // The library owns it.
	if err != nil {
		return "", b.notDevTools()
	}
	defer connection.CloseNow() //nolint:errcheck // Nothing is left to send.
	connection.SetReadLimit(maxAnswerBytes)
	var answer struct {
		Result struct {
			CommandLine string `json:"commandLine"`
		} `json:"result"`
	}
	if wsjson.Write(ctx, connection, map[string]any{"id": 1, "method": method}) != nil || wsjson.Read(ctx, connection, &answer) != nil {
		return "", b.notDevTools()
	}
	return answer.Result.CommandLine, nil
}
