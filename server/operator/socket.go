package operator

import (
	"context"
	"os"
	"time"

	"diwall/server/journal"
	"diwall/server/operator/window"
	"diwall/server/operator/wire"
	"diwall/server/policy"
	"diwall/server/profile"
)

// Listen opens the socket that consoles and the intent command find, until Close.
// If it fails, everything but those two still works.
func (o *Operator) Listen() error {
	listener, err := wire.Listen()
	if err != nil {
		return err
	}
	o.consoles.mu.Lock()
	defer o.consoles.mu.Unlock()
	o.consoles.listener = listener
	go func() {
		_, _ = wire.Sockets() // Sweeps what killed servers left.
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go o.serve(o.consoles.join(conn))
		}
	}()
	return nil
}

// Close removes the socket and disconnects the consoles.
func (o *Operator) Close() {
	o.consoles.mu.Lock()
	defer o.consoles.mu.Unlock()
	if o.consoles.listener != nil {
		_ = o.consoles.listener.Close()
	}
	for _, p := range o.consoles.peers {
		_ = p.conn.Close()
	}
}

// SetClient gives the name under which consoles list this server.
func (o *Operator) SetClient(name string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.client = name
}

// Publish shows a call's journal line, already redacted, and the files that it left, in the consoles. It never blocks.
func (o *Operator) Publish(operation journal.Operation, receipts ...string) {
	o.consoles.publish(wire.Operation{Operation: operation, At: time.Now(), Receipts: receipts})
}

func (o *Operator) serve(from *peer) {
	defer o.consoles.leave(from)
	for request := range wire.Messages[wire.Request](from.conn) {
		if request.Attach {
			o.consoles.attach(from)
		}
		if mode, err := policy.ParseMode(string(request.Mode)); err == nil {
			o.setMode(mode)
		}
		if intent, err := profile.ParseIntent(request.Intent); err == nil {
			o.stateIntent(intent)
		}
		o.consoles.settle(request.Prompt, request.Choice)
		o.tell(from)
	}
}

func (o *Operator) tell(asker *peer) {
	current, _ := profile.Load()
	state := wire.State{PID: os.Getpid(), Mode: o.Mode(current), Intents: o.Intents(current)}
	o.mu.Lock()
	state.Client = o.client
	o.mu.Unlock()
	o.consoles.tell(state, asker)
}

func (o *Operator) awaitConsole(ctx context.Context, prompt *pendingPrompt) (string, error) {
	o.tell(nil)
	select {
	case choice, answered := <-prompt.choice:
		if ctx.Err() != nil {
			return "", window.ErrNoAnswer
		}
		if !answered {
			return "", errConsoleLeft
		}
		return choice, nil
	case <-ctx.Done():
		o.consoles.settle(prompt.ID, "")
		o.tell(nil)
		return "", window.ErrNoAnswer
	}
}
