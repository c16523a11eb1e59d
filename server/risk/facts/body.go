package facts

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/xml"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"

	"diwall/server/lexicon"
)

var readableTypes = lexicon.Words("body.readable")

// body reads a body by what it looks like, since beacons send JSON as plain text.
func (r *reader) body(header http.Header, body []byte, cut bool) {
	mediaType, options, _ := mime.ParseMediaType(header.Get("Content-Type"))
	body, whole := decompress(header.Get("Content-Encoding"), body)
	cut = cut || !whole || len(body) > MaxBody
	text := strings.TrimLeft(string(body[:min(len(body), MaxBody)]), "\ufeff \t\r\n")
	if boundary := options["boundary"]; boundary != "" {
		r.multipart(text, boundary)
		return
	}
	// Any other type is a file's, whose content is no operation.
	if cut && (mediaType == "" || lexicon.Split(mediaType).Has(readableTypes)) {
		r.Unread = true
	}
	switch {
	case isGraphQL(text):
		r.graphQL(text)
	case socketIOEvent.MatchString(text): // Its transport when there is no socket.
		r.isMessage = true
		r.packets(text)
	case looksLikeJSON(text):
		if !r.json(place{}, "", text) && strings.HasSuffix(mediaType, "json") {
			r.Unread = true
		}
	case strings.HasPrefix(text, "<"):
		r.xml(text)
	case mediaType == "text/plain":
		r.form(strings.ReplaceAll(text, "\r\n", "&"))
	case mediaType == "" || strings.Contains(mediaType, "form"):
		r.form(text)
	}
}

// decompress returns at most one byte more than MaxBody, and whether it met no fault.
func decompress(encoding string, body []byte) ([]byte, bool) {
	var plain io.Reader
	var err error
	switch strings.ToLower(encoding) {
	case "", "identity":
		return body, true
	case "gzip":
		plain, err = gzip.NewReader(bytes.NewReader(body))
	case "deflate":
		plain, err = zlib.NewReader(bytes.NewReader(body))
	default:
		return nil, false
	}
	if err != nil {
		return nil, false
	}
	body, err = io.ReadAll(io.LimitReader(plain, MaxBody+1))
	return body, err == nil
}

// multipart skips the files. A body that breaks off is unread, even inside a file, since fields may follow it.
func (r *reader) multipart(body, boundary string) {
	parts := multipart.NewReader(strings.NewReader(body), boundary)
	objects := map[string]place{}
	for {
		part, err := parts.NextPart()
		if err != nil {
			isClosed := strings.HasSuffix(strings.TrimSpace(body), boundary+"--")
			r.Unread = r.Unread || !isClosed || !errors.Is(err, io.EOF)
			return
		}
		isScriptData := part.FileName() == "blob" && strings.Contains(part.Header.Get("Content-Type"), "json")
		if part.FileName() == "" || isScriptData {
			value, _ := io.ReadAll(part) // The next part reports the fault.
			r.formField(objects, part.FormName(), string(value))
		}
	}
}

// xml takes the root and the children of a SOAP body for operations, and XML-RPC's members for fields.
func (r *reader) xml(document string) {
	decoder := xml.NewDecoder(strings.NewReader(document))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // Names are ASCII.
	var open []string
	member := ""
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) == 0 || open[len(open)-1] == "Body" {
				r.operation(token.Name.Local)
			}
			open = append(open, token.Name.Local)
			for _, attribute := range token.Attr {
				r.record(place{}, attribute.Name.Local, attribute.Value, false)
			}
		case xml.EndElement:
			if open = open[:max(len(open)-1, 0)]; token.Name.Local == "member" {
				member = ""
			}
		case xml.CharData:
			text := strings.TrimSpace(string(token))
			switch {
			case text == "" || len(open) == 0:
			case len(open) > 1 && open[len(open)-2] == "member" && open[len(open)-1] == "name":
				member = text
			case member != "":
				r.record(place{}, member, text, false)
			default:
				r.record(place{}, open[len(open)-1], text, false)
			}
		}
	}
}
