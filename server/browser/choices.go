package browser

import (
	"context"
	"time"

	"diwall/server/browser/cdp"
	"diwall/server/fault"
)

const chooserTimeout = 3 * time.Second

// Select chooses an option by its name in a native select, a listbox or a combobox, which it opens if need be.
func (e *Element) Select(ctx context.Context, name string) error {
	option, err := e.findOption(ctx, name)
	switch {
	case err != nil:
		return err
	case e.Facts.IsNativeSelect && option == nil:
		return fault.New(fault.OptionNotFound, "The list has no options.")
	case e.Facts.IsNativeSelect:
		return option.choose(ctx, false)
	case option == nil:
		if option, err = e.openAndFind(ctx, name); err != nil {
			return err
		}
	}
	return option.Click(ctx, "left", 1)
}

// openAndFind opens a closed list by a click, or else by the key that a combobox's field answers.
func (e *Element) openAndFind(ctx context.Context, name string) (*Element, error) {
	openers := []func() error{func() error { return e.Click(ctx, "left", 1) }}
	if e.Facts.Role == "combobox" && e.Facts.TakesText {
		openers = append(openers, func() error { return e.Press(ctx, "ArrowDown") })
	}
	for _, open := range openers {
		if err := open(); err != nil {
			return nil, err
		}
		e.document.tab.Settle(ctx)
		option, err := e.findOption(ctx, name)
		if err != nil {
			return nil, fault.From(err).Partly() // The list is open now.
		}
		if option != nil {
			return option, nil
		}
	}
	return nil, fault.New(fault.OptionNotFound, "The element was clicked, but shows no options. If it suggests as you type, fill it first.").Partly()
}

func (e *Element) choose(ctx context.Context, toggle bool) error {
	return e.document.tab.unlessEffect(e.document.call(ctx, "chooseOption", struct {
		aim
		Toggle bool `json:"toggle"`
	}{e.aim, toggle}, nil))
}

// findOption returns nil if the list shows no options at all.
func (e *Element) findOption(ctx context.Context, name string) (*Element, error) {
	memory := &e.document.tab.memory
	var found struct {
		aim
		NextMark int `json:"next_mark"`
	}
	err := e.document.call(ctx, "findOption", map[string]any{"mark": e.aim.Mark, "option": name, "next_mark": memory.nextMark}, &found)
	if err != nil || found.Mark == 0 {
		return nil, err
	}
	memory.nextMark = found.NextMark
	return &Element{document: e.document, aim: found.aim}, nil
}

type fileChooser struct {
	session *session
	frameID string
	nodeID  int
}

func (s *session) fileChooserOpened(event struct {
	FrameID       string
	BackendNodeID int
},
) {
	s.tab.chooser, s.tab.news.FileChooser = &fileChooser{s, event.FrameID, event.BackendNodeID}, true
}

// Upload gives files to a file input, or to the chooser that a click on the element opens in the same document.
func (e *Element) Upload(ctx context.Context, paths []string) error {
	document, tab := e.document, e.document.tab
	if e.Facts.IsFileInput {
		objectID, release, err := document.object(ctx, e.Facts.ID)
		if err != nil {
			return err
		}
		defer release()
		return tab.wait(ctx, document.context.session.send("DOM.setFileInputFiles", cdp.Params{"files": paths, "objectId": objectID}), nil)
	}
	tab.locked(func() { tab.chooser = nil })
	if err := e.Click(ctx, "left", 1); err != nil {
		return err
	}
	var chooser *fileChooser
	if !tab.await(ctx, chooserTimeout, func() bool { chooser = tab.chooser; return chooser != nil }) ||
		chooser.frameID != document.frame.id || document.Gone() {
		return fault.New(fault.UnsupportedElement, "The element was clicked, but it opened no file chooser. Give the mark of a file input or its button.").Partly()
	}
	tab.locked(func() { tab.news.FileChooser = false })
	return tab.wait(ctx, chooser.session.send("DOM.setFileInputFiles", cdp.Params{"files": paths, "backendNodeId": chooser.nodeID}), nil)
}
