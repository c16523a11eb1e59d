// Package script holds the JavaScript that runs in each frame's isolated world.
package script

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

const entry = "entry.js"

//go:embed *.js
var files embed.FS

// Source returns the files as one script, the entry last.
var Source = sync.OnceValue(func() string {
	names, _ := fs.Glob(files, "*.js")
	names = append(slices.DeleteFunc(names, func(name string) bool { return name == entry }), entry)
	var joined strings.Builder
	joined.WriteString("(() => {'use strict';\n")
	for _, name := range names {
		source, _ := files.ReadFile(name)
		joined.Write(source)
	}
	return joined.String() + "})()"
})
