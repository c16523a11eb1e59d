package tools

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// schemaOf derives the schema of a struct of arguments. A field is required unless its json tag says omitempty.
// Its other tags are:
//
//	jsonschema:"Words for the model"
//	enum:"left,right"  the values of a text, or of a list's items
//	range:"1,3"        bounds a number, the characters of a text, or the items of a list
func schemaOf(arguments reflect.Type) *jsonschema.Schema {
	schema, err := jsonschema.ForType(arguments, nil)
	if err != nil {
		panic(err)
	}
	applyTags(schema, arguments)
	return schema
}

// applyTags also takes "null" out of the types, since some clients refuse a union.
func applyTags(schema *jsonschema.Schema, of reflect.Type) {
	if len(schema.Types) > 0 {
		schema.Type, schema.Types = schema.Types[len(schema.Types)-1], nil
	}
	if of.Kind() == reflect.Pointer {
		of = of.Elem()
	}
	if of.Kind() == reflect.Slice {
		applyTags(schema.Items, of.Elem())
	}
	if of.Kind() != reflect.Struct {
		return
	}
	for _, field := range reflect.VisibleFields(of) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if property := schema.Properties[name]; property != nil {
			applyTags(property, field.Type)
			applyEnum(property, field.Tag.Get("enum"))
			applyRange(property, field.Tag.Get("range"))
		}
	}
}

func applyEnum(schema *jsonschema.Schema, tag string) {
	if schema.Items != nil {
		schema = schema.Items
	}
	for value := range strings.FieldsFuncSeq(tag, func(r rune) bool { return r == ',' }) {
		schema.Enum = append(schema.Enum, value)
	}
}

// applyRange keeps every kind of bound in Minimum and Maximum, which are never published.
func applyRange(schema *jsonschema.Schema, tag string) {
	if tag == "" {
		return
	}
	schema.Minimum, schema.Maximum = new(float64), new(float64)
	if _, err := fmt.Sscanf(tag, "%g,%g", schema.Minimum, schema.Maximum); err != nil {
		panic(err)
	}
}

// Schema returns the JSON Schema of the tool's arguments. It leaves out the bounds, which a model hardly ever meets,
// since every byte of it is paid for in each conversation.
func (t Tool) Schema() json.RawMessage {
	schema := t.schema.CloneSchemas()
	if t.amend != nil {
		t.amend(schema)
	}
	dropBounds(schema)
	encoded, _ := json.Marshal(schema) // It holds only what schemaOf put there.
	return encoded
}

func dropBounds(schema *jsonschema.Schema) {
	schema.Minimum, schema.Maximum = nil, nil
	if schema.Items != nil {
		dropBounds(schema.Items)
	}
	for _, property := range schema.Properties {
		dropBounds(property)
	}
}

func isRequired(schema *jsonschema.Schema, name string) bool {
	return slices.Contains(schema.Required, name)
}
