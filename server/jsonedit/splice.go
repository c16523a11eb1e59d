package jsonedit

import (
	"bytes"
	"slices"

	"github.com/tailscale/hujson"
)

// Ensure returns the member of an object with that key, which it appends as blank if the key is absent.
// Of two with one key it is the last, as encoding/json and JavaScript read them.
func Ensure(parent *hujson.Value, key string, blank hujson.ValueTrimmed) *hujson.ObjectMember {
	members := Members(parent)
	for i := range slices.Backward(members) {
		if Literal(&members[i].Name) == key {
			return &members[i]
		}
	}
	object, _ := parent.Value.(*hujson.Object)
	member := hujson.ObjectMember{
		Name:  hujson.Value{Value: hujson.String(key)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: blank},
	}
	if count := len(object.Members); count > 0 {
		last := &object.Members[count-1]
		follow(last.Name.BeforeExtra, &last.Value, &member.Name, &member.Value, &object.AfterExtra)
	} else if _, closingLine := cutLastLine(object.AfterExtra); closingLine != nil {
		member.Name.BeforeExtra = slices.Concat(object.AfterExtra, []byte("  "))
		object.AfterExtra = closingLine
	}
	object.Members = append(object.Members, member)
	return &object.Members[len(object.Members)-1]
}

// Append adds an element, laid out like the one before it.
func Append(array *hujson.Array, value hujson.ValueTrimmed) {
	element := hujson.Value{Value: value}
	if count := len(array.Elements); count > 0 {
		last := &array.Elements[count-1]
		follow(last.BeforeExtra, last, &element, &element, &array.AfterExtra)
	}
	array.Elements = append(array.Elements, element)
}

// follow lays out a new last item, which runs from start to end, like the item before it: the same
// indentation and trailing comma. Comments before the closing bracket stay with the older item.
func follow(previousLead hujson.Extra, previous, start, end *hujson.Value, closing *hujson.Extra) {
	if previous.AfterExtra != nil {
		end.AfterExtra = hujson.Extra{}
	}
	comments, closingLine := cutLastLine(*closing)
	_, indentation := cutLastLine(previousLead)
	if indentation == nil && len(comments) > 0 {
		indentation = closingLine
	}
	if indentation == nil {
		indentation = []byte(" ")
	}
	start.BeforeExtra, *closing = slices.Concat(comments, indentation), closingLine
}

// cutLastLine parts extra before its last line end, if only white space follows that; else all is head.
func cutLastLine(extra []byte) (head, lineEndAndIndentation []byte) {
	end := bytes.LastIndexByte(extra, '\n')
	if end < 0 || len(bytes.TrimSpace(extra[end:])) > 0 {
		if len(bytes.TrimSpace(extra)) == 0 {
			return nil, nil
		}
		return extra, nil
	}
	if end > 0 && extra[end-1] == '\r' {
		end--
	}
	return extra[:end], extra[end:]
}

// Remove takes an element out and keeps every comment around it.
func Remove(array *hujson.Array, index int) {
	removed := array.Elements[index]
	array.Elements = slices.Delete(array.Elements, index, index+1)
	next := &array.AfterExtra
	if index < len(array.Elements) {
		next = &array.Elements[index].BeforeExtra
	} else if index > 0 && removed.AfterExtra != nil && array.Elements[index-1].AfterExtra == nil {
		array.Elements[index-1].AfterExtra = hujson.Extra{}
	}
	around := slices.Concat(removed.BeforeExtra, removed.AfterExtra)
	head, _ := cutLastLine(around)
	startsLine := bytes.HasPrefix(*next, []byte("\n")) || bytes.HasPrefix(*next, []byte("\r\n"))
	switch {
	case startsLine:
		*next = slices.Concat(head, *next)
	case len(bytes.TrimSpace(around)) > 0 || len(bytes.TrimSpace(*next)) > 0 || index < len(array.Elements):
		*next = slices.Concat(around, bytes.TrimLeft(*next, " "))
	}
}
