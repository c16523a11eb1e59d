package fakesites

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"net"
	"net/netip"
	"time"
)

const tlsHandshakeByte = 0x16

// mixedListener speaks TLS or plain HTTP on one port, as the client begins.
type mixedListener struct {
	net.Listener
	port   uint16
	config *tls.Config
	ready  chan net.Conn
	closed chan struct{}
}

// listen also returns the hash by which Chromium trusts the fresh key.
func listen() (*mixedListener, string, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, "", err
	}
	template := &x509.Certificate{
		DNSNames:  []string{"*.example.invalid"},
		NotBefore: time.Now().Add(-time.Hour),
		NotAfter:  time.Now().Add(24 * time.Hour),
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, "", err
	}
	public, err := x509.MarshalPKIXPublicKey(key.Public())
	if err != nil {
		return nil, "", err
	}
	inner, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, "", err
	}
	l := &mixedListener{
		Listener: inner,
		port:     netip.MustParseAddrPort(inner.Addr().String()).Port(),
		config: &tls.Config{
			Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}},
			NextProtos:   []string{"h2", "http/1.1"},
			MinVersion:   tls.VersionTLS12,
		},
		ready:  make(chan net.Conn),
		closed: make(chan struct{}),
	}
	go l.acceptAll()
	hash := sha256.Sum256(public)
	return l, base64.StdEncoding.EncodeToString(hash[:]), nil
}

func (l *mixedListener) acceptAll() {
	defer close(l.closed)
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return
		}
		// Chromium opens connections ahead of need, so the first byte may never come.
		go l.sort(conn)
	}
}

func (l *mixedListener) sort(raw net.Conn) {
	reader := bufio.NewReader(raw)
	first, err := reader.Peek(1)
	if err != nil {
		_ = raw.Close()
		return
	}
	var conn net.Conn = peekedConn{raw, reader}
	if first[0] == tlsHandshakeByte {
		conn = tls.Server(conn, l.config)
	}
	select {
	case l.ready <- conn:
	case <-l.closed:
		_ = raw.Close()
	}
}

func (l *mixedListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.ready:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

type peekedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c peekedConn) Read(p []byte) (int, error) { return c.reader.Read(p) }
