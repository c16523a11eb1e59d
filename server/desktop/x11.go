package desktop

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"time"
)

const cookieScheme = "MIT-MAGIC-COOKIE-1"

var localDisplay = regexp.MustCompile(`^(?:unix)?:(\d+)(?:\.\d+)?$`)

// openX returns the authority file that opens an X display: the named one if it does, else the newest that does.
// Only a display on this machine's own socket is tried; another, such as ssh's, is believed.
func openX(display, named, dir string) (authority string, opens bool) {
	local := localDisplay.FindStringSubmatch(display)
	if local == nil {
		return named, display != ""
	}
	number := local[1]
	for _, file := range append([]string{named}, authorityFiles(dir)...) {
		for _, cookie := range readCookies(file) {
			if (cookie.display == "" || cookie.display == number) && xAdmits(number, cookie.secret) {
				return file, true
			}
		}
	}
	return named, xAdmits(number, nil)
}

func xSocket(number string) string { return "/tmp/.X11-unix/X" + number }

// isAnotherUsers keeps a question off the screen of someone else who now has the display's number.
func isAnotherUsers(socket string) bool {
	info, err := os.Stat(socket)
	return err != nil || ownerOf(info) != os.Getuid() && ownerOf(info) != 0
}

// xAdmits makes the X protocol's opening exchange, with a cookie or none.
func xAdmits(number string, secret []byte) bool {
	socket := xSocket(number)
	conn, err := net.DialTimeout("unix", "@"+socket, patience)
	if err != nil {
		conn, err = net.DialTimeout("unix", socket, patience)
	}
	if err != nil {
		return false
	}
	defer conn.Close()
	var scheme []byte
	if secret != nil {
		scheme = []byte(cookieScheme)
	}
	padded := func(field []byte) []byte { return append(slices.Clip(field), make([]byte, -len(field)&3)...) }
	const bigEndian, majorVersion, success = 'B' << 8, 11, 1
	header := [6]uint16{bigEndian, majorVersion, 0, uint16(len(scheme)), uint16(len(secret))}
	greeting, _ := binary.Append(nil, binary.BigEndian, header)
	_ = conn.SetDeadline(time.Now().Add(patience))
	_, _ = conn.Write(slices.Concat(greeting, padded(scheme), padded(secret))) // The read fails too.
	var status [1]byte
	_, err = io.ReadFull(conn, status[:])
	// Xwayland may start only now, on its first connection, so silence is no refusal.
	return status[0] == success || errors.Is(err, os.ErrDeadlineExceeded)
}

// authorityFiles lists the user's files in the places where GNOME, KDE, SDDM, LightDM and startx keep them.
func authorityFiles(dir string) []string {
	patterns := slices.Concat(
		inDir(dir, ".mutter-Xwaylandauth.*", "gdm/Xauthority", "xauth_*"), inDir(os.Getenv("HOME"), ".Xauthority"))
	if inAccountsHome() {
		patterns = append(patterns, "/tmp/xauth_*")
	}
	return newestFirst(patterns)
}

func inDir(dir string, names ...string) []string {
	if dir == "" {
		return nil
	}
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = filepath.Join(dir, name)
	}
	return paths
}

// newestFirst returns the files that match and belong to this user.
func newestFirst(patterns []string) []string {
	var files []string
	written := map[string]time.Time{}
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		for _, file := range matches {
			if info, err := os.Lstat(file); err == nil && ownerOf(info) == os.Getuid() {
				files, written[file] = append(files, file), info.ModTime()
			}
		}
	}
	slices.SortStableFunc(files, func(a, b string) int { return written[b].Compare(written[a]) })
	return files
}

func ownerOf(info os.FileInfo) int {
	if stat, known := info.Sys().(*syscall.Stat_t); known {
		return int(stat.Uid)
	}
	return -1
}

// A cookie opens one display, or any if its display is empty.
type cookie struct {
	display string
	secret  []byte
}

// readCookies returns an authority file's cookies for this machine. Each record is a family, then the host, the
// display's number, the scheme and the secret, each after its length.
func readCookies(file string) []cookie {
	const anyHost = 0xffff
	content, _ := os.ReadFile(file)
	host, _ := os.Hostname()
	var cookies []cookie
	for records := bytes.NewBuffer(content); ; {
		var family, length uint16
		var fields [4][]byte
		err := binary.Read(records, binary.BigEndian, &family)
		for i := range fields {
			err = errors.Join(err, binary.Read(records, binary.BigEndian, &length))
			fields[i] = records.Next(int(length))
		}
		if err != nil {
			return cookies
		}
		if string(fields[2]) == cookieScheme && (family == anyHost || string(fields[0]) == host) {
			cookies = append(cookies, cookie{string(fields[1]), fields[3]})
		}
	}
}
