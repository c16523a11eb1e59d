package page

import "slices"

const keptMessages = 12

// notePassedMessages keeps what toasts and live regions said and no longer show, unless the model saw it meanwhile.
func (d *Document) notePassedMessages(lines []Line) {
	fs := d.frames
	sites := d.Sites()
	defer fs.lock()()
	for _, line := range lines {
		line.document = d
		if shown, wasShown := fs.memory.known[line.key()]; !wasShown || shown.Name != line.Name {
			fs.messages = append(fs.messages, passedMessage{line.Name, sites})
		}
	}
	fs.messages = fs.messages[max(0, len(fs.messages)-keptMessages):]
}

type passedMessage struct {
	text  string
	sites []Site
}

// TakePassedMessages returns those of admitted documents, oldest first and not yet masked.
func (fs *Frames) TakePassedMessages(admits Admits) (texts []string) {
	unlock := fs.lock()
	messages := fs.messages
	fs.messages = nil
	unlock()
	for _, message := range messages {
		if admits.All(message.sites) && !slices.Contains(texts, message.text) {
			texts = append(texts, message.text)
		}
	}
	return texts
}
