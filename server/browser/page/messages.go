package page

import "slices"

const keptMessages = 12

// News is what a page did that no reading shows. Its texts are oldest first, and not yet masked.
type News struct {
	// Messages are what toasts and live regions said, and no longer show.
	Messages []string
	// Unkept names the fields that took a text from Fill, and hold another by now.
	Unkept []string
}

// remark is a line of a document, with the sites that must be admitted for it to be told.
type remark struct {
	line  Line
	sites []Site
}

// remarks are those that the model has not been told.
type remarks struct {
	// passed messages have gone again. A showing one has not, but would go with its document.
	passed, showing, unkept []remark
}

// note adds lines to one of the tab's lists of remarks.
func (d *Document) note(list *[]remark, lines []Line) {
	if len(lines) == 0 {
		return
	}
	sites := d.Sites()
	defer d.frames.lock()()
	for _, line := range lines {
		line.document = d
		*list = append(*list, remark{line, sites})
	}
	*list = (*list)[max(0, len(*list)-keptMessages):]
}

// notePassedMessages keeps what toasts and live regions said and no longer show, unless the model saw it meanwhile.
func (d *Document) notePassedMessages(lines []Line) {
	fs := d.frames
	d.note(&fs.remarks.passed, slices.DeleteFunc(lines, func(line Line) bool {
		line.document = d
		return fs.memory.hasShown(line)
	}))
}

// noteShowing takes in a message as it appears, since its document may be gone before the next reading.
func (d *Document) noteShowing(message Message) {
	d.learn(message.Secrets)
	d.note(&d.frames.remarks.showing, message.Showing)
}

// TakeNews returns that of admitted documents.
func (fs *Frames) TakeNews(admits Admits) News {
	isLeaving := fs.setting.Tab.Navigating()
	unlock := fs.lock()
	taken := fs.remarks
	if fs.remarks = (remarks{}); isLeaving {
		fs.remarks.showing, taken.showing = taken.showing, nil
	}
	unlock()
	left := slices.DeleteFunc(taken.showing, func(r remark) bool {
		return !r.line.document.Gone() || fs.memory.hasShown(r.line)
	})
	return News{admittedTexts(append(taken.passed, left...), admits), admittedTexts(taken.unkept, admits)}
}

func admittedTexts(list []remark, admits Admits) (texts []string) {
	for _, each := range list {
		if admits.All(each.sites) && !slices.Contains(texts, each.line.Name) {
			texts = append(texts, each.line.Name)
		}
	}
	return texts
}
