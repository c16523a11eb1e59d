package document

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"strings"

	"diwall/server/fault"
)

// pdfReader is Poppler's. It keeps a table's columns apart, which masking needs. As a process of its own, it lets a
// broken file cost neither the server's memory nor its life.
const pdfReader = "pdftotext"

// readPDF gives it 512 MiB. It opens its input as a file, since it would keep a stream whole in memory.
const readPDF = `ulimit -v 524288 2>/dev/null; exec ` + pdfReader + ` -layout -enc UTF-8 /dev/stdin -`

// CheckPDFReader says what to install if PDFs cannot be read.
func CheckPDFReader() error {
	if _, err := exec.LookPath(pdfReader); err != nil {
		return fault.New(fault.UnsupportedElement, "Reading a PDF needs the program %s, which is not installed.",
			pdfReader).
			WithHint("The operator installs the package poppler-utils, or poppler.")
	}
	return nil
}

func (d *Document) openPDF(ctx context.Context, file *os.File) error {
	if err := CheckPDFReader(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	var complaints firstBytes
	command := exec.CommandContext(ctx, "sh", "-c", readPDF)
	command.Stdin, command.Stderr = file, &complaints
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		cancel()
		return err
	}
	d.isPDF, d.text = true, bufio.NewReaderSize(output, 16*longestChunk)
	d.stop = func() {
		cancel()
		_ = command.Wait() // It was killed, or finish has its outcome.
	}
	d.finish = func() error {
		switch err := command.Wait(); {
		case err != nil && strings.Contains(string(complaints), "password"):
			return fault.New(fault.UnsupportedElement,
				"The PDF is locked with a password.").WithHint("Give the user its path.")
		case err != nil:
			return fault.New(fault.UnsupportedElement, "The PDF is damaged, and cannot be read.").
				WithHint("Download it again, or give the user its path.")
		case strings.Contains(string(complaints), "Error"):
			d.notice("The PDF has faults, so some of its text may be missing.")
		}
		return nil
	}
	return nil
}

// firstBytes keeps the start of what is written to it.
type firstBytes []byte

func (b *firstBytes) Write(more []byte) (int, error) {
	const kept = 4096
	*b = append(*b, more[:min(len(more), kept-len(*b))]...)
	return len(more), nil
}
