package steps

import (
	"errors"
	"fmt"
	"maps"
	"sync/atomic"

	"diwall/harness"
)

// questionCount counts the questions that reached the client.
type questionCount struct{ atomic.Int32 }

func init() {
	define(`the client offers elicitation, where the person will {text}`, func(s *Scenario, behaviour string) error {
		answer, ok := map[string]func(object) object{
			"approve":             approval,
			"decline":             func(object) object { return object{"action": "decline"} },
			"cancel":              func(object) object { return object{"action": "cancel"} },
			"send the form empty": func(object) object { return object{"action": "accept", "content": object{}} },
			"not answer":          func(object) object { return nil },
		}[behaviour]
		if !ok {
			return fmt.Errorf("the person cannot %q", behaviour)
		}
		count := state[questionCount](s)
		s.Options.Elicit = func(params object) object {
			count.Add(1)
			return answer(params)
		}
		return nil
	})
	define(`the server withdraws its question from the client`, func(s *Scenario) error {
		var asked any
		return s.receives(func(message object) bool {
			if message["method"] == "elicitation/create" {
				asked = message["id"]
			}
			return message["method"] == "notifications/cancelled" && harness.At[any](message, "params.requestId") == asked
		})
	})
	define(`the client relays any question and calls again[ with {json}]`, func(s *Scenario, text string) error {
		if s.Options.Revision < harness.StatelessRevision {
			return nil
		}
		changes, err := members(text)
		if err != nil {
			return err
		}
		return s.callAgain(func(params object) {
			if _, ofRequest := changes["requestState"]; !ofRequest {
				params["arguments"] = maps.Clone(harness.At[object](params, "arguments"))
				params = harness.At[object](params, "arguments")
			}
			maps.Copy(params, changes)
		})
	})
	define(`the client repeats its last request`, func(s *Scenario) error { return s.resend(maps.Clone(s.last.Params)) })
	define(`the call does not succeed`, func(s *Scenario) error {
		reply, err := s.last.Reply()
		if err != nil || asksForInput(reply) {
			return err
		}
		s.last.Accounted = true
		if reply["error"] == nil && !harness.At[bool](reply, "result.isError") {
			return errors.New("it succeeded")
		}
		return nil
	})
}

func asksForInput(reply object) bool {
	return harness.At[string](reply, "result.resultType") == "input_required"
}

// approval accepts a form with each of its boolean fields true.
func approval(params object) object {
	content := object{}
	for name, field := range harness.At[object](params, "requestedSchema.properties") {
		if harness.At[string](field, "type") == "boolean" {
			content[name] = true
		}
	}
	return object{"action": "accept", "content": content}
}

// callAgain answers the last call's request for input, after a change to the retry.
func (s *Scenario) callAgain(change func(params object)) error {
	reply, err := s.last.Reply()
	if err != nil || !asksForInput(reply) {
		return errors.Join(errors.New("the server did not ask for input"), err)
	}
	responses := object{}
	for key, request := range harness.At[object](reply, "result.inputRequests") {
		responses[key] = s.Options.Elicit(harness.At[object](request, "params"))
	}
	params := maps.Clone(s.last.Params)
	params["inputResponses"], params["requestState"] = responses, harness.At[string](reply, "result.requestState")
	change(params)
	return s.resend(params)
}

func (s *Scenario) resend(params object) error {
	s.last = s.model.client.Request("tools/call", params)
	_, err := s.last.Reply()
	return err
}
