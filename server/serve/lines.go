package serve

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"
)

const (
	longestLine = 1 << 20
	// lastCallGrace lets a client that writes its calls and closes its end still get quick answers.
	lastCallGrace = 300 * time.Millisecond
)

// boundedLines passes on the input's lines, and answers one that is too long with an error instead of keeping it.
// It calls ended when the input is over.
func boundedLines(input io.Reader, output *connection, ended func()) io.Reader {
	passed, pass := io.Pipe()
	go func() {
		defer ended()
		lines := bufio.NewReaderSize(input, longestLine+1)
		for {
			line, err := lines.ReadSlice('\n')
			if errors.Is(err, bufio.ErrBufferFull) {
				_, _ = fmt.Fprintf(output, `{"jsonrpc":"2.0","id":%s,"error":{"code":-32600,"message":"A request is at most 1 MiB."}}`+"\n", leadingID(line))
				for errors.Is(err, bufio.ErrBufferFull) {
					_, err = lines.ReadSlice('\n')
				}
			} else if len(bytes.TrimSpace(line)) > 0 {
				output.received(line)
				_, _ = pass.Write(append(bytes.TrimSpace(line), '\n')) // The reader stops only when the server does.
			}
			if err != nil {
				time.Sleep(lastCallGrace)
				return
			}
		}
	}()
	return passed
}

// leadingID finds the id in the part of a request that was read, so that its caller does not wait for ever.
func leadingID(start []byte) json.RawMessage {
	decoder := json.NewDecoder(bytes.NewReader(start))
	_, err := decoder.Token()
	for err == nil {
		var key json.Token
		var value json.RawMessage
		if key, err = decoder.Token(); err == nil {
			err = decoder.Decode(&value)
		}
		if err == nil && key == "id" {
			return value
		}
	}
	return json.RawMessage("null")
}
