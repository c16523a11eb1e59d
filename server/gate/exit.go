package gate

import (
	"diwall/server/browser/page"
	"diwall/server/fault"
	"diwall/server/gate/result"
	"diwall/server/outline"
)

const longestMessage = 300

// exit is the only way out for a call's result.
func (c *Call) exit(err error) result.Result {
	if err != nil {
		c.Refuse(c.refusal(err))
	}
	c.tellNews()
	c.tellOfCeilings()
	finished := c.Finish(c.gate.options.Redactor.Text)
	c.noteRead(finished.PageTexts)
	return finished
}

// Room returns how many more bytes the result can take.
func (c *Call) Room() int {
	c.tellNews()
	return c.Free()
}

func (c *Call) refusal(err error) *fault.Error {
	refusal := fault.From(err)
	if refusal.Code == fault.InternalError && c.Ctx.Err() != nil {
		return fault.New(fault.InternalError, "The call was cancelled.").WithHint("Observe the tab before trying again.")
	}
	return refusal
}

// tellNews adds what happened since the last result: notices, then the tab's popups and downloads.
func (c *Call) tellNews() {
	for _, notice := range c.gate.takeNotices() {
		c.Notice("%s", notice)
	}
	if c.Tab == nil || c.Profile == nil || c.Tab.HandedOver() || c.Refused() && !c.Admits(c.Tab.Site()) {
		return
	}
	c.tellPageNews(c.Tab.TakePageNews(c.Admits))
	news := c.Tab.TakeNews()
	for _, popup := range news.Popups {
		if !popup.Closed() {
			appendTo(c.Server, "popups", map[string]any{"tab_id": popup.ID, "origin": popup.Site().Origin})
		}
	}
	for _, download := range news.Downloads {
		if download.Err == nil {
			appendTo(c.Content, "downloads", map[string]any{"path": download.Path, "size": download.Size})
		} else {
			c.Notice("A download was cancelled (%s). %v", fault.From(download.Err).Code, download.Err)
		}
		if download.MayBeCut {
			c.Notice("The site gave no length, so nothing shows whether a download of %d bytes is whole or cut.", download.Size)
		}
	}
	for _, prompt := range news.Prompts {
		if page.Admits(c.Admits).All(prompt.Sites) {
			c.Notice("%s", prompt.Text)
		}
	}
	if news.FileChooser && c.Page != nil {
		c.Notice("The page asked for a file. upload_file, of the files pack, gives one.")
	}
}

func (c *Call) tellPageNews(news page.News) {
	for _, message := range news.Messages {
		appendTo(c.Content, "passed_messages", outline.Shorten(c.Mask(message), longestMessage))
	}
	c.TellNotKept(news.Unkept)
}

// TellNotKept names the fields that do not hold what the model set.
func (c *Call) TellNotKept(names []string) {
	for _, name := range names {
		appendTo(c.whole().Content, "not_kept", outline.Shorten(c.Mask(name), longestMessage))
	}
	if len(names) > 0 {
		c.Notice("The fields of page_content.not_kept do not hold what was set.")
	}
}

func appendTo(fields map[string]any, key string, entry any) {
	list, _ := fields[key].([]any)
	fields[key] = append(list, entry)
}
