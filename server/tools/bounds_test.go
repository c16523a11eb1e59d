package tools

import (
	"encoding/json"
	"os"
	"testing"
)

func TestBoundsAreThoseOfTheSpecification(t *testing.T) {
	type bounds struct{ Minimum, Maximum, MinLength, MaxLength, MinItems, MaxItems float64 }
	var specified struct {
		Properties struct {
			Arguments struct{ Properties map[string]bounds }
		}
	}
	text, err := os.ReadFile("../../docs/spec/schemas/arguments.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &specified); err != nil {
		t.Fatal(err)
	}
	for _, tool := range defined {
		for name, property := range tool.schema.Properties {
			hasOwnBounds := tool.Name == "drag" && (name == "dx" || name == "dy")
			if property.Maximum == nil || hasOwnBounds {
				continue
			}
			b := specified.Properties.Arguments.Properties[name]
			least, most := b.Minimum+b.MinLength+b.MinItems, b.Maximum+b.MaxLength+b.MaxItems
			if least != *property.Minimum || most != *property.Maximum {
				t.Errorf("%s takes %s from %g to %g, not from %g to %g",
					tool.Name, name, *property.Minimum, *property.Maximum, least, most)
			}
		}
	}
}
