package gate

import (
	"cmp"
	"io"
	"log"

	"diwall/server/browser"
	"diwall/server/fault"
	"diwall/server/vault"
)

// KeepDownload saves a download that a gesture on an admitted page started, or that an admitted origin serves.
func (h host) KeepDownload(download browser.Download, content io.Reader) (path string, size int64, err error) {
	p, err := h.profiles.Load()
	if err != nil {
		return "", 0, err
	}
	judged := download.From
	if download.ByGesture {
		judged = download.Page
	}
	if !h.admits(p, judged) {
		return "", 0, fault.New(fault.OriginNotAllowed, "It came from an origin that is not admitted.")
	}
	err = withRoot(p, func(root *vault.Root) error {
		operationID := cmp.Or(h.episodeOf(download.Tab).operationID, requestTool)
		path, size, err = root.SaveDownload(operationID, h.Redactor().Text(download.Name), content)
		return err
	})
	if err != nil {
		log.Printf("a download from %s was not kept: %v", judged.Origin, err) // The client may be gone.
		return "", 0, err
	}
	h.documents.add(path, judged)
	return path, size, nil
}
