package page

import (
	"context"
	"errors"
	"time"

	"diwall/server/browser/cdp"
	"diwall/server/fault"
)

// AnswerTimeout bounds one exchange with a page.
const AnswerTimeout = 15 * time.Second

// ErrOvertaken says that a command was given up because the tab is navigating, when DevTools holds commands back.
var ErrOvertaken = errors.New("a navigation overtook the command")

// ErrDocumentChanged is the refusal of a call into a document that has gone.
func ErrDocumentChanged() error {
	return fault.New(fault.PageChangedDuringCapture,
		"The page changed while it was being read. Wait for it to load, then observe it again.")
}

// Await returns a command's result, or the reason why the page will not give one.
func Await[R any](ctx context.Context, fs *Frames, pending cdp.Pending[R]) (R, error) {
	return awaitUnless(ctx, fs, pending, func() bool { return false })
}

// awaitUnless also gives up, with ErrOvertaken, when the condition comes true.
func awaitUnless[R any](ctx context.Context, fs *Frames, pending cdp.Pending[R], overtaken func() bool) (R, error) {
	var none R
	tab, timer := fs.setting.Tab, time.NewTimer(AnswerTimeout)
	defer timer.Stop()
	for {
		changed := fs.setting.Changed.Next()
		if err := tab.Interruption(); err != nil {
			return none, err
		}
		if overtaken() {
			return none, ErrOvertaken
		}
		select {
		case reply := <-pending:
			result, err := pending.Decode(reply)
			return result, fs.Explain(err)
		case <-changed:
		case <-timer.C:
			if !tab.Holding() {
				return none, tab.Unresponsive()
			}
			timer.Reset(AnswerTimeout)
		case <-ctx.Done():
			return none, context.Cause(ctx)
		}
	}
}

// Explain turns the browser's rejection of a command into the refusal that the model is given.
func (fs *Frames) Explain(err error) error {
	if _, rejected := errors.AsType[*cdp.Error](err); !rejected && !errors.Is(err, cdp.ErrClosed) {
		return err
	}
	if interruption := fs.setting.Tab.Interruption(); interruption != nil {
		return interruption
	}
	return ErrDocumentChanged()
}
