package main

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

//go:embed faults
var faults embed.FS

// mutant is the server with one fault.
type mutant struct {
	name string
	// tags is the tag expression of the scenarios that should catch it.
	tags string
	// In file, the only occurrence of right becomes wrong.
	file, right, wrong string
}

// entry is the form of a mutant in faults/*.txt, where a blank line ends it.
var entry = regexp.MustCompile(`^(.+)\ncaught by (.+)\nin (.+)\n- (.+)\n\+ ?(.*)$`)

func readMutants() ([]mutant, error) {
	files, err := fs.Glob(faults, "faults/*.txt")
	if err != nil {
		return nil, err
	}
	var mutants []mutant
	for _, file := range files {
		text, err := faults.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for block := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n\n") {
			parts := entry.FindStringSubmatch(block)
			if parts == nil {
				return nil, fmt.Errorf("%s: expected a name, then lines that begin \"caught by\", \"in\", \"-\" and \"+\":\n%s", file, block)
			}
			mutants = append(mutants, mutant{parts[1], parts[2], parts[3], parts[4], parts[5]})
		}
	}
	return mutants, nil
}

// mutate returns the broken text of the mutant's file in a checkout.
func (m mutant) mutate(checkout string) (string, error) {
	source, err := os.ReadFile(filepath.Join(checkout, m.file))
	if err != nil {
		return "", fmt.Errorf("%q no longer applies: %w", m.name, err)
	}
	if count := strings.Count(string(source), m.right); count != 1 {
		return "", fmt.Errorf("%q no longer applies: %s holds %q %d times", m.name, m.file, m.right, count)
	}
	return strings.Replace(string(source), m.right, m.wrong, 1), nil
}

// build compiles the mutant into dir. The checkout is not touched.
func (m mutant) build(dir string) (string, error) {
	source, err := m.mutate(".")
	if err != nil {
		return "", err
	}
	replacement, overlay := filepath.Join(dir, "replacement"), filepath.Join(dir, "overlay.json")
	mapping, err := json.Marshal(map[string]any{"Replace": map[string]string{m.file: replacement}})
	if err != nil {
		return "", err
	}
	for path, content := range map[string][]byte{replacement: []byte(source), overlay: mapping} {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			return "", err
		}
	}
	return buildServer(filepath.Join(dir, "mutant"), "-overlay", overlay)
}

func buildServer(program string, flags ...string) (string, error) {
	arguments := append([]string{"build", "-buildvcs=false", "-ldflags=-s -w", "-o", program}, flags...)
	if output, err := exec.Command("go", append(arguments, "./cmd/mcp-server-diwall-browser")...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return program, nil
}
