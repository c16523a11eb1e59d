package serve

import (
	"context"
	"crypto/rand"
	"reflect"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/gate/result"
	"diwall/server/operator"
	"diwall/server/tools"
)

const (
	questionID  = "confirmation"
	answerField = "confirm"
	waiverField = "for_this_site"
)

// session is the server's side of its one client.
type session struct {
	life   context.Context
	gate   *gate.Gate
	mcp    *server.MCPServer
	client *connection

	mu sync.Mutex
	// parked holds, by single-use token, the calls that wait for the client to come back with an answer.
	parked map[string]*flight
}

// flight is a call under revision 2026-07-28, where a question ends the request and a retry brings the answer. The call
// itself stays where it was, so the answer can reach nothing but the action that was asked about.
type flight struct {
	step      gate.Step
	arguments map[string]any
	cancel    context.CancelFunc
	questions chan *mcp.CallToolResult
	answers   chan operator.Answer
	result    chan result.Result
}

func (s *session) call(ctx context.Context, tool tools.Tool, request mcp.CallToolRequest) *mcp.CallToolResult {
	defer s.reportProgress(ctx, request)()
	offersForms := s.meetClient(ctx)
	step := tool.Step(request.Params.Arguments)
	if request.Params.RequestState != "" || len(request.Params.InputResponses) > 0 {
		if parked := s.resume(request); parked != nil {
			return parked.await(ctx)
		}
		step.Invalid = fault.New(fault.ConfirmationExpired, "That answer belongs to no open question about this call. Call again without it.")
	}
	switch {
	case !offersForms || step.Invalid != nil:
		return toolResult(s.gate.Run(ctx, step, nil))
	case !server.IsModernRequest(ctx):
		return toolResult(s.gate.Run(ctx, step, s.elicit))
	}
	return s.launch(step, request).await(ctx)
}

// meetClient notes who calls, and reports whether it can show a form.
func (s *session) meetClient(ctx context.Context) bool {
	var client mcp.Implementation
	var capabilities mcp.ClientCapabilities
	if modern := server.RequestProtocolInfoFromContext(ctx); server.IsModernRequest(ctx) {
		if modern.ClientInfo != nil {
			client = *modern.ClientInfo
		}
		if modern.ClientCapabilities != nil {
			capabilities = *modern.ClientCapabilities
		}
	} else if initialized, ok := server.ClientSessionFromContext(ctx).(server.SessionWithClientInfo); ok {
		client, capabilities = initialized.GetClientInfo(), initialized.GetClientCapabilities()
	}
	s.gate.SetClient(client.Name, client.Version)
	offered := capabilities.Elicitation
	return offered != nil && (offered.Form != nil || offered.URL == nil)
}

// form has a required field, so that a client which accepts whatever it is sent has not said yes.
func form(question operator.Form) mcp.ElicitationParams {
	box := func(title string) map[string]any {
		return map[string]any{"type": "boolean", "title": title, "default": false}
	}
	properties := map[string]any{answerField: box(question.Allow)}
	if question.Waive != "" {
		properties[waiverField] = box(question.Waive)
	}
	return mcp.ElicitationParams{Message: question.Text, RequestedSchema: map[string]any{
		"type": "object", "required": []string{answerField}, "properties": properties,
	}}
}

func answerIn(reply *mcp.ElicitationResult) operator.Answer {
	if reply != nil && reply.Action == mcp.ElicitationResponseActionAccept {
		if fields, _ := reply.Content.(map[string]any); fields[answerField] == true {
			if fields[waiverField] == true {
				return operator.Waived
			}
			return operator.Granted
		}
	}
	return operator.Denied
}

// elicit asks within the request, as the revisions up to 2025-11-25 do.
func (s *session) elicit(ctx context.Context, question operator.Form) operator.Answer {
	params, tag := form(question), rand.Text()
	params.Meta = &mcp.Meta{AdditionalFields: map[string]any{questionTag: tag}}
	reply, err := s.mcp.RequestElicitation(ctx, mcp.ElicitationRequest{Params: params})
	s.client.endQuestion(tag, err != nil && ctx.Err() != nil)
	switch {
	case ctx.Err() != nil:
		return operator.Expired
	case err != nil:
		return operator.Unavailable
	}
	return answerIn(reply)
}

// launch starts a call that can outlive its request. It gives up a parked call on the same tab, which would block it.
func (s *session) launch(step gate.Step, request mcp.CallToolRequest) *flight {
	ctx, cancel := context.WithCancel(s.life)
	f := &flight{
		step: step, arguments: request.GetArguments(), cancel: cancel,
		questions: make(chan *mcp.CallToolResult), answers: make(chan operator.Answer, 1), result: make(chan result.Result, 1),
	}
	s.mu.Lock()
	for _, parked := range s.parked {
		if step.MayShareTab(parked.step) {
			parked.cancel()
		}
	}
	s.mu.Unlock()
	go func() {
		defer cancel()
		f.result <- s.gate.Run(ctx, step, func(ctx context.Context, question operator.Form) operator.Answer {
			return s.park(ctx, f, form(question))
		})
	}()
	return f
}

func (s *session) park(ctx context.Context, f *flight, question mcp.ElicitationParams) operator.Answer {
	token := rand.Text()
	s.mu.Lock()
	s.parked[token] = f
	s.mu.Unlock()
	defer s.take(token)
	for questions := f.questions; ; questions = nil {
		select {
		case questions <- server.NewInputRequestBuilder(token).Elicit(questionID, question).ToolResult():
		case answer := <-f.answers:
			return answer
		case <-ctx.Done():
			return operator.Expired
		}
	}
}

func (s *session) take(token string) *flight {
	s.mu.Lock()
	defer s.mu.Unlock()
	f := s.parked[token]
	delete(s.parked, token)
	return f
}

// resume hands a retry's answer to its call. A token that comes with another call is spent, and its question void.
func (s *session) resume(request mcp.CallToolRequest) *flight {
	f := s.take(request.Params.RequestState)
	if f == nil {
		return nil
	}
	if f.step.Tool != request.Params.Name || !reflect.DeepEqual(f.arguments, request.GetArguments()) {
		f.cancel()
		return nil
	}
	f.answers <- answerIn(server.ElicitationResponse(request.Params.InputResponses, questionID))
	return f
}

// await returns the call's result, or its next question.
func (f *flight) await(ctx context.Context) *mcp.CallToolResult {
	defer context.AfterFunc(ctx, f.cancel)()
	select {
	case question := <-f.questions:
		return question
	case finished := <-f.result:
		return toolResult(finished)
	}
}
