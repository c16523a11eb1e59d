package risk

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"strings"
)

const (
	maxBodyBytes = 1 << 20
	// maxNesting bounds documents inside the values of other documents.
	maxNesting = 3
	// maxDepth bounds the objects and arrays within one JSON document.
	maxDepth = 200
)

// parameter is one named value of a query or a body.
type parameter struct {
	name, parent name
	value        string
	mutation     bool // the value is a top-level field of a GraphQL mutation
	graphQuery   bool // it stands for a GraphQL document that only reads
}

func (p parameter) isOn() bool {
	return !isListed(strings.ToLower(p.value[:min(len(p.value), 6)])+".", ". 0. false. no. off. null. <nil>.")
}

func (p parameter) isAmount() bool {
	return (p.name.has("amount amt montant betrag importe") || p.parent.is("amount") && p.name.is("value")) && isSum(p.value)
}

func (p parameter) isPassword() bool {
	return p.name.has(passwordWords+" newpassword newpass newpwd oldpassword") && p.isOn() && !isListed(p.value+".", "true. on. 1.") &&
		!p.name.has("length strength policy hint expiry expires id type boarding")
}

func (p parameter) isMeansOfPayment() bool {
	return p.isOn() && (p.name.has("cvv cvc cvn") || p.name.is("pan ccnumber ccnum cardnumber cardno") || p.name.has("card") && p.name.endsWith("number") &&
		!p.name.has("gift loyalty library id member") || p.name.has("payment stripe card") && p.name.endsWith("token nonce"))
}

func (p parameter) namesOperation() bool {
	const longestName = 80
	return len(p.value) <= longestName && strings.Count(p.value, " ") < 3 && !p.parent.has("event events properties filter filters") &&
		(p.name.is("op operationname opname cmd command do act method intent task mode verb func function procedure type submit commit route eventtarget handler wcajax") ||
			p.name.endsWith("action operation") && len(p.name) <= 2)
}

// appendParameter adds a value, and what it holds if it is itself a document.
func appendParameter(parameters []parameter, parent name, key, value string, nesting int) []parameter {
	p := parameter{name: splitName(key), parent: parent, value: strings.TrimSpace(value)}
	if p.name.is("query mutation") {
		if operations, isGraphQL := graphQLOperations(p.value); isGraphQL {
			return append(parameters, operations...)
		}
	}
	isFreeText := p.name.has("content body text comment message description title note notes code source q")
	if nesting < maxNesting && !isFreeText && looksLikeJSON(p.value) {
		return appendJSON(parameters, p.value, nesting+1)
	}
	return append(parameters, p)
}

func looksLikeJSON(text string) bool {
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
}

func appendQuery(parameters []parameter, query string, nesting int) []parameter {
	for pair := range strings.SplitSeq(query, "&") {
		key, value, hasValue := strings.Cut(pair, "=")
		if !hasValue && !strings.Contains(key, " ") {
			value = "1" // "?confirm" is a flag
		}
		if key != "" {
			parameters = appendParameter(parameters, nil, unescape(key), unescape(value), nesting)
		}
	}
	return parameters
}

// appendBody reads a body up to its first fault, so that one cut at the limit still gives its start.
// The declared type is not trusted, since beacons send JSON as plain text.
func appendBody(parameters []parameter, contentType, encoding string, body []byte) []parameter {
	if strings.EqualFold(encoding, "gzip") {
		if reader, err := gzip.NewReader(bytes.NewReader(body)); err == nil {
			body, _ = io.ReadAll(io.LimitReader(reader, maxBodyBytes))
		}
	}
	text := strings.TrimLeft(string(body[:min(len(body), maxBodyBytes)]), "\ufeff \t\r\n")
	mediaType, options, _ := mime.ParseMediaType(contentType)
	if operations, isGraphQL := graphQLOperations(text); isGraphQL && !looksLikeJSON(text) {
		return append(parameters, operations...)
	}
	switch {
	case options["boundary"] != "":
		return appendMultipart(parameters, text, options["boundary"])
	case looksLikeJSON(text):
		return appendJSON(parameters, text, 0)
	case strings.HasPrefix(text, "<"):
		return appendXML(parameters, text)
	case mediaType == "text/plain":
		return appendQuery(parameters, strings.ReplaceAll(text, "\r\n", "&"), 0)
	case mediaType == "" || strings.Contains(mediaType, "form"):
		return appendQuery(parameters, text, 0)
	}
	return parameters
}

func appendMultipart(parameters []parameter, body, boundary string) []parameter {
	parts := multipart.NewReader(strings.NewReader(body), boundary)
	for {
		part, err := parts.NextPart()
		if err != nil {
			return parameters
		}
		if part.FileName() == "" || part.FileName() == "blob" { // a script's own data, not a person's file
			value, _ := io.ReadAll(part)
			parameters = appendParameter(parameters, nil, part.FormName(), string(value), 0)
		}
	}
}

func appendJSON(parameters []parameter, document string, nesting int) []parameter {
	reader := jsonReader{json.NewDecoder(strings.NewReader(document)), parameters, nesting}
	reader.UseNumber()
	for more := true; more; {
		more = reader.value(nil, "", 0)
	}
	return reader.parameters
}

type jsonReader struct {
	*json.Decoder
	parameters []parameter
	nesting    int
}

// value reads the value of key, and reports whether the document goes on.
func (r *jsonReader) value(parent name, key string, depth int) bool {
	token, err := r.Token()
	if err != nil || depth > maxDepth {
		return false
	}
	opening, isContainer := token.(json.Delim)
	if !isContainer {
		r.parameters = appendParameter(r.parameters, parent, key, fmt.Sprint(token), r.nesting)
		return true
	}
	if opening == '{' {
		parent = splitName(key)
	}
	if r.More() && key != "" && !splitName(key).has("cvv cvc card") {
		r.parameters = append(r.parameters, parameter{name: splitName(key), value: "on"}) // {"delete": {…}}
	}
	for r.More() {
		if opening == '{' {
			if token, err = r.Token(); err != nil {
				return false
			}
			key = fmt.Sprint(token)
		}
		if !r.value(parent, key, depth+1) {
			return false
		}
	}
	_, err = r.Token()
	return err == nil
}

// appendXML takes the root, the child of a SOAP body and an XML-RPC method name for operations.
func appendXML(parameters []parameter, document string) []parameter {
	decoder := xml.NewDecoder(strings.NewReader(document))
	element := ""
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return parameters
		}
		switch token := token.(type) {
		case xml.StartElement:
			if element == "" || element == "Body" {
				parameters = appendParameter(parameters, nil, "operation", token.Name.Local, maxNesting)
			}
			element = strings.Replace(token.Name.Local, "methodName", "method", 1)
			for _, attribute := range token.Attr {
				parameters = appendParameter(parameters, nil, attribute.Name.Local, attribute.Value, maxNesting)
			}
		case xml.CharData:
			parameters = appendParameter(parameters, nil, element, string(token), maxNesting)
		}
	}
}
