package main

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/tiktoken-go/tokenizer"

	"diwall/harness"
	"diwall/harness/apps"
)

// session is a running browser, server and set of applications. It takes one command at a time.
type session struct {
	mu     sync.Mutex
	apps   map[string]*apps.App
	world  *harness.World
	client *harness.Client
	tokens tokenizer.Codec
	stop   func()

	windowsShown int
	spent        struct{ calls, tokens, questions int }
}

func (s *session) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = request.ParseForm() // Without words, the answer is the usage.
	answer, err := s.obey(append(request.PostForm["word"], "", "", ""))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	fmt.Fprint(w, answer, s.newWindows())
}

func (s *session) obey(words []string) (answer string, err error) {
	switch words[0] {
	case "tools":
		return s.tools()
	case "call":
		return s.call(words[1], words[2])
	case "answer":
		if chosen, known := map[string]harness.Answer{"allow": harness.Approve, "refuse": harness.Refuse}[words[1]]; known {
			s.world.Operator.Will(chosen)
			return "The operator will " + words[1] + ".", nil
		}
	case "data":
		if app := s.apps[words[1]]; app != nil {
			return app.Data(words[2])
		}
	case "cost":
		spent := s.spent
		s.spent.calls, s.spent.tokens, s.spent.questions = 0, 0, 0
		return fmt.Sprintf("%d calls, %d tokens, %d questions", spent.calls, spent.tokens, spent.questions), nil
	case "restart":
		closeErr := s.client.Close()
		said := s.client.Stderr.String()
		s.client, err = s.world.StartServer()
		return said + "Restarted.", errors.Join(closeErr, err)
	case "stop":
		s.stop()
		return "Stopping.", nil
	}
	return "", errors.New(usage)
}

func (s *session) tools() (string, error) {
	reply, err := s.client.Request("tools/list", harness.Object{}).Reply()
	lines := []string{harness.At[string](s.client.Greeting, "instructions")}
	for _, tool := range harness.At[[]any](reply, "result.tools") {
		schema, encodingErr := json.Marshal(harness.At[any](tool, "inputSchema"))
		err = errors.Join(err, encodingErr)
		lines = append(lines, fmt.Sprintf("%s: %s %s", harness.At[string](tool, "name"), harness.At[string](tool, "description"), schema))
	}
	return strings.Join(lines, "\n"), err
}

// call counts the tokens of the tool's name, its arguments and its text result, as the benchmark does.
func (s *session) call(tool, written string) (string, error) {
	arguments := harness.Object{}
	if written != "" {
		if err := json.Unmarshal([]byte(written), &arguments); err != nil {
			return "", fmt.Errorf("the arguments are not a JSON object: %w", err)
		}
	}
	reply, err := s.client.CallTool(tool, arguments).Reply()
	if err != nil {
		return "", err
	}
	text := harness.At[string](reply, "error.message")
	for _, block := range harness.At[[]any](reply, "result.content") {
		text += harness.At[string](block, "text")
		if image := harness.At[string](block, "data"); image != "" {
			path, err := s.saveImage(image)
			if err != nil {
				return "", err
			}
			text += "\nImage: " + path
		}
	}
	tokens, err := s.tokens.Count(tool + " " + written + "\n" + text)
	s.spent.calls, s.spent.tokens = s.spent.calls+1, s.spent.tokens+tokens
	return text, err
}

func (s *session) saveImage(encoded string) (string, error) {
	image, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return "", err
	}
	path := filepath.Join(s.world.Dir, "latest."+strings.TrimPrefix(http.DetectContentType(image), "image/"))
	return path, os.WriteFile(path, image, 0o600)
}

func (s *session) newWindows() (shown string) {
	windows := s.world.Operator.Windows()
	for _, window := range windows[s.windowsShown:] {
		shown += "\n--- The operator was asked:\n" + window.Text()
		s.spent.questions++
	}
	s.windowsShown = len(windows)
	return shown
}
