// Package suite finds, runs and reports the scenarios of the specification.
package suite

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"
)

// Case is a scenario, or one row of an outline.
type Case struct {
	File, Feature string
	// Name ends, for an outline's row, with the row's values in brackets.
	Name string
	// Line is the scenario's line, and Row the row's line or zero.
	Line, Row int
	Tags      []string
	Steps     []Step
}

// Step is a step of a Case, with the outline's values filled in.
type Step struct {
	Keyword, Text string
	Line          int

	argument *messages.PickleStepArgument
}

// ID names a case in a way that outlasts edits elsewhere in its file.
func (c Case) ID() string { return c.File + ": " + c.Name }

// Place is the file and the line of the row, or else of the scenario.
func (c Case) Place() string { return fmt.Sprintf("%s:%d", c.File, max(c.Line, c.Row)) }

func (c Case) compare(other Case) int {
	return cmp.Or(cmp.Compare(c.File, other.File), c.Line-other.Line, c.Row-other.Row)
}

// Within reports whether the case lies in a folder, a file or "file:line".
func (c Case) Within(place string) bool {
	place = strings.TrimSuffix(strings.TrimPrefix(place, "features/"), "/")
	return place == c.File || strings.HasPrefix(c.File, place+"/") ||
		place == c.Place() || place == fmt.Sprintf("%s:%d", c.File, c.Line)
}

// Load reads every case of the files FOLDER/NAME.feature.
func Load(features fs.FS) ([]Case, error) {
	files, err := fs.Glob(features, "*/*.feature")
	if err != nil {
		return nil, err
	}
	var cases []Case
	for _, file := range files {
		text, err := fs.ReadFile(features, file)
		if err != nil {
			return nil, err
		}
		newID := (&messages.Incrementing{}).NewId
		document, err := gherkin.ParseGherkinDocument(bytes.NewReader(text), newID)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		if document.Feature == nil {
			return nil, fmt.Errorf("%s holds no feature", file)
		}
		nodes := indexFeature(document.Feature)
		for _, pickle := range gherkin.Pickles(*document, file, newID) {
			cases = append(cases, nodes.newCase(document.Feature.Name, pickle))
		}
	}
	return cases, nil
}

// nodeIndex finds by id the nodes that a pickle was compiled from.
type nodeIndex struct {
	scenarios map[string]*messages.Scenario
	steps     map[string]*messages.Step
	rows      map[string]*messages.TableRow
}

func indexFeature(feature *messages.Feature) nodeIndex {
	index := nodeIndex{map[string]*messages.Scenario{}, map[string]*messages.Step{}, map[string]*messages.TableRow{}}
	for _, child := range feature.Children {
		index.add(child.Background, child.Scenario)
		if child.Rule != nil {
			for _, inner := range child.Rule.Children {
				index.add(inner.Background, inner.Scenario)
			}
		}
	}
	return index
}

func (n nodeIndex) add(background *messages.Background, scenario *messages.Scenario) {
	var steps []*messages.Step
	if background != nil {
		steps = background.Steps
	}
	if scenario != nil {
		n.scenarios[scenario.Id], steps = scenario, scenario.Steps
		for _, examples := range scenario.Examples {
			for _, row := range examples.TableBody {
				n.rows[row.Id] = row
			}
		}
	}
	for _, step := range steps {
		n.steps[step.Id] = step
	}
}

func (n nodeIndex) newCase(feature string, pickle *messages.Pickle) Case {
	c := Case{File: pickle.Uri, Feature: feature, Name: pickle.Name, Line: int(n.scenarios[pickle.AstNodeIds[0]].Location.Line)}
	if len(pickle.AstNodeIds) > 1 {
		row := n.rows[pickle.AstNodeIds[1]]
		var values []string
		for _, cell := range row.Cells {
			values = append(values, strings.Join(strings.Fields(cell.Value), " "))
		}
		c.Row = int(row.Location.Line)
		c.Name += " [" + strings.Join(values, " | ") + "]"
	}
	for _, tag := range pickle.Tags {
		if !slices.Contains(c.Tags, tag.Name) {
			c.Tags = append(c.Tags, tag.Name)
		}
	}
	for _, step := range pickle.Steps {
		source := n.steps[step.AstNodeIds[0]]
		c.Steps = append(c.Steps, Step{source.Keyword, step.Text, int(source.Location.Line), step.Argument})
	}
	return c
}

// gherkin writes the case as a feature of its own. godog cannot otherwise run
// one row of an outline, nor mix the cases of several files.
func (c Case) gherkin() []byte {
	text := bytes.NewBufferString("Feature: One case\nScenario: The case\n")
	for _, step := range c.Steps {
		fmt.Fprintf(text, "* %s\n%s", step.Text, step.attachment())
	}
	return text.Bytes()
}

// attachment writes the step's table or long text, if it has one.
func (s Step) attachment() string {
	if s.argument == nil {
		return ""
	}
	const fence = `"""`
	if s.argument.DocString != nil {
		return fence + "\n" + strings.ReplaceAll(s.argument.DocString.Content, fence, `\"\"\"`) + "\n" + fence + "\n"
	}
	var text strings.Builder
	escapeCell := strings.NewReplacer(`\`, `\\`, "|", `\|`, "\n", `\n`)
	for _, row := range s.argument.DataTable.Rows {
		for _, cell := range row.Cells {
			fmt.Fprintf(&text, "| %s ", escapeCell.Replace(cell.Value))
		}
		text.WriteString("|\n")
	}
	return text.String()
}
