package tools

import (
	"os"
	"path/filepath"
	"slices"

	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/policy"
	"diwall/server/profile"
	"diwall/server/risk"
	"diwall/server/rundir"
	"diwall/server/vault"
)

func init() {
	define(Tool{
		Name: "upload_file", Pack: policy.PackFiles,
		Description: "Give files to a file input, or to the button that opens its chooser. The operator is always asked.",
		effect:      policy.Opaque,
	}, planUpload)
}

type uploadArguments struct {
	onElement
	Paths []string `json:"paths" range:"1,20" jsonschema:"Absolute, inside the operator's upload_dirs"`
}

func planUpload(view *gate.View, args uploadArguments) (gate.Action, error) {
	action := view.Judge(risk.Gesture{Control: view.Control(), Presses: true})
	for at, path := range args.Paths {
		resolved, ok := uploadable(view.Profile, path)
		if !ok {
			return action, fault.New(fault.UploadRefused, "paths[%d] is not a regular file inside the profile's upload_dirs, or is one of the "+
				"server's own. The operator puts the file in such a directory, or adds one to upload_dirs.", at)
		}
		action.Paths = append(action.Paths, resolved)
	}
	if view.Element.IsDisabled {
		return disabled()
	}
	action.Do = func(call *gate.Call) error { return call.Tab.Upload(call.Ctx, call.Element, action.Paths) }
	return action, nil
}

// uploadable resolves every link first, and gives one answer for all refusals so that it tells nothing of other files.
func uploadable(p *profile.Profile, path string) (resolved string, ok bool) {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil || !filepath.IsAbs(path) {
		return "", false
	}
	holds := func(dir string) bool {
		dir, err := filepath.EvalSymlinks(dir)
		if err != nil || !filepath.IsAbs(dir) {
			return false
		}
		relative, err := filepath.Rel(dir, resolved)
		return err == nil && filepath.IsLocal(relative)
	}
	info, err := os.Stat(resolved)
	return resolved, err == nil && info.Mode().IsRegular() && slices.ContainsFunc(p.UploadDirs, holds) && !slices.ContainsFunc(ownPaths(p), holds)
}

func ownPaths(p *profile.Profile) []string {
	profilePath, _ := profile.Path()
	runDir, _ := rundir.Dir()
	return []string{profilePath, runDir, vault.Of(p).Path(), vault.Location{}.Path(), p.SecretsDir, p.SecretsCryptDir, p.Browser.ProfileDir}
}
