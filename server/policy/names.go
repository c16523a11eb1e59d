package policy

import (
	"fmt"
	"slices"
	"strings"
)

// Mode is a permission mode.
type Mode string

// The permission modes.
const (
	Plan        Mode = "plan"
	Default     Mode = "default"
	AcceptEdits Mode = "acceptEdits"
	Auto        Mode = "auto"
)

// Modes returns the modes from the strictest to the freest.
func Modes() []Mode { return []Mode{Plan, Default, AcceptEdits, Auto} }

// ParseMode reads a mode's name in any letter case.
func ParseMode(name string) (Mode, error) {
	for _, mode := range Modes() {
		if strings.EqualFold(strings.TrimSpace(name), string(mode)) {
			return mode, nil
		}
	}
	return "", fmt.Errorf("%.40q is not a permission mode; use plan, default, acceptEdits or auto", name)
}

// ModeInForce returns the first mode that is set, in order of precedence, and Auto if none is.
func ModeInForce(console, flag, profile Mode) Mode {
	for _, mode := range []Mode{console, flag, profile} {
		if mode != "" {
			return mode
		}
	}
	return Auto
}

// The packs of tools that are published only on request.
const (
	PackFiles   = "files"
	PackInspect = "inspect"
)

var toolNames []string

// DeclareTool makes a name known to the operator's lists of tools. It is for a package's initialisation.
func DeclareTool(name string) { toolNames = append(toolNames, name) }

// ToolNames returns the name of every tool, those of packs included.
func ToolNames() []string { return slices.Sorted(slices.Values(toolNames)) }

// ParseTool checks that name is a whole tool name.
func ParseTool(name string) (string, error) { return parseName(name, "tool", ToolNames()) }

// ParsePack checks that name is a pack's.
func ParsePack(name string) (string, error) {
	return parseName(strings.ToLower(name), "pack", []string{PackFiles, PackInspect})
}

// ParseTools reads the values of a flag, each a list of tool names parted by commas or spaces.
func ParseTools(lists ...string) ([]string, error) { return parseNames(lists, ParseTool) }

// ParsePacks reads the values of a flag, each a list of pack names parted by commas or spaces.
func ParsePacks(lists ...string) ([]string, error) { return parseNames(lists, ParsePack) }

func parseNames(lists []string, parse func(string) (string, error)) ([]string, error) {
	names := strings.Fields(strings.ReplaceAll(strings.Join(lists, " "), ",", " "))
	for i, name := range names {
		var err error
		if names[i], err = parse(name); err != nil {
			return nil, err
		}
	}
	return names, nil
}

func parseName(name, kind string, known []string) (string, error) {
	name = strings.TrimSpace(name)
	if !slices.Contains(known, name) {
		return "", fmt.Errorf("%.40q is not a %s; use whole names among %s", name, kind, strings.Join(known, ", "))
	}
	return name, nil
}
