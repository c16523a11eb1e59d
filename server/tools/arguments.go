package tools

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/google/jsonschema-go/jsonschema"

	"diwall/server/fault"
)

const (
	// longestText bounds a text argument that has no range of its own, in characters.
	longestText = 100_000
	// largestExactNumber is where a JSON number starts to lose digits on its way here.
	largestExactNumber = 1 << 53
	// schedulingHint is an argument that Gemini CLI adds to every tool, and acts on itself.
	schedulingHint = "wait_for_previous"
)

func invalid(format string, args ...any) error {
	return fault.New(fault.InvalidArguments, format, args...)
}

// decode checks what a client sent against a tool's schema, and fills in the tool's struct.
func decode(given any, schema *jsonschema.Schema, arguments any) error {
	checked, err := conform("arguments", given, schema)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(checked)
	if err == nil {
		err = json.Unmarshal(encoded, arguments)
	}
	if err != nil {
		return invalid("A number is too large.")
	}
	return nil
}

// conform returns a copy of the value in the schema's types, or the refusal that tells a model what to correct.
func conform(name string, value any, schema *jsonschema.Schema) (any, error) {
	if !hasType(value, schema.Type) {
		value = convert(value, schema.Type)
	}
	if !hasType(value, schema.Type) {
		return nil, invalid("%s must be of type %s.", name, schema.Type)
	}
	if schema.Enum != nil && !slices.Contains(schema.Enum, value) {
		return nil, invalid("%s must be one of: %s.", name, strings.Trim(fmt.Sprint(schema.Enum), "[]"))
	}
	switch value := value.(type) {
	case string:
		return value, checkRange(name, float64(utf8.RuneCountInString(value)), " characters", schema)
	case float64:
		return value, checkRange(name, value, "", schema)
	case []any:
		return conformItems(name, value, schema)
	case map[string]any:
		return conformFields(value, schema)
	}
	return value, nil
}

func hasType(value any, wanted string) bool {
	switch value := value.(type) {
	case string:
		return wanted == "string"
	case float64:
		return wanted == "number" || wanted == "integer" && value == math.Trunc(value)
	case bool:
		return wanted == "boolean"
	case []any:
		return wanted == "array"
	case map[string]any:
		return wanted == "object"
	}
	return false
}

// convert mends the types that clients mix up, where nothing is lost. A number with a fraction is not taken for a text,
// since 12.50 has become 12.5 by now.
func convert(value any, wanted string) any {
	switch value := value.(type) {
	case string:
		var decoded any
		if json.Unmarshal([]byte(value), &decoded) == nil && hasType(decoded, wanted) {
			return decoded
		}
		if wanted == "array" {
			return []any{value}
		}
	case float64:
		if wanted == "string" && value == math.Trunc(value) && math.Abs(value) < largestExactNumber {
			return strconv.FormatFloat(value, 'f', 0, 64)
		}
	case bool:
		if wanted == "string" {
			return strconv.FormatBool(value)
		}
	}
	return value
}

func checkRange(name string, size float64, unit string, schema *jsonschema.Schema) error {
	least, most := math.Inf(-1), math.Inf(1)
	if schema.Type == "string" {
		least, most = 0, longestText
	}
	if schema.Maximum != nil {
		least, most = *schema.Minimum, *schema.Maximum
	}
	if size < least || size > most {
		return invalid("%s must be from %.0f to %.0f%s.", name, least, most, unit)
	}
	return nil
}

func conformItems(name string, given []any, schema *jsonschema.Schema) (any, error) {
	if err := checkRange(name, float64(len(given)), " items", schema); err != nil {
		return nil, err
	}
	items := make([]any, len(given))
	for at, item := range given {
		var err error
		if items[at], err = conform(fmt.Sprintf("%s[%d]", name, at), item, schema.Items); err != nil {
			return nil, err
		}
	}
	return items, nil
}

// conformFields takes a null for an absent argument, as several clients send them. A map's fields are left to its tool.
func conformFields(given map[string]any, schema *jsonschema.Schema) (any, error) {
	if schema.Properties == nil {
		return given, nil
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if schema.Properties[name] == nil && name != schedulingHint {
			return nil, invalid("Unknown argument %.40q. Known here: %s.", name, strings.Join(schema.PropertyOrder, ", "))
		}
	}
	fields := map[string]any{}
	for _, name := range schema.PropertyOrder {
		var err error
		if given[name] != nil {
			fields[name], err = conform(name, given[name], schema.Properties[name])
		} else if isRequired(schema, name) {
			err = invalid("%s is required.", name)
		}
		if err != nil {
			return nil, err
		}
	}
	return fields, nil
}

// exactlyOne refuses unless exactly one of some arguments is given; names lists them for the model.
func exactlyOne(names string, given ...bool) error {
	if len(slices.DeleteFunc(given, func(isGiven bool) bool { return !isGiven })) != 1 {
		return invalid("Give exactly one of: %s.", names)
	}
	return nil
}
