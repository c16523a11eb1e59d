package facts

import (
	"net/http"
	"slices"
	"strings"

	"diwall/server/lexicon"
)

var (
	operationKeys     = lexicon.Words("key.operation")
	operationKeyWords = lexicon.Words("key.operation_word")
	kindKeys          = lexicon.Words("key.kind")
	messageKeys       = lexicon.Words("key.message_operation")
	overrideKeys      = lexicon.Words("key.method_override")
	settingNameKeys   = lexicon.Words("key.setting_name")
	settingValueKeys  = lexicon.Words("key.setting_value")
	addressKeys       = lexicon.Words("key.address")
	batchKeys         = lexicon.Words("key.batch")
	notOperationWords = lexicon.Words("key.not_operation")
)

// finish derives what the fields say together: settings, overrides, operations and the parts of a batch.
func (r *reader) finish() *Request {
	r.Fields = append(r.Fields, append(r.namedBySibling(), r.namedByTwin()...)...)
	addresses := map[int]string{}
	for _, field := range r.Fields {
		if field.Name.Is(addressKeys) {
			addresses[field.object] = field.Value
		}
	}
	for _, field := range r.Fields {
		if !field.Described && !field.Holds {
			r.interpret(field, addresses[field.object])
		}
	}
	return &r.Request
}

func (r *reader) renamed(field Field, key string) Field {
	field.Key, field.Name = key, r.split(key)
	return field
}

// namedBySibling returns smtp_password=x for {"key": "smtp_password", "value": "x"}. Where one object has several
// names, a value goes with the one before it.
func (r *reader) namedBySibling() []Field {
	names := map[int]string{}
	var named []Field
	for pass := range 2 { // The first is for a name that comes after its value.
		for _, field := range r.Fields {
			if field.Name.Is(settingNameKeys) && isIdentifier(field.Value) {
				names[field.object] = field.Value
			} else if key := names[field.object]; pass == 1 && key != "" && field.Name.Is(settingValueKeys) {
				named = append(named, r.renamed(field, key))
			}
		}
	}
	return named
}

// namedByTwin returns password=x for fields_name[a]=password and fields[a]=x, as editors of rows send them.
func (r *reader) namedByTwin() []Field {
	names := map[[2]string]string{}
	for _, field := range r.Fields {
		if size := len(field.Root); field.Depth > 0 && size == 2 && settingNameKeys[field.Root[1]] {
			names[[2]string{field.Root[0], field.Key}] = field.Value
		}
	}
	var named []Field
	for _, field := range r.Fields {
		if key := names[[2]string{field.Root.Last(), field.Key}]; len(field.Root) == 1 && isIdentifier(key) {
			field.Described = true // A row's "action" or "amount" is data.
			named = append(named, r.renamed(field, key))
		}
	}
	return named
}

// interpret reads a field that says what to do. address is the one that its object names, if any.
func (r *reader) interpret(field Field, address string) {
	isMethod := field.Key == "method" && isHTTPMethod(field.Value)
	switch {
	case field.Depth == 0 && (field.Key == "_method" || field.Name.Is(overrideKeys)):
		r.override(field.Value)
	case isMethod && address != "" && (field.Parent.Is(batchKeys) || field.Depth == 0 && field.object > 1):
		part := newReader(field.Value)
		part.address(address)
		r.Parts = append(r.Parts, *part.finish())
	case isMethod && address != "" && field.Depth > 0: // It describes another request, such as a webhook's.
	case field.Key == "op" && field.Value == "remove" && strings.HasPrefix(address, "/"): // JSON Patch edits a record.
	case field.Key == "operationName" && r.defined[field.Value]: // The document says what it does.
	case !isShort(field.Value):
	case namesOperation(field.Name), r.isMessage && field.Depth <= 1 && field.Name.Is(messageKeys):
		r.operation(field.Value)
	case field.Name.Is(kindKeys) && (field.Depth == 0 || field.Parent.Is(batchKeys)):
		r.Operations = append(r.Operations, Operation{Name: lexicon.Split(field.Value), MayBeKind: true})
	}
}

// namesOperation recognises "do", and also "bulk_action", "action2" and "submit_mult".
func namesOperation(key lexicon.Name) bool {
	const mostWords = 3
	return key.Is(operationKeys) || len(key) <= mostWords && key.Has(operationKeyWords) && !key.Has(notOperationWords)
}

func isHTTPMethod(value string) bool {
	methods := []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}
	return slices.Contains(methods, strings.ToUpper(value))
}

// isShort reports a value that can be a name or a button's words, and not a sentence.
func isShort(value string) bool {
	const longest, mostSpaces = 120, 2
	return len(value) <= longest && strings.Count(value, " ") <= mostSpaces
}

func isIdentifier(value string) bool {
	return value != "" && isShort(value) && !strings.Contains(value, " ")
}
