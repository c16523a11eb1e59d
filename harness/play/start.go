package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/tiktoken-go/tokenizer"

	"diwall/harness"
	"diwall/harness/apps"
)

// start runs a session until it is told to stop.
func start(words []string) (err error) {
	dashes := slices.Index(words, "--")
	if dashes < 0 || dashes == len(words)-1 {
		return errors.New(usage)
	}
	var origins []string
	flags := flag.NewFlagSet("play start", flag.ExitOnError)
	flags.Func("origin", "also allow `URL`, for an application that you start in the same namespace", func(origin string) error {
		origins = append(origins, origin)
		return nil
	})
	_ = flags.Parse(words[:dashes]) // It exits on an error.

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	station, err := harness.NewStation()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, station.Close()) }()
	if err := errors.Join(station.Browser.Kill(), station.Browser.Start(apps.BrowserFlag)); err != nil {
		return err
	}
	s := &session{apps: map[string]*apps.App{}, stop: stop}
	for _, name := range flags.Args() {
		app, startErr := apps.Start(name)
		if startErr != nil {
			return startErr
		}
		defer func() { err = errors.Join(err, app.Close()) }()
		if err := app.SignIn(station.Browser); err != nil {
			return err
		}
		s.apps[name], origins = app, append(origins, app.URL)
		fmt.Println(name, "is at", app.URL)
	}
	if err := s.open(station, words[dashes+1:], origins); err != nil {
		return err
	}
	defer func() { _ = s.world.Close() }() // Its closing checks are for scenarios.
	return s.listen(ctx)
}

// open starts the server. In its command, {port} stands for the browser's debugging port.
func (s *session) open(station *harness.Station, command, origins []string) (err error) {
	for i, word := range command {
		command[i] = strings.ReplaceAll(word, "{port}", strconv.Itoa(station.Browser.Port))
	}
	if s.tokens, err = tokenizer.Get(tokenizer.O200kBase); err != nil {
		return err
	}
	if s.world, err = station.NewWorld(command); err != nil {
		return err
	}
	s.world.Operator.Will(harness.Refuse)
	limits := harness.Object{"min_action_delay_ms": 0, "max_actions_per_session": 10_000, "max_pages_per_session": 10_000}
	if err := errors.Join(s.world.Set("allowed_origins", origins), s.world.Set("limits", limits)); err != nil {
		return err
	}
	s.client, err = s.world.StartServer()
	return err
}

func (s *session) listen(ctx context.Context) error {
	listener, err := net.Listen("unix", socketPath())
	if err != nil {
		return err
	}
	fmt.Printf("Ready. Process %d; the server's home is %s\n", os.Getpid(), s.world.Home)
	server := &http.Server{Handler: s}
	go func() { _ = server.Serve(listener) }()
	<-ctx.Done()
	return server.Shutdown(context.WithoutCancel(ctx))
}
