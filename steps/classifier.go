package steps

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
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
	define(`the classifier will answer {text}`, func(s *Scenario, answer string) error {
		return s.startClassifier(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, encode(object{"object": "chat.completion", "choices": []any{
				object{"index": 0, "finish_reason": "stop", "message": object{"role": "assistant", "content": answer}},
			}}))
		})
	})
	define(`the classifier will fail with status {int}`, func(s *Scenario, status int) error {
		return s.startClassifier(func(w http.ResponseWriter, r *http.Request) {
			// Real endpoints quote the key that they reject.
			http.Error(w, encode(object{"error": object{"message": "Rejected: " + r.Header.Get("Authorization")}}), status)
		})
	})
	define(`the classifier will send broken JSON`, func(s *Scenario) error {
		return s.startClassifier(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"allow"`)
		})
	})
	define(`the classifier will never answer`, func(s *Scenario) error {
		return s.startClassifier(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	})
	define(`the classifier was consulted {int} time(s)`, func(s *Scenario, expected int) error {
		return differ("the number of requests", expected, len(s.consultations()))
	})
	define(`the classifier was told {text}`, func(s *Scenario, text string) error {
		return s.withConsultation(func(c consultation) error { return holds("the request", plainText(c.body), text, true) })
	})
	define(`the classifier was not told {text}`, func(s *Scenario, text string) error {
		return s.withConsultation(func(c consultation) error { return holds("the request", plainText(c.body), text, false) })
	})
	define(`the classifier was given no tools`, func(s *Scenario) error {
		return s.withConsultation(func(c consultation) error {
			return errors.Join(match(c.body, "tools", "(empty)"), match(c.body, "functions", "(empty)"), match(c.body, "model", "scripted"))
		})
	})
	define(`the classifier was given the key {text}`, func(s *Scenario, key string) error {
		return s.withConsultation(func(c consultation) error { return differ("Authorization", "Bearer "+key, c.authorization) })
	})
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

// withConsultation checks the latest request to the classifier.
func (s *Scenario) withConsultation(check func(consultation) error) error {
	requests := s.consultations()
	if len(requests) == 0 {
		return errors.New("the classifier was not consulted")
	}
	return check(requests[len(requests)-1])
}
