package script

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"diwall/server/fault"
)

// keptBundle returns what bundle does. That takes about 60 ms, so the result is kept in the user's cache directory,
// under a first line that says what it was made from.
func keptBundle(entry string) string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return bundle(entry)
	}
	file, heading := filepath.Join(cache, fault.Program, "compiled", entry), fmt.Sprintf("// %x\n", sourcesDigest())
	stored, _ := os.ReadFile(file) // Without it the start is only slower.
	if kept, isCurrent := strings.CutPrefix(string(stored), heading); isCurrent {
		return kept
	}
	built := bundle(entry)
	if os.MkdirAll(filepath.Dir(file), 0o700) == nil {
		_ = renameio.WriteFile(file, []byte(heading+built), 0o600)
	}
	return built
}

func sourcesDigest() []byte {
	digest := sha256.New()
	names, _ := fs.Glob(modules, "*.js") // The pattern is well formed.
	for _, name := range append(names, lexiconModule) {
		source, _ := readModule(name) // A module that cannot be read fails the bundler too.
		fmt.Fprintf(digest, "%s %d\n%s", name, len(source), source)
	}
	return digest.Sum(nil)
}
