// Package console holds the operator's two terminal commands: console and intent.
package console

import (
	"context"
	"errors"
	"net"
	"os"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/term"

	"diwall/server/fault"
	"diwall/server/operator/wire"
)

const scanInterval = 250 * time.Millisecond

// Run is the console command. It takes over the terminal until the operator quits or ctx ends.
func Run(ctx context.Context) error {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) {
		return fault.New(fault.InvalidArguments, "The console needs a terminal.").
			WithHint("To follow operations in a pipe, run `%s journal --follow`.", fault.Program)
	}
	if _, err := wire.Sockets(); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	program := tea.NewProgram(newModel(time.Now), tea.WithContext(ctx))
	go watch(ctx, program.Send)
	if _, err := program.Run(); err != nil && ctx.Err() == nil && !errors.Is(err, tea.ErrInterrupted) {
		return err
	}
	return nil
}

// What watch tells the model.
type (
	joined struct {
		socket string
		send   func(wire.Request)
	}
	updated struct {
		socket string
		wire.Update
	}
	left struct{ socket string }
	tick struct{}
)

// watch attaches to every server, those that start later included.
func watch(ctx context.Context, tell func(tea.Msg)) {
	var known sync.Map
	ticker := time.NewTicker(scanInterval)
	defer ticker.Stop()
	for {
		sockets, _ := wire.Sockets()
		for _, socket := range sockets {
			if _, following := known.LoadOrStore(socket, true); !following {
				go func() {
					defer known.Delete(socket)
					if conn, err := wire.Dial(socket); err == nil {
						follow(ctx, socket, conn, tell)
					}
				}()
			}
		}
		tell(tick{})
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

func follow(ctx context.Context, socket string, conn net.Conn, tell func(tea.Msg)) {
	hangUp := func() { _ = conn.Close() }
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()
	send := func(request wire.Request) {
		if wire.Send(conn, request) != nil {
			hangUp()
		}
	}
	tell(joined{socket, send})
	send(wire.Request{Attach: true})
	for update := range wire.Messages[wire.Update](conn) {
		tell(updated{socket, update})
	}
	tell(left{socket})
}
