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
var shownTypes = []string{"", "application/json", "application/xml", "application/javascript",
	"multipart/x-mixed-replace"}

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
	isShownPDF := !isLinked && s.isFramedPDF(answer, headers)
	if !isLinked && !isShownPDF && !isFile(answer, headers) {
		return false
	}
	delete(s.linked, address)
	_, parameters, _ := mime.ParseMediaType(headers.Get("Content-Disposition"))
	from, _ := origin.Of(address)
	name := cmp.Or(parameters["filename"], linkName, nameInAddress(address))
	file, content := s.fileFrom(name, s.frames.SiteOf(from)), newBody(bodyChunks(session, answer.RequestID), name, headers)
	file.mayBeCut = content.mayBeCut
	if isShownPDF {
		s.saveAndShow(file, content.read, session, answer, abort)
	} else {
		s.save(file, content.read, abort)
	}
	return true
}

// isFile reports whether the answer to a navigation is saved instead of shown.
func isFile(answer fetch.EventRequestPaused, headers http.Header) bool {
	return answer.ResourceType == network.ResourceTypeDocument &&
		(isAttachment(headers) || !isShown(mediaTypeOf(headers)))
}

func (s *Saver) isFramedPDF(answer fetch.EventRequestPaused, headers http.Header) bool {
	return answer.ResourceType == network.ResourceTypeDocument && !isAttachment(headers) &&
		mediaTypeOf(headers) == "application/pdf" && !s.frames.IsTop(string(answer.FrameID))
}

func isAttachment(headers http.Header) bool {
	return strings.HasPrefix(strings.ToLower(headers.Get("Content-Disposition")), "attachment")
}

func mediaTypeOf(headers http.Header) string {
	mediaType, _, _ := mime.ParseMediaType(headers.Get("Content-Type"))
	return mediaType
}

// saveAndShow saves a frame's PDF, and then hands it to the frame, which a person may be looking at.
func (s *Saver) saveAndShow(file File, content chunks, session cdp.Session, answer fetch.EventRequestPaused, abort func()) {
	const largestShown = 8 << 20
	var body []byte
	var isTaken, isWhole bool
	file.ByGesture, file.Shown = false, true // A frame is admitted by its own origin alone.
	s.save(file, func(ctx context.Context) ([]byte, error) {
		chunk, err := content(ctx)
		if isTaken, isWhole = true, len(chunk) == 0 && err == nil; len(body) <= largestShown {
			body = append(body, chunk...)
		}
		return chunk, err
	}, func() {
		switch {
		case !isTaken:
			cdp.Send(session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: answer.RequestID})
		case isWhole && len(body) <= largestShown:
			cdp.Send(session, fetch.FulfillRequest, fetch.FulfillRequestParams{
				RequestID: answer.RequestID, ResponseCode: http.StatusOK, ResponseHeaders: answer.ResponseHeaders, Body: body,
			})
		default:
			abort()
		}
	})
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
