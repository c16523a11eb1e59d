package page

import (
	"context"

	"diwall/server/naming"
)

// Found holds what a name may stand for in a page and its admitted frames. Its texts are not masked yet.
type Found struct {
	Candidates []naming.Candidate
	// documents are those that Candidate.Document counts.
	documents []*Document
}

// FindNamed searches a top document that the gate has admitted. It changes nothing and gives out no mark.
func (d *Document) FindNamed(ctx context.Context, wanted naming.Wanted, admits Admits) (*Found, error) {
	d.frames.memory.enter(d)
	found := &Found{documents: []*Document{d}}
	if err := found.search(ctx, 0, wanted, admits); err != nil {
		return nil, err
	}
	for next := 1; next < len(found.documents); next++ {
		ctx, cancel := context.WithTimeout(ctx, FrameTimeout)
		_ = found.search(ctx, next, wanted, admits) // A frame that hangs or goes away costs its own candidates only.
		cancel()
	}
	return found, nil
}

func (f *Found) search(ctx context.Context, index int, wanted naming.Wanted, admits Admits) error {
	document := f.documents[index]
	if err := document.prepare(ctx); err != nil {
		return err
	}
	var answer struct {
		Candidates []naming.Candidate
		Frames     []int
		Secrets    []string
	}
	if err := document.call(ctx, "findNamed", wanted, &answer); err != nil {
		return err
	}
	document.learn(answer.Secrets)
	for _, candidate := range answer.Candidates {
		candidate.Document = index
		f.Candidates = append(f.Candidates, candidate)
	}
	for _, id := range answer.Frames {
		if len(f.documents) > MaxFrames {
			break
		}
		if inner := document.Child(ctx, id, admits); inner != nil {
			f.documents = append(f.documents, inner)
		}
	}
	return nil
}

// Element returns a match as the target of a gesture. It is stale if it has changed since it was found.
func (f *Found) Element(ctx context.Context, match naming.Match) (*Element, error) {
	document := f.documents[match.Document]
	marked, err := document.mark(ctx, match.Path[0], false)
	return &Element{document: document, aim: aim{Mark: marked.Mark, Identity: match.Identity}}, err
}

// Host returns the box whose hovering may show a hidden match.
func (f *Found) Host(ctx context.Context, match naming.Match) (*Element, error) {
	document := f.documents[match.Document]
	marked, err := document.mark(ctx, match.Host, false)
	return &Element{document: document, aim: aim{Mark: marked.Mark}}, err
}

// Offer is a match that the model may go on with by its mark.
type Offer struct {
	Mark     int
	Identity uint32
	// Surroundings are the first words of its row, form or dialog, and of its column. They are not masked yet.
	Surroundings []string
}

// Offer gives a match a mark that counts as shown.
func (f *Found) Offer(ctx context.Context, match naming.Match) (Offer, error) {
	return f.documents[match.Document].offer(ctx, match.Path[0])
}

func (d *Document) offer(ctx context.Context, id int) (Offer, error) {
	offer, err := d.mark(ctx, id, true)
	if err == nil {
		d.frames.memory.sight(Line{Mark: offer.Mark, Identity: offer.Identity, document: d})
	}
	return offer, err
}

func (d *Document) mark(ctx context.Context, id int, withSurroundings bool) (Offer, error) {
	memory := &d.frames.memory
	var answer struct {
		Offer
		Secrets []string
	}
	request := map[string]any{"id": id, "surroundings": withSurroundings, "next_mark": memory.nextMark}
	err := d.call(ctx, "markNamed", request, &answer)
	if err != nil || answer.Mark == memory.nextMark { // A call that was lost may have given the mark out too.
		memory.nextMark++
	}
	d.learn(answer.Secrets)
	return answer.Offer, err
}
