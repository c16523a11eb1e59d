package gate

import (
	"encoding/json"
	"strings"
	"testing"

	"diwall/server/redact"
)

func TestTheExitMasksThenBoundsWhateverAToolPutIn(t *testing.T) {
	const secret = "correct-horse-battery"
	g := &Gate{options: Options{Redactor: redact.New()}}
	g.options.Redactor.Learn(secret)
	call := g.newCall(t.Context(), Step{Tool: "observe"}, nil)
	call.Content["nested"] = []struct{ Text string }{{strings.Repeat("é "+secret, 10_000)}}
	call.Content["many"] = strings.Fields(strings.Repeat(secret+" ", 10_000))
	call.Notice("about %s", secret)

	text := call.exit(nil).Text
	if len(text) > DefaultResultBytes || !json.Valid([]byte(text)) || !strings.Contains(text, `"cut":true`) {
		t.Errorf("a result of %d bytes is not whole, bounded and said to be cut", len(text))
	}
	if strings.Contains(text, "correct") {
		t.Error("part of the secret left")
	}
}
