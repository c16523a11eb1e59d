package page

import (
	"context"

	protocol "github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"

	"diwall/server/browser/cdp"
)

// allowMadeFiles lets the isolated world read blob: and data: addresses, which the page's own policy may forbid.
func (d *Document) allowMadeFiles() {
	d.madeFilesAllowed.Do(func() {
		cdp.Send(d.context.session, cdppage.CreateIsolatedWorld, cdppage.CreateIsolatedWorldParams{
			FrameID: protocol.FrameID(d.frame.id), WorldName: worldName, ContentSecurityPolicy: "connect-src blob: data:",
		})
	})
}

// ReadMadeFile returns the next part of a file that the page made itself, and nothing at its end.
func (d *Document) ReadMadeFile(ctx context.Context, file, offset int) (chunk []byte, err error) {
	d.allowMadeFiles()
	err = d.call(ctx, "readMadeFile", map[string]int{"file": file, "offset": offset}, &chunk)
	return chunk, err
}

// LeaveDownloadsAlone stops the script from taking downloads, until the server next calls it.
func (fs *Frames) LeaveDownloadsAlone() {
	for _, document := range fs.Documents() {
		document.start("endLease", nil)
	}
}
