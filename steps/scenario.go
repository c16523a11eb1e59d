package steps

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"diwall/harness"
)

type object = harness.Object

// Scenario is the state that a scenario's steps share.
type Scenario struct {
	*harness.World

	model  *model // the one whose turn it is
	models map[int]*model
	// last is the call that "the call" and "the result" mean.
	last *harness.Call
	// waiting is the latest call that a step left unanswered.
	waiting *harness.Call
	// batch holds the calls of the latest step that made several.
	batch     []*harness.Call
	variables map[string]string
	// kept holds what other files' steps keep between them; see state.
	kept []any
}

// model is one client, with what a model would remember.
type model struct {
	client   *harness.Client
	tab      any
	snapshot any
	noted    map[string]control
}

// New begins a scenario in a world.
func New(world *harness.World) *Scenario {
	first := &model{noted: map[string]control{}}
	return &Scenario{World: world, model: first, models: map[int]*model{1: first}, variables: map[string]string{}}
}

// state returns the scenario's one value of type T, zero at first.
func state[T any](s *Scenario) *T {
	for _, value := range s.kept {
		if typed, ok := value.(*T); ok {
			return typed
		}
	}
	value := new(T)
	s.kept = append(s.kept, value)
	return value
}

// client starts the server on first need, so that earlier steps can shape it.
func (s *Scenario) client() (*harness.Client, error) {
	if s.model.client != nil {
		return s.model.client, nil
	}
	var err error
	s.model.client, err = s.StartServer()
	return s.model.client, err
}

// call makes "the call". It returns with the reply, or once the operator holds
// a window open. A refusal is no error here: a later step must account for it.
func (s *Scenario) call(tool string, arguments object) error {
	client, err := s.client()
	if err != nil {
		return err
	}
	if s.last, err = s.Await(func() *harness.Call { return client.CallTool(tool, arguments) }); err != nil {
		return err
	}
	if !s.last.Done() {
		s.waiting = s.last
		return nil
	}
	if result, err := s.last.Result(); err == nil {
		s.remember(tool, result)
	}
	return nil
}

// callOnTab is call with the current tab's id added.
func (s *Scenario) callOnTab(tool string, arguments object) error {
	arguments["tab_id"] = s.model.tab
	return s.call(tool, arguments)
}

// ask makes a call that must succeed, and that does not become "the call".
func (s *Scenario) ask(tool string, arguments object) (harness.Result, error) {
	client, err := s.client()
	if err != nil {
		return harness.Result{}, err
	}
	result, err := client.CallTool(tool, arguments).Success()
	s.remember(tool, result)
	return result, err
}

func (s *Scenario) remember(tool string, result harness.Result) {
	if tab, ok := harness.Lookup(result.Envelope, "server.tab_id"); ok && tool == "open_tab" {
		s.model.tab = tab
	}
	if snapshot, ok := harness.Lookup(result.Envelope, "server.snapshot_id"); ok {
		s.model.snapshot = snapshot
	}
}

// result waits for the outcome of "the call".
func (s *Scenario) result() (harness.Result, error) {
	if s.last == nil {
		return harness.Result{}, errors.New("no call has been made")
	}
	return s.last.Result()
}

var variable = regexp.MustCompile(`\$\{(\w+)(?::((?:[^{}]|\{[^{}]*\})*))?\}`)

// expand replaces the ${variables} that it knows, and leaves the others, which
// may be a page script's own.
func (s *Scenario) expand(text string) (string, error) {
	var failure error
	return variable.ReplaceAllStringFunc(text, func(whole string) string {
		parts := variable.FindStringSubmatch(whole)
		switch name, argument := parts[1], parts[2]; name {
		case "home":
			return s.Home
		case "root":
			return s.Root
		case "profile":
			return filepath.Join(s.Home, ".config", harness.Product, "profile.json")
		case "downloads":
			return s.Browser.Downloads
		case "waiting":
			return strconv.Itoa(s.waiting.ID)
		case "port":
			return strconv.Itoa(s.Sites.Port())
		case "browser":
			return `"browser": ` + encode(s.Profile["browser"])
		case "tab":
			return encode(s.model.tab)
		case "snapshot":
			return encode(s.model.snapshot)
		case "mark":
			found, err := s.find("", argument)
			failure = errors.Join(failure, err)
			return encode(found.mark)
		case "sites":
			count, err := strconv.Atoi(argument)
			failure = errors.Join(failure, err)
			origins := make([]string, count)
			for i := range origins {
				origins[i] = madeUpSite(i)
			}
			return strings.Join(origins, ", ")
		case "repeat":
			count, piece, _ := strings.Cut(argument, ":")
			times, err := strconv.Atoi(count)
			failure = errors.Join(failure, err)
			return strings.Repeat(piece, times)
		case "count":
			var first, count int
			_, err := fmt.Sscanf(argument, "%d:%d", &first, &count)
			failure = errors.Join(failure, err)
			numbers := make([]string, count)
			for i := range numbers {
				numbers[i] = strconv.Itoa(first + i)
			}
			return strings.Join(numbers, " ")
		default:
			if value, ok := s.variables[name]; ok {
				return value
			}
			return whole
		}
	}), failure
}

func madeUpSite(number int) string { return fmt.Sprintf("https://site%d.example.invalid", number) }

// encode gives the JSON of a value that was decoded from JSON, or written here.
func encode(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSpace(text.String())
}

// members decodes the inside of a JSON object, such as `"dy": 300`.
func members(text string) (object, error) {
	var decoded object
	if err := json.Unmarshal([]byte("{"+text+"}"), &decoded); err != nil {
		return nil, fmt.Errorf("the step's JSON %s: %w", text, err)
	}
	return decoded, nil
}
