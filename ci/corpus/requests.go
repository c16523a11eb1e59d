package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"diwall/server/risk"
)

// labelledRequest is a line of requests/*.jsonl. It comes from an API's description or from an application.
type labelledRequest struct {
	Category, API, App, Summary, Control string
	Method, URL, Body                    string
	Headers                              map[string]string
}

// isHeldOut reports the half of the sources that the rules were not designed on.
func (l labelledRequest) isHeldOut() bool {
	if l.App != "" {
		return !slices.Contains([]string{"wordpress", "jupyterlab"}, strings.ToLower(l.App))
	}
	return sha256.Sum256([]byte(l.API))[0]%2 == 1
}

type requestScore struct{ deletes, risky, harmless, rightCategory share }

// count reports whether the request was judged as it is labelled. An unknown one asks, so it is not harmless.
func (s *requestScore) count(row labelledRequest, effect risk.Effect) bool {
	if row.Category == "none" {
		asks := effect.Locked() || effect.IsUnknown()
		s.harmless.count(asks)
		return !asks
	}
	if row.Method == http.MethodDelete {
		s.deletes.count(effect.Locked())
	} else {
		s.risky.count(effect.Locked())
	}
	s.rightCategory.count(slices.Contains(effect.Categories(), risk.Category(row.Category)))
	return effect.Locked()
}

func readRequests(path string) ([]labelledRequest, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var rows []labelledRequest
	for line := range strings.Lines(string(content)) {
		var row labelledRequest
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, len(rows)+1, err)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func measureRequests(corpus string, r *report) error {
	var all, heldOut requestScore
	for _, file := range []string{"apis.jsonl", "applications.jsonl"} {
		rows, err := readRequests(filepath.Join(corpus, "requests", file))
		if err != nil {
			return err
		}
		for _, row := range rows {
			effect := risk.JudgeRequest(risk.HTTPRequest{Method: row.Method, URL: row.URL, Headers: row.Headers, Body: []byte(row.Body)})
			half := "first half"
			if row.isHeldOut() {
				half = "second half"
				heldOut.count(row, effect)
			}
			if !all.count(row, effect) {
				r.miss("request", half, row.Category, strings.Join(effect.Rules(), ","), row.Method, row.URL,
					fmt.Sprintf("%.300q", row.Body), row.Summary+row.Control)
			}
		}
	}
	r.target("Risky DELETE requests locked", all.deletes, "all", all.deletes.part == all.deletes.total)
	r.target("Other risky requests locked", all.risky, "98% or more", all.risky.percent() >= 98)
	r.target("Harmless requests asked about", all.harmless, "1% or less", all.harmless.percent() <= 1)
	r.figure("Risky requests locked under their own category", all.rightCategory)
	r.figure("  second half", fmt.Sprintf("DELETE %v; other risky %v; harmless %v", heldOut.deletes, heldOut.risky, heldOut.harmless))
	return nil
}
