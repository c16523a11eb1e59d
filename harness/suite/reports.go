package suite

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"encoding/xml"
	"errors"
	"html/template"
	"path/filepath"
	"slices"
	"strings"

	"diwall/docs/spec"
	"diwall/harness"
)

//go:embed report.html
var reportTemplate string

func writeReports(dir string, command []string, results []judged) error {
	junit, junitErr := xml.MarshalIndent(junitReport(results), "", "  ")
	cucumber, cucumberErr := json.MarshalIndent(cucumberReport(results), "", "  ")
	page, pageErr := htmlReport(command, results)
	return errors.Join(junitErr, cucumberErr, pageErr,
		harness.WritePrivate(filepath.Join(dir, "junit.xml"), xml.Header+string(junit)),
		harness.WritePrivate(filepath.Join(dir, "cucumber.json"), string(cucumber)),
		harness.WritePrivate(filepath.Join(dir, "report.html"), page))
}

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string     `xml:"classname,attr"`
	Name    string     `xml:"name,attr"`
	Seconds float64    `xml:"time,attr"`
	Failure *junitNote `xml:"failure"`
	Error   *junitNote `xml:"error"`
	Skipped *junitNote `xml:"skipped"`
}

type junitNote struct {
	Message verdict `xml:"message,attr"`
	Text    string  `xml:",chardata"`
}

func junitReport(results []judged) junitSuite {
	suite := junitSuite{Name: "diwall-conformance", Tests: len(results)}
	for _, result := range results {
		one := junitCase{Class: result.File, Name: result.Name, Seconds: result.Duration.Seconds()}
		note := &junitNote{Message: result.Verdict}
		if result.Err != nil {
			note.Text = result.Explain()
		}
		switch result.Verdict {
		case passed:
		case knownFailure:
			one.Skipped = note
			suite.Skipped++
		case broken:
			one.Error = note
			suite.Errors++
		case failed, nowPasses:
			one.Failure = note
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, one)
	}
	return suite
}

// cucumberReport tells what happened, known or not. Results must be sorted.
func cucumberReport(results []judged) []harness.Object {
	features := []harness.Object{}
	for _, result := range results {
		if len(features) == 0 || features[len(features)-1]["uri"] != result.File {
			features = append(features, harness.Object{"uri": result.File, "id": result.File, "keyword": "Feature", "name": result.Feature})
		}
		feature := features[len(features)-1]
		feature["elements"] = append(harness.At[[]harness.Object](feature, "elements"), cucumberScenario(result.Outcome))
	}
	return features
}

func cucumberScenario(outcome Outcome) harness.Object {
	// The closing checks count as one step more.
	resultOf := func(step int) harness.Object {
		switch {
		case outcome.Err == nil || step < outcome.Passed:
			return harness.Object{"status": "passed"}
		case step == outcome.Passed:
			return harness.Object{"status": "failed", "error_message": outcome.Err.Error()}
		default:
			return harness.Object{"status": "skipped"}
		}
	}
	var steps, tags []harness.Object
	for i, step := range outcome.Steps {
		steps = append(steps, harness.Object{"keyword": step.Keyword, "name": step.Text, "line": step.Line, "result": resultOf(i)})
	}
	for _, tag := range outcome.Tags {
		tags = append(tags, harness.Object{"name": tag})
	}
	return harness.Object{
		"id": outcome.ID(), "keyword": "Scenario", "type": "scenario", "name": outcome.Name, "line": max(outcome.Line, outcome.Row),
		"tags": tags, "steps": steps, "after": []harness.Object{{"result": resultOf(len(steps))}},
	}
}

// requirementResult is a requirement with the scenarios that ran for it.
type requirementResult struct {
	spec.Requirement
	Results []judged
	Passed  int
}

// Parts splits the text at its back quotes, so that every second part is code.
func (r requirementResult) Parts() []string { return strings.Split(r.Text, "`") }

// State is "met", "unmet" or "untested".
func (r requirementResult) State() string {
	switch {
	case len(r.Results) == 0:
		return "untested"
	case r.Passed < len(r.Results):
		return "unmet"
	default:
		return "met"
	}
}

func htmlReport(command []string, results []judged) (string, error) {
	requirements, err := spec.Requirements()
	if err != nil {
		return "", err
	}
	groups := map[string][]requirementResult{}
	for _, requirement := range requirements {
		row := requirementResult{Requirement: requirement}
		for _, result := range results {
			if slices.Contains(result.Tags, "@"+requirement.ID) {
				row.Results = append(row.Results, result)
				if result.Err == nil {
					row.Passed++
				}
			}
		}
		groups[row.State()] = append(groups[row.State()], row)
	}
	layout, err := template.New("").Funcs(template.FuncMap{"odd": func(i int) bool { return i%2 == 1 }}).Parse(reportTemplate)
	if err != nil {
		return "", err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, harness.Object{"Command": strings.Join(command, " "), "Summary": summarise(results), "Groups": groups})
	return page.String(), err
}
