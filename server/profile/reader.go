package profile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"diwall/server/fault"
	"diwall/server/jsonedit"
)

// A node is a value of a document with its place, such as allowed_origins[3].
type node struct {
	doc   *document
	value *hujson.Value
	place string
}

// A reader checks a node and stores its value.
type reader func(node) error

type keys map[string]reader

func (n node) refuse(reason, problem string) *fault.Error {
	refusal := invalid(reason, "The profile %s is invalid at %s (%s): %s.",
		n.doc.path, cmp.Or(n.place, "the top level"), n.doc.position(n.value), problem)
	refusal.Key = n.place
	return refusal
}

func object(known keys) reader {
	return func(n node) error {
		if n.value.Value.Kind() != '{' {
			return n.refuse(ReasonSchema, "it must be an object in { }")
		}
		for _, member := range jsonedit.Members(n.value) {
			key := jsonedit.Literal(&member.Name)
			read, isKnown := known[key]
			if !isKnown {
				refusal := node{n.doc, &member.Name, n.place}.refuse(ReasonSchema, unknownKey(key, known))
				refusal.Key = strings.TrimPrefix(fmt.Sprintf("%s.%.60s", n.place, key), ".")
				return refusal
			}
			if err := read(node{n.doc, &member.Value, strings.TrimPrefix(n.place+"."+key, ".")}); err != nil {
				return err
			}
		}
		return nil
	}
}

func unknownKey(key string, known keys) string {
	if meant := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(key)), "-", "_"); known[meant] != nil {
		return fmt.Sprintf("the key %.60q is unknown; write it exactly %q", key, meant)
	}
	return fmt.Sprintf("the key %.60q is unknown; the keys here are %s", key, strings.Join(slices.Sorted(maps.Keys(known)), ", "))
}

func boolean(into *bool) reader {
	return func(n node) error {
		kind := n.value.Value.Kind()
		if kind != 't' && kind != 'f' {
			return n.refuse(ReasonSchema, "it must be true or false, without quotes")
		}
		*into = kind == 't'
		return nil
	}
}

func integer[T ~int | ~int64](into *T, least, most int, unit T) reader {
	return func(n node) error {
		number, err := strconv.Atoi(jsonedit.Literal(n.value))
		if n.value.Value.Kind() != '0' || err != nil || number < least || number > most {
			return n.refuse(ReasonSchema, fmt.Sprintf("it must be a whole number from %d to %d, without quotes or a decimal point", least, most))
		}
		*into = T(number) * unit
		return nil
	}
}

func text[T any](into *T, parse func(string) (T, error)) reader {
	return func(n node) (err error) {
		*into, err = parseText(n, ReasonSchema, parse)
		return err
	}
}

// orNull takes null for a key that is not set, as the Python server does.
func orNull(read reader) reader {
	return func(n node) error {
		if n.value.Value.Kind() == 'n' {
			return nil
		}
		return read(n)
	}
}

func parseText[T any](n node, reason string, parse func(string) (T, error)) (parsed T, err error) {
	if n.value.Value.Kind() != '"' {
		return parsed, n.refuse(ReasonSchema, "it must be text in double quotes")
	}
	if parsed, err = parse(strings.TrimSpace(jsonedit.Literal(n.value))); err != nil {
		return parsed, n.refuse(reason, err.Error())
	}
	return parsed, nil
}

// list reads an array of text. An entry that repeats an earlier one is dropped.
func list[L ~[]T, T comparable](into *L, reason string, parse func(string) (T, error)) reader {
	return func(n node) error {
		array, isArray := n.value.Value.(*hujson.Array)
		if !isArray {
			return n.refuse(ReasonSchema, `it must be a list, such as ["…", "…"]`)
		}
		seen := map[T]bool{}
		for i := range array.Elements {
			entry, err := parseText(node{n.doc, &array.Elements[i], fmt.Sprintf("%s[%d]", n.place, i)}, reason, parse)
			if err != nil {
				return err
			}
			if !seen[entry] {
				seen[entry] = true
				*into = append(*into, entry)
			}
		}
		return nil
	}
}

func atMost(most int, read reader) reader {
	return func(n node) error {
		if array, isArray := n.value.Value.(*hujson.Array); isArray && len(array.Elements) > most {
			return n.refuse(ReasonSchema, fmt.Sprintf("it has %d entries and takes at most %d; remove some", len(array.Elements), most))
		}
		return read(n)
	}
}
