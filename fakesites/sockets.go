package fakesites

import (
	"net/http"

	"github.com/coder/websocket"
)

// takeMessages accepts a WebSocket at any address, and echoes its messages. The ledger has each as a request whose
// method is MESSAGE.
func (s *Sites) takeMessages(w http.ResponseWriter, r *http.Request, opening Request) {
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(-1)
	for {
		kind, data, err := socket.Read(r.Context())
		if err != nil {
			return
		}
		message := opening
		message.Method, message.Body = "MESSAGE", string(data)
		s.add(message)
		_ = socket.Write(r.Context(), kind, data) // The next read fails too.
	}
}
