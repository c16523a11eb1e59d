package facts

import (
	"net/url"
	"path"
	"regexp"
	"strings"

	"diwall/server/lexicon"
)

var (
	scriptExtensions = lexicon.Words("route.extension")
	routeKeys        = lexicon.Words("key.route")
	fileExtensions   = lexicon.Words("route.file_extension")

	generatedID = regexp.MustCompile(`^(?:\d+|[0-9a-fA-F-]{8,}|[a-z]{1,8}_\d[0-9A-Za-z]*|(?:\D*\d){3}[\w-]{12,})$`)
)

// Route is the path that the application routes by.
type Route []Segment

// Segment is one part of a route.
type Segment struct {
	Text string       // as written, unescaped
	Name lexicon.Name // its words, without an extension such as ".php"; none for a number, an ID or a file's name
	IsID bool         // it is a number or a generated identifier, which no user chose
}

// Last returns the last segment that has a name, and its rank. The rank is -1 if there is none.
func (r Route) Last() (lexicon.Name, int) {
	for rank := len(r) - 1; rank >= 0; rank-- {
		if len(r[rank].Name) > 0 {
			return r[rank].Name, rank
		}
	}
	return nil, -1
}

// End returns the name of the very last segment, or nil.
func (r Route) End() lexicon.Name {
	if len(r) == 0 {
		return nil
	}
	return r[len(r)-1].Name
}

// address reads an absolute or relative address. It accepts whatever a browser would send,
// such as a stray percent sign, which net/url refuses.
func (r *reader) address(address string) {
	address, _, _ = strings.Cut(address, "#")
	location, query, _ := strings.Cut(address, "?")
	r.form(query)
	if action, _, _ := strings.Cut(query, "&"); strings.HasPrefix(action, "/") && !strings.Contains(action, "=") {
		r.operation(unescape(action[strings.LastIndex(action, "/"):])) // "?/delete" names a form's action.
	}
	location = pathOf(location)
	r.Route = parseRoute(location)
	if _, procedures, isRPC := strings.Cut(location, "/trpc/"); isRPC {
		for procedure := range strings.SplitSeq(unescape(procedures), ",") {
			r.operation(procedure)
		}
	}
	if location == "/" || strings.HasSuffix(location, "/index.php") {
		r.routeFromQuery()
	}
}

// routeFromQuery follows an application that has one entry point: "index.php?route=/table/drop".
func (r *reader) routeFromQuery() {
	for i, field := range r.Fields {
		if field.Name.Is(routeKeys) && strings.Contains(field.Value, "/") {
			r.Route = parseRoute(field.Value)
			r.Fields = append(r.Fields[:i], r.Fields[i+1:]...)
			return
		}
	}
}

func pathOf(location string) string {
	if _, afterScheme, absolute := strings.Cut(location, "://"); absolute {
		_, location, _ = strings.Cut(afterScheme, "/")
	}
	return "/" + strings.TrimPrefix(location, "/")
}

// parseRoute also splits at a colon, for custom methods such as "files/7:delete".
func parseRoute(location string) Route {
	var route Route
	for text := range strings.FieldsFuncSeq(location, func(r rune) bool { return r == '/' || r == ':' }) {
		text, _, _ = strings.Cut(unescape(text), ";")
		stem, extension := text, strings.ToLower(strings.TrimPrefix(path.Ext(text), "."))
		if scriptExtensions[extension] {
			stem = strings.TrimSuffix(text, path.Ext(text))
		}
		segment := Segment{Text: text, IsID: generatedID.MatchString(stem)}
		if !segment.IsID && !fileExtensions[extension] {
			segment.Name = lexicon.Split(stem)
		}
		route = append(route, segment)
	}
	return route
}

func unescape(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}
