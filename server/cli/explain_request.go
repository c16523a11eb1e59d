package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"diwall/server/risk"
)

func explainRequestCommand() *cobra.Command {
	return &cobra.Command{
		Use: "request", Short: "Say whether a request is locked", Args: cobra.NoArgs,
		Long: "Request reads {method, url, headers, body} from standard input, one JSON object a line, and sends nothing.\n" +
			"For each it prints payment, deletion, secret_change (joined by commas), none or unknown, a tab, and the\n" +
			"rules that decided. An optional list \"entered\" gives what the model typed or chose.",
		Example: examples("explain request < requests.jsonl"),
		RunE: func(*cobra.Command, []string) error {
			in := newInput()
			for number := 1; in.lines.Scan(); number++ {
				if strings.TrimSpace(in.line()) == "" {
					continue
				}
				request, err := parseRequest(in.line())
				if err != nil {
					return fmt.Errorf("line %d: %w", number, err)
				}
				explainDecision(risk.JudgeRequest(request).Decision)
			}
			return in.err()
		},
	}
}

// parseRequest takes a body that is a string as it would be sent, and any other as JSON.
func parseRequest(line string) (risk.HTTPRequest, error) {
	var given struct {
		Method, URL string
		Headers     map[string]string
		Body        json.RawMessage
		Entered     []string
	}
	var mismatch *json.UnmarshalTypeError
	switch err := json.Unmarshal([]byte(line), &given); {
	case errors.As(err, &mismatch) && mismatch.Field != "":
		return risk.HTTPRequest{}, fmt.Errorf("%q cannot hold a JSON %s", strings.ToLower(mismatch.Field), mismatch.Value)
	case err != nil:
		return risk.HTTPRequest{}, errors.New("it is not one JSON object in UTF-8; give each request on a line of its own")
	}
	method, address := strings.TrimSpace(given.Method), strings.TrimSpace(given.URL)
	if method == "" || address == "" {
		return risk.HTTPRequest{}, errors.New(`a request needs "method" and "url"`)
	}
	var body string
	if json.Unmarshal(given.Body, &body) != nil {
		body = string(given.Body)
	}
	return risk.HTTPRequest{
		Method: method, URL: address, Headers: given.Headers, Body: []byte(body),
		Entered: risk.Entered{Known: given.Entered != nil, Values: given.Entered},
	}, nil
}

func explainDecision(decision risk.Decision) {
	verdict := cmp.Or(joinCategories(decision.Categories()), "none")
	if decision.IsUnknown() {
		verdict = "unknown"
	}
	row(verdict, cmp.Or(strings.Join(decision.Rules(), ","), "no_rule"))
}

func joinCategories(categories []risk.Category) string {
	var names []string
	for _, category := range categories {
		names = append(names, string(category))
	}
	return strings.Join(names, ",")
}
