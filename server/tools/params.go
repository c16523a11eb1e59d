package tools

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"diwall/server/fault"
)

// longestText bounds any text argument, in characters.
const longestText = 100_000

// param declares an argument once, for both the published schema and the check.
type param struct {
	name, doc string
	// types are JSON Schema's names; the value has one of them.
	types    []string
	required bool
	enum     []string
	// least and most bound a number, the characters of a text, or the items of a list. Both zero means no bound.
	least, most float64
	item        *param
	fields      []param
}

func text(name string) param { return param{name: name, types: []string{"string"}, most: longestText} }

func word(name string) param { return text(name).within(1, 500) }

func choice(name string, values ...string) param {
	return param{name: name, types: []string{"string"}, enum: values}
}

func integer(name string, least, most float64) param {
	return param{name: name, types: []string{"integer"}, least: least, most: most}
}

func list(name string, item param, most float64) param {
	return param{name: name, types: []string{"array"}, item: &item, least: 1, most: most}
}

func object(name string, fields ...param) param {
	return param{name: name, types: []string{"object"}, fields: fields}
}

func (p param) must() param { p.required = true; return p }

func (p param) says(doc string) param { p.doc = doc; return p }

func (p param) within(least, most float64) param { p.least, p.most = least, most; return p }

// schema leaves out the bounds that a model would never meet, since every byte of it is paid for in each conversation.
func (p param) schema() map[string]any {
	schema := map[string]any{"type": p.types[0]}
	if len(p.types) > 1 {
		schema["type"] = p.types
	}
	if p.doc != "" {
		schema["description"] = p.doc
	}
	if p.enum != nil {
		schema["enum"] = p.enum
	}
	if p.item != nil {
		schema["items"] = p.item.schema()
	}
	if p.fields == nil && p.name != "arguments" {
		return schema
	}
	properties, required := map[string]any{}, []string{}
	for _, field := range p.fields {
		if properties[field.name] = field.schema(); field.required {
			required = append(required, field.name)
		}
	}
	schema["properties"], schema["additionalProperties"] = properties, false
	if len(required) > 0 {
		schema["required"] = required
	}
	return schema
}

func invalid(format string, args ...any) error {
	return fault.New(fault.InvalidArguments, format, args...)
}

func (p param) check(value any) error {
	kind, size := measure(value)
	if !slices.Contains(p.types, kind) && (kind != "integer" || !slices.Contains(p.types, "number")) {
		return invalid("%s must be of type %s.", p.name, strings.Join(p.types, " or "))
	}
	if kind != "object" && (p.least != 0 || p.most != 0) && (size < p.least || size > p.most) {
		unit := map[string]string{"string": " characters", "array": " items"}[kind]
		return invalid("%s must be from %.0f to %.0f%s.", p.name, p.least, p.most, unit)
	}
	switch value := value.(type) {
	case string:
		if p.enum != nil && !slices.Contains(p.enum, value) {
			return invalid("%s must be one of: %s.", p.name, strings.Join(p.enum, ", "))
		}
	case []any:
		for _, item := range value {
			if err := p.item.check(item); err != nil {
				return err
			}
		}
	case map[string]any:
		if p.fields != nil || p.name == "arguments" {
			return p.checkFields(value)
		}
	}
	return nil
}

// checkFields takes a null for an absent argument, as several clients send them.
func (p param) checkFields(given map[string]any) error {
	names := make([]string, len(p.fields))
	for i, field := range p.fields {
		names[i] = field.name
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(names, name) {
			return invalid("Unknown argument %.40q. Known here: %s.", name, strings.Join(names, ", "))
		}
	}
	maps.DeleteFunc(given, func(_ string, value any) bool { return value == nil })
	for _, field := range p.fields {
		value, ok := given[field.name]
		if !ok && field.required {
			return invalid("%s is required.", field.name)
		}
		if !ok {
			continue
		}
		if err := field.check(value); err != nil {
			return err
		}
	}
	return nil
}

func measure(value any) (kind string, size float64) {
	switch value := value.(type) {
	case string:
		return "string", float64(utf8.RuneCountInString(value))
	case float64:
		if value == math.Trunc(value) {
			return "integer", value
		}
		return "number", value
	case bool:
		return "boolean", 0
	case []any:
		return "array", float64(len(value))
	case map[string]any:
		return "object", 0
	}
	return "null", 0
}

// arguments are a call's arguments after the check, so each has its declared type or is absent.
type arguments map[string]any

func (a arguments) has(name string) bool { return a[name] != nil }

func (a arguments) text(name string) string { value, _ := a[name].(string); return value }

func (a arguments) number(name string) float64 { value, _ := a[name].(float64); return value }

func (a arguments) integer(name string) int { return int(a.number(name)) }

func (a arguments) object(name string) arguments { value, _ := a[name].(map[string]any); return value }

func (a arguments) list(name string) []any { value, _ := a[name].([]any); return value }

func (a arguments) texts(name string) (texts []string) {
	for _, item := range a.list(name) {
		value, _ := item.(string)
		texts = append(texts, value)
	}
	return texts
}

// oneOf refuses unless exactly one of the arguments is given.
func (a arguments) oneOf(names ...string) error {
	if len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !a.has(name) })) != 1 {
		return invalid("Give exactly one of: %s.", strings.Join(names, ", "))
	}
	return nil
}

// Schema returns the JSON Schema of the tool's arguments.
func (t Tool) Schema() json.RawMessage {
	schema, _ := json.Marshal(object("arguments", t.params...).schema())
	return schema
}
