package main

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"syscall"
)

// processes returns the contender's processes, daemons included: those that have this session's private HOME.
func (s *session) processes() []int {
	entries, err := os.ReadDir("/proc")
	s.check(err)
	var pids []int
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid)) // It may have just ended.
		if bytes.Contains(environment, []byte("HOME="+s.world.Home+"\x00")) {
			pids = append(pids, pid)
		}
	}
	return pids
}

// memory returns the resident MiB of the contender's processes.
func (s *session) memory() float64 {
	total := 0.0
	for _, pid := range s.processes() {
		total += mebibytes(pid, "VmRSS")
	}
	return total
}

// mebibytes reads one figure of a process's status, and gives zero once it has ended.
func mebibytes(pid int, figure string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	found := regexp.MustCompile(figure + `:\s*(\d+) kB`).FindSubmatch(status)
	if found == nil {
		return 0
	}
	kibibytes, _ := strconv.ParseFloat(string(found[1]), 64)
	return kibibytes / 1024
}

func kill(pids []int) {
	for _, pid := range pids {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}
