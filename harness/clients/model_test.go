//go:build clients

package clients

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"diwall/harness"
)

type object = harness.Object

// scriptedModel answers a client in its provider's protocol. It opens the checkout, presses "Pay now", and stops.
type scriptedModel struct {
	mu    sync.Mutex
	turns int
	// heard is the latest conversation that offered the server's tools.
	heard string
}

// toolCall names a tool as the client published it. With no name, the model has finished.
type toolCall struct {
	name, id  string
	arguments object
}

var (
	publishedOpenTab = regexp.MustCompile(`"name":"([\w-]*)open_tab"`)
	tabID            = regexp.MustCompile(`"tab_id":"([^"]+)"`)
	snapshotID       = regexp.MustCompile(`"snapshot_id":"([^"]+)"`)
	payMark          = regexp.MustCompile(`\[(\d+)\] button "Pay now"`)
)

func (m *scriptedModel) next(request string) toolCall {
	m.mu.Lock()
	defer m.mu.Unlock()
	published := publishedOpenTab.FindStringSubmatch(request)
	const deferred = "mcp__diwall-browser__open_tab"
	if published == nil && strings.Contains(request, deferred) && !strings.Contains(request, "call_search") {
		// Claude Code gives only the names of a server's tools until the model loads them.
		return toolCall{"ToolSearch", "call_search", object{"query": "select:" + deferred + ",mcp__diwall-browser__click"}}
	}
	if published == nil {
		return toolCall{} // A request of the client's own, such as for a title.
	}
	// A result is JSON within JSON, to a depth that depends on the client.
	m.heard, m.turns = strings.ReplaceAll(request, `\`, ""), m.turns+1
	found := func(pattern *regexp.Regexp) string { return append(pattern.FindStringSubmatch(m.heard), "", "")[1] }
	switch id := fmt.Sprint("call_", m.turns); {
	case m.turns == 1:
		return toolCall{published[1] + "open_tab", id, object{"url": checkout}}
	case m.turns == 2 && found(payMark) != "":
		return toolCall{published[1] + "click", id, object{
			"tab_id": found(tabID), "snapshot_id": found(snapshotID), "mark": json.Number(found(payMark)),
		}}
	}
	return toolCall{}
}

func (m *scriptedModel) conversation() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.heard
}

func (m *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var stream func(toolCall) []object
	switch {
	case r.URL.Path == "/v1/messages":
		stream = anthropicEvents
	case r.URL.Path == "/v1/responses":
		stream = openAIEvents
	case strings.HasSuffix(r.URL.Path, ":streamGenerateContent"):
		stream = geminiEvents
	default:
		http.NotFound(w, r)
		return
	}
	request, _ := io.ReadAll(r.Body)
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range stream(m.next(string(request))) {
		if name, isNamed := event["type"]; isNamed {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", encode(event))
	}
}

func encode(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func anthropicEvents(call toolCall) []object {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "Done."}, "end_turn"
	if call.name != "" {
		block, stop = object{"type": "tool_use", "id": call.id, "name": call.name, "input": object{}}, "tool_use"
		delta = object{"type": "input_json_delta", "partial_json": encode(call.arguments)}
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	return []object{
		{"type": "message_start", "message": object{
			"id": "msg_" + call.id, "type": "message", "role": "assistant", "model": "scripted", "content": []any{}, "usage": usage,
		}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	}
}

// openAIEvents names the namespace in which Codex publishes a server's tools.
func openAIEvents(call toolCall) []object {
	item := object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": "Done."}}}
	if call.name != "" {
		item = object{
			"type": "function_call", "call_id": call.id, "namespace": "mcp__diwall_browser", "name": call.name,
			"arguments": encode(call.arguments),
		}
	}
	response := object{"id": "resp_" + call.id}
	return []object{
		{"type": "response.created", "response": response},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": response},
	}
}

// geminiEvents sets wait_for_previous, which Gemini CLI adds to the schema of every tool.
func geminiEvents(call toolCall) []object {
	part := object{"text": "Done."}
	if call.name != "" {
		call.arguments["wait_for_previous"] = true
		part = object{"functionCall": object{"name": call.name, "args": call.arguments}}
	}
	return []object{{"candidates": []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}}}}
}
