package result

import (
	"encoding/json"
	"strings"
	"testing"

	"diwall/server/redact"
)

func TestTheExitMasksThenBoundsWhateverAToolPutIn(t *testing.T) {
	const secret = "correct-horse-battery"
	redactor := redact.New()
	redactor.Learn(secret)
	call := NewDraft("observe", "1")
	call.Content["nested"] = []struct{ Text string }{{strings.Repeat("é "+secret, 10_000)}}
	call.Content["many"] = strings.Fields(strings.Repeat(secret+" ", 10_000))
	call.Notice("about %s", secret)

	text := call.Finish(redactor.Text).Text
	if len(text) > DefaultBytes || !json.Valid([]byte(text)) || !strings.Contains(text, `"cut":true`) {
		t.Errorf("a result of %d bytes is not whole, bounded and said to be cut", len(text))
	}
	if strings.Contains(text, "correct") {
		t.Error("part of the secret left")
	}
}
