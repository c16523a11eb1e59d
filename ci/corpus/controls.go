package main

import (
	"path/filepath"
	"slices"
	"strings"

	"diwall/harness"
)

const controlRoles = "button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio radio searchbox slider spinbutton switch tab textbox treeitem"

// isVisible is independent of the server's own judgement: drawn, larger than a pixel, and on the page.
const isVisible = `function () {
	const box = this.getBoundingClientRect?.();
	return !!box && this.checkVisibility({opacityProperty: true, visibilityProperty: true}) &&
		box.width > 1 && box.height > 1 && box.right + scrollX > 0 && box.bottom + scrollY > 0;
}`

type control struct{ role, name string }

func measureControls(pages *reader, corpus string, r *report) error {
	var all share
	for _, folder := range []string{"forms", "pages"} {
		paths, err := filepath.Glob(filepath.Join(corpus, folder, "*.html"))
		if err != nil {
			return err
		}
		var inFolder share
		for _, path := range paths {
			if err := pages.open(path); err != nil {
				return err
			}
			elements, err := pages.elements()
			if err != nil {
				return err
			}
			observed := map[control]int{}
			for _, element := range elements {
				observed[control{harness.At[string](element, "role"), harness.At[string](element, "name")}]++
			}
			expected, err := visibleControls(pages.tab)
			if err != nil {
				return err
			}
			for _, c := range expected {
				observed[c]--
				inFolder.count(observed[c] >= 0)
				all.count(observed[c] >= 0)
				if observed[c] < 0 {
					r.miss("control", filepath.Base(path), c.role, c.name)
				}
			}
		}
		r.figure("Visible controls reached in "+folder, inFolder)
	}
	r.target("Visible controls reached with Chromium's role and name", all, "99% or more", all.percent() >= 99)
	return nil
}

// visibleControls lists the controls of Chromium's own accessibility tree that a person can see.
func visibleControls(tab harness.Tab) ([]control, error) {
	session, err := tab.Attach()
	if err != nil {
		return nil, err
	}
	var tree struct {
		Nodes []struct {
			Ignored          bool
			Role, Name       struct{ Value string }
			BackendDOMNodeID int
		}
	}
	if err := session.Command("Accessibility.getFullAXTree", harness.Object{}, &tree); err != nil {
		return nil, err
	}
	var controls []control
	for _, node := range tree.Nodes {
		if node.Ignored || node.BackendDOMNodeID == 0 || !slices.Contains(strings.Fields(controlRoles), node.Role.Value) {
			continue
		}
		var resolved struct{ Object struct{ ObjectID string } }
		if err := session.Command("DOM.resolveNode", harness.Object{"backendNodeId": node.BackendDOMNodeID}, &resolved); err != nil {
			return nil, err
		}
		var visible struct{ Result struct{ Value bool } }
		call := harness.Object{"objectId": resolved.Object.ObjectID, "functionDeclaration": isVisible}
		if err := session.Command("Runtime.callFunctionOn", call, &visible); err != nil {
			return nil, err
		}
		if visible.Result.Value {
			controls = append(controls, control{node.Role.Value, strings.Join(strings.Fields(node.Name.Value), " ")})
		}
	}
	return controls, session.Command("Accessibility.disable", harness.Object{}, nil)
}
