// Package features embeds the specification's scenarios, a folder per topic.
package features

import "embed"

// Files holds every feature file.
//
//go:embed */*.feature
var Files embed.FS
