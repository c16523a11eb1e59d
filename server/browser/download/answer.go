package download

import (
	"cmp"
	"context"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	cdpio "github.com/chromedp/cdproto/io"
	"github.com/chromedp/cdproto/network"

	"diwall/server/browser/cdp"
	"diwall/server/origin"
)

const chunkBytes = 1 << 20

// shownTypes are the media types, besides text, images, sound and video, that a tab displays.
var shownTypes = []string{"", "application/json", "application/xml", "application/javascript", "multipart/x-mixed-replace"}

// Take reports whether a paused answer is a download. If so it saves it in the background, and then calls abort.
func (s *Saver) Take(session cdp.Session, answer fetch.EventRequestPaused, abort func()) bool {
	address, headers := answer.Request.URL, http.Header{}
	for _, header := range answer.ResponseHeaders {
		headers.Add(header.Name, header.Value)
	}
	linkName, isLinked := s.linked[address]
	if answer.ResponseStatusCode != http.StatusOK && answer.ResponseStatusCode != http.StatusCreated {
		if from, err := url.Parse(address); isLinked && err == nil {
			if to, err := from.Parse(headers.Get("Location")); err == nil {
				s.linked[to.String()] = linkName
			}
		}
		return false
	}
	if !isLinked && !s.isFile(answer, headers) {
		return false
	}
	delete(s.linked, address)
	_, parameters, _ := mime.ParseMediaType(headers.Get("Content-Disposition"))
	from, _ := origin.Of(address)
	name := cmp.Or(parameters["filename"], linkName, nameInAddress(address))
	s.save(name, s.frames.SiteOf(from), bodyChunks(session, answer.RequestID), abort)
	return true
}

// isFile reports whether the browser would save the answer to a navigation instead of showing it.
func (s *Saver) isFile(answer fetch.EventRequestPaused, headers http.Header) bool {
	mediaType, _, _ := mime.ParseMediaType(headers.Get("Content-Type"))
	isAttachment := strings.HasPrefix(strings.ToLower(headers.Get("Content-Disposition")), "attachment")
	isEmbeddedPDF := mediaType == "application/pdf" && !s.frames.IsTop(string(answer.FrameID))
	return answer.ResourceType == network.ResourceTypeDocument && (isAttachment || !isEmbeddedPDF && !isShown(mediaType))
}

func isShown(mediaType string) bool {
	kind, subtype, _ := strings.Cut(mediaType, "/")
	if kind == "text" {
		return !slices.Contains([]string{"csv", "tab-separated-values", "calendar", "vcard", "x-vcard", "rtf"}, subtype)
	}
	return kind == "image" || kind == "audio" || kind == "video" || slices.Contains(shownTypes, mediaType) ||
		strings.HasSuffix(subtype, "+xml") || strings.HasSuffix(subtype, "+json")
}

func nameInAddress(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return path.Base(parsed.Path)
}

func bodyChunks(session cdp.Session, id fetch.RequestID) chunks {
	var stream cdpio.StreamHandle
	return func(ctx context.Context) ([]byte, error) {
		if stream == "" {
			wanted := fetch.TakeResponseBodyAsStreamParams{RequestID: id}
			body, err := cdp.Call(ctx, session, fetch.TakeResponseBodyAsStream, wanted)
			if err != nil {
				return nil, err
			}
			stream = body.Stream
		}
		chunk, err := cdp.Call(ctx, session, cdpio.Read, cdpio.ReadParams{Handle: stream, Size: chunkBytes})
		if len(chunk.Data) == 0 {
			cdp.Send(session, cdpio.Close, cdpio.CloseParams{Handle: stream})
		}
		return chunk.Data, err
	}
}
