// Package script holds the JavaScript that runs in each frame's isolated world.
package script

import (
	"crypto/rand"
	"embed"
	"encoding/json"
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"diwall/server/lexicon"
)

//go:embed *.js
var modules embed.FS

// Source returns entry.js and all that it imports as one script. It is minified, since every frame parses it.
var Source = sync.OnceValue(func() string { return onChannel(keptBundle("entry.js")) })

// Prompts returns prompts.js, which runs in the page's own world.
var Prompts = sync.OnceValue(func() string { return onChannel(bundle("prompts.js")) })

// Informer returns informer.js, which runs there too.
var Informer = sync.OnceValue(func() string { return onChannel(bundle("informer.js")) })

// channel takes the place of the constant in channel.js.
var channel = rand.Text()

func onChannel(script string) string { return strings.ReplaceAll(script, "RANDOM_CHANNEL", channel) }

func bundle(entry string) string {
	built := api.Build(api.BuildOptions{
		EntryPoints:       []string{entry},
		AbsWorkingDir:     "/",
		Plugins:           []api.Plugin{{Name: "embedded", Setup: loadEmbedded}},
		Bundle:            true,
		Format:            api.FormatIIFE,
		Banner:            map[string]string{"js": `"use strict";`},
		Charset:           api.CharsetUTF8,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
	})
	if len(built.Errors) > 0 {
		// The modules are compiled in, so this is a fault of the build, and the package's test meets it first.
		panic(fmt.Sprint(api.FormatMessages(built.Errors, api.FormatMessagesOptions{})))
	}
	return string(built.OutputFiles[0].Contents)
}

// loadEmbedded makes esbuild read modules from the program, never from the disk.
func loadEmbedded(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(module api.OnResolveArgs) (api.OnResolveResult, error) {
		return api.OnResolveResult{Path: path.Clean(module.Path), Namespace: "embedded"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: "."}, func(module api.OnLoadArgs) (api.OnLoadResult, error) {
		contents, err := readModule(module.Path)
		return api.OnLoadResult{Contents: &contents}, err
	})
}

// lexiconModule holds the words for secrets.
const lexiconModule = "lexicon.js"

func readModule(name string) (string, error) {
	if name == lexiconModule {
		patterns, err := json.Marshal(lexicon.SecretPatterns())
		return "export default " + string(patterns), err
	}
	source, err := modules.ReadFile(name)
	return string(source), err
}
