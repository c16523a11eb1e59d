package endpoint

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"

	"diwall/server/fault"
)

type listener struct {
	address netip.Addr
	// foreign is set when the socket is known to be another user's.
	foreign bool
}

// listening returns the loopback address on which the debugging port is open, or the zero value. It refuses a port
// that listens beyond loopback or belongs to another user.
func (b Browser) listening(ctx context.Context) (Address, error) {
	listeners, err := readListeners(ctx, b.Port)
	if err != nil {
		return Address{}, fault.New(fault.DebugEndpointUndetermined,
			"What listens on port %d cannot be read (%v).", b.Port, err).
			WithCommand("doctor")
	}
	hostPort, err := judgeListeners(listeners, b.Port)
	return Address{HostPort: hostPort}, err
}

func judgeListeners(listeners []listener, port int) (string, error) {
	for _, found := range listeners {
		if !found.address.IsLoopback() {
			return "", fault.New(fault.DebugEndpointNotLoopback,
				"Port %d listens on %s, where other machines can reach it.",
				port, found.address).
				WithHint("The operator closes that program, or sets another browser.debug_port.").
				WithCommand("browser")
		}
		if found.foreign {
			return "", fault.New(fault.BrowserProfileMismatch,
				"Port %d belongs to another user. The operator sets another browser.debug_port in the profile.", port)
		}
	}
	if len(listeners) == 0 {
		return "", nil
	}
	return netip.AddrPortFrom(listeners[0].address, uint16(port)).String(), nil
}

func readListeners(ctx context.Context, port int) ([]listener, error) {
	if runtime.GOOS != "linux" {
		table, err := exec.CommandContext(ctx, "/usr/sbin/netstat", "-anW", "-p", "tcp").Output()
		if err != nil {
			return nil, err
		}
		return parseNetstat(string(table), port)
	}
	ipv4, err := os.ReadFile("/proc/net/tcp")
	if err != nil {
		return nil, err
	}
	ipv6, err := os.ReadFile("/proc/net/tcp6")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return parseProcNet(string(ipv4)+string(ipv6), port, os.Getuid())
}

// parseProcNet reads Linux's rows: slot, address:port in hexadecimal, peer, state, three counters, user id.
func parseProcNet(table string, port, uid int) ([]listener, error) {
	const listening = "0A"
	var listeners []listener
	suffix := fmt.Sprintf(":%04X", port)
	for row := range strings.Lines(table) {
		fields := strings.Fields(row)
		if len(fields) < 8 || fields[3] != listening || !strings.HasSuffix(fields[1], suffix) {
			continue
		}
		raw, err := hex.DecodeString(strings.TrimSuffix(fields[1], suffix))
		if err != nil || len(raw) != 4 && len(raw) != 16 {
			return nil, fmt.Errorf("unknown address %q", fields[1])
		}
		for word := 0; word < len(raw); word += 4 {
			binary.NativeEndian.PutUint32(raw[word:], binary.BigEndian.Uint32(raw[word:]))
		}
		address, _ := netip.AddrFromSlice(raw)
		listeners = append(listeners, listener{address.Unmap(), fields[7] != strconv.Itoa(uid)})
	}
	return listeners, nil
}

// parseNetstat reads macOS's rows: protocol, two counters, address.port, peer, state.
func parseNetstat(table string, port int) ([]listener, error) {
	var listeners []listener
	suffix := "." + strconv.Itoa(port)
	for row := range strings.Lines(table) {
		fields := strings.Fields(row)
		if len(fields) < 6 || fields[5] != "LISTEN" || !strings.HasSuffix(fields[3], suffix) {
			continue
		}
		address, err := netip.ParseAddr(strings.Replace(strings.TrimSuffix(fields[3], suffix), "*", "0.0.0.0", 1))
		if err != nil {
			return nil, err
		}
		listeners = append(listeners, listener{address: address.Unmap()})
	}
	return listeners, nil
}
