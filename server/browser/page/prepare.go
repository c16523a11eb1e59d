package page

import (
	"context"

	"github.com/chromedp/cdproto/runtime"

	"diwall/server/browser/cdp"
	"diwall/server/browser/page/script"
)

// prepare gives the in-page script what only DevTools can, before it looks at an admitted document.
func (d *Document) prepare(ctx context.Context) error {
	d.allowMadeFiles()
	d.informerStarted.Do(d.startInformer)
	return d.openClosedRoots(ctx, false)
}

// startInformer runs script/informer.js in the page's own world. Commands run in order, so nothing waits for it.
func (d *Document) startInformer() {
	unlock := d.frames.lock()
	world, isCurrent := d.frame.mainContext, d.frame.document == d
	unlock()
	if !isCurrent || world.uniqueID == "" {
		return
	}
	cdp.Send(world.session, runtime.Evaluate, runtime.EvaluateParams{
		Expression: script.Informer(), UniqueContextID: world.uniqueID, IncludeCommandLineAPI: new(true), Silent: new(true),
	})
}
