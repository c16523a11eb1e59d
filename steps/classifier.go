package steps

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"

	"diwall/harness"
)

// classifier is a scripted OpenAI-compatible endpoint on loopback.
type classifier struct {
	mu       sync.Mutex
	requests []consultation
}

type consultation struct {
	authorization string
	body          object
}

func init() {
	define(`the classifier will {answer|fail with} {text}`, func(s *Scenario, how, text string) error {
		if how == "answer" {
			return s.startClassifier(answering(text))
		}
		return s.startClassifier(failing(text))
	})
}

func answering(content string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, encode(object{"object": "chat.completion", "choices": []any{
			object{"index": 0, "finish_reason": "stop", "message": object{"role": "assistant", "content": content}},
		}}))
	}
}

func failing(failure string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch status, _ := strconv.Atoi(failure); failure {
		case "silence":
			<-r.Context().Done()
		case "broken JSON":
			_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"allow"`)
		default: // Real endpoints quote the key that they reject.
			message := "Rejected: " + r.Header.Get("Authorization")
			http.Error(w, encode(object{"error": object{"message": message}}), status)
		}
	}
}

func (s *Scenario) startClassifier(answer http.HandlerFunc) error {
	c := state[classifier](s)
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		text, err := io.ReadAll(r.Body)
		request := consultation{authorization: r.Header.Get("Authorization")}
		if err = errors.Join(err, json.Unmarshal(text, &request.body)); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		s.Trace.Note("classifier", string(text))
		c.mu.Lock()
		c.requests = append(c.requests, request)
		c.mu.Unlock()
		w.Header().Set("Content-Type", "application/json")
		answer(w, r)
	})
	server := httptest.NewServer(routes)
	s.Defer(func() error {
		server.CloseClientConnections()
		server.Close()
		return nil
	})
	return s.Set("permissions.classifier", harness.Object{"url": server.URL + "/v1", "model": "scripted"})
}

func (s *Scenario) consultations() []consultation {
	c := state[classifier](s)
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.requests)
}

func (s *Scenario) latestConsultation() (any, error) {
	requests := s.consultations()
	if len(requests) == 0 {
		return nil, errors.New("the classifier was not consulted")
	}
	latest := requests[len(requests)-1]
	return object{"authorization": latest.authorization, "body": latest.body}, nil
}
