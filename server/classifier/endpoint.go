package classifier

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"diwall/server/operator/plain"
	"diwall/server/profile"
)

const (
	// maxReplyBytes has room for a model's reasoning.
	maxReplyBytes = 1 << 20
	loadingPause  = 250 * time.Millisecond
)

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// refusesTemperature holds the endpoints that, like OpenAI's reasoning models, answer 400 to a temperature.
var refusesTemperature sync.Map

// complete returns the model's reply to one conversation.
func complete(ctx context.Context, endpoint profile.Classifier, messages []message) (string, error) {
	for {
		body := map[string]any{"model": endpoint.Model, "stream": false, "messages": messages}
		_, plainOnly := refusesTemperature.Load(endpoint)
		if !plainOnly {
			body["temperature"] = 0
		}
		status, reply, err := post(ctx, endpoint, body)
		switch {
		case err != nil:
			return "", err
		case status == http.StatusOK:
			return contentOf(reply)
		case status == http.StatusBadRequest && !plainOnly && bytes.Contains(reply, []byte("temperature")):
			refusesTemperature.Store(endpoint, true)
		case status == http.StatusServiceUnavailable && bytes.Contains(reply, []byte("Loading model")):
			time.Sleep(loadingPause) // llama.cpp answers so until it is ready.
		default:
			return "", fmt.Errorf("the classifier answered with status %d%s", status, complaintIn(reply, keyOf(endpoint)))
		}
	}
}

func keyOf(endpoint profile.Classifier) string {
	return strings.TrimSpace(os.Getenv(endpoint.APIKeyEnv))
}

func post(ctx context.Context, endpoint profile.Classifier, body any) (status int, reply []byte, err error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return 0, nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint.URL, bytes.NewReader(encoded))
	if err != nil {
		return 0, nil, err
	}
	completePath(request.URL)
	request.Header.Set("Content-Type", "application/json")
	if key := keyOf(endpoint); key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	} else if endpoint.APIKeyEnv != "" {
		return 0, nil, fmt.Errorf("%s is not set; pass it in the client's entry for this server", endpoint.APIKeyEnv)
	}
	// A redirect would carry the intents to a host that the profile does not name.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return 0, nil, fmt.Errorf("the classifier did not answer: %w", errors.Unwrap(err))
	}
	defer func() { _ = response.Body.Close() }()
	reply, err = io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	return response.StatusCode, reply, err
}

// completePath accepts a bare host, a base such as /v1, or the whole path.
func completePath(address *url.URL) {
	base := strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/chat/completions")
	if strings.Trim(address.Path, "/") == "" {
		base = "/v1"
	}
	address.Path = base + "/chat/completions"
}

func contentOf(reply []byte) (string, error) {
	var completion struct {
		Choices []struct {
			Message      message `json:"message"`
			FinishReason string  `json:"finish_reason"`
		} `json:"choices"`
	}
	if json.Unmarshal(reply, &completion) != nil || len(completion.Choices) != 1 {
		return "", errors.New("the classifier's reply is not one chat completion of at most 1 MiB")
	}
	if completion.Choices[0].FinishReason == "length" {
		return "", errors.New("the classifier ran out of tokens before its answer")
	}
	return completion.Choices[0].Message.Content, nil
}

// complaintIn returns the endpoint's own words for an error, without the key.
func complaintIn(reply []byte, key string) string {
	var failure struct {
		Error struct {
			Message string `json:"message"`
		} `json:"error"`
	}
	if json.Unmarshal(reply, &failure) != nil || failure.Error.Message == "" {
		return ""
	}
	words := failure.Error.Message
	if key != "" {
		words = strings.ReplaceAll(words, key, "[masked]")
	}
	return ": " + plain.Quoted(words, maxQuoted)
}
