package metaapi

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/media"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/store"
)

// oneFile is a store in which every id is the same file.
type oneFile struct {
	mimeType         string
	content          []byte
	openErr, readErr error
}

type openFile struct {
	io.Reader
	io.Seeker
}

func (openFile) Close() error { return nil }

func (f oneFile) Open(context.Context, string) (store.File, io.ReadSeekCloser, error) {
	reader := bytes.NewReader(f.content)
	file := openFile{reader, reader}
	if f.readErr != nil {
		file.Reader = iotest.ErrReader(f.readErr)
	}
	return store.File{MimeType: f.mimeType, Filename: "my \"ação\"\r\n.bin", Size: int64(len(f.content))}, file, f.openErr
}

func TestAStoredFileIsUploadedOnceOrItsFaultExplained(t *testing.T) {
	box := sandbox.New(sandbox.Options{Numbers: func() []sandbox.Number { return []sandbox.Number{{PhoneNumberID: "1", AccessToken: "token"}} }})
	server := httptest.NewServer(box)
	defer server.Close()
	defer box.Close()
	channel := &resource.Channel{PhoneNumberID: "1", AccessToken: resource.NewSecret("token")}
	sized := func(n int) []byte { return bytes.Repeat([]byte{'x'}, n) }
	moving := func(n int) []byte { return append([]byte("RIFF....WEBPVP8X....\x02"), sized(n)...) }

	for name, c := range map[string]struct {
		kind  string
		file  oneFile
		fault string
	}{
		"an image at the limit":  {"image", oneFile{mimeType: "image/png", content: sized(5 * megabyte)}, ""},
		"a voice note":           {"audio", oneFile{mimeType: "audio/ogg; codecs=opus", content: sized(9)}, ""},
		"an animated sticker":    {"sticker", oneFile{mimeType: "image/webp", content: moving(400 * kilobyte)}, ""},
		"an image over it":       {"image", oneFile{mimeType: "image/png", content: sized(5*megabyte + 1)}, "at most 5 MB, and this file has 5.1 MB"},
		"a large still sticker":  {"sticker", oneFile{mimeType: "image/webp", content: sized(400 * kilobyte)}, "at most 100 KB"},
		"a large animated one":   {"sticker", oneFile{mimeType: "image/webp", content: moving(500 * kilobyte)}, "at most 500 KB"},
		"another type":           {"image", oneFile{mimeType: "image/gif", content: sized(9)}, `must be JPEG or PNG, and this file is "image/gif"`},
		"an empty file":          {"document", oneFile{mimeType: "text/plain"}, "is empty"},
		"an unknown file":        {"image", oneFile{openErr: store.ErrNotFound}, `no file with the id "f"`},
		"an erased file":         {"image", oneFile{openErr: media.ErrGone}, "erased"},
		"one that is on its way": {"image", oneFile{openErr: media.ErrNotYet}, "tried again after 100ms"},
		"a broken disk":          {"image", oneFile{mimeType: "image/png", content: sized(9), readErr: errors.New("bad sector")}, "read file f: bad sector"},
	} {
		attached, tries := &message.Media{Kind: c.kind, FileID: "f", Voice: true}, &gateway.Tries{}
		g := &Gateway{Files: c.file, Graph: meta.NewGraph(server.URL)}
		plain, err := g.withUpload(t.Context(), channel, gateway.Delivery{Event: event.Outgoing{Content: message.Content{Media: attached}}}, tries)
		if c.fault != "" || err != nil {
			if err == nil || c.fault == "" || !strings.Contains(err.Error(), c.fault) {
				t.Errorf("%s: got %v, want %q", name, err, c.fault)
			}
			continue
		}
		if got, _ := box.Attachment(plain.Media.FileID); !bytes.Equal(got.Content, c.file.content) || got.Filename != `my "ação" .bin` || !plain.Media.Voice {
			t.Errorf("%s: Meta has %d bytes named %q, for %+v", name, len(got.Content), got.Filename, plain.Media)
		}
		template := &message.Template{HeaderMedia: attached}
		again, err := g.withUpload(t.Context(), channel, gateway.Delivery{Event: event.Outgoing{Content: message.Content{Template: template}}}, tries)
		if err != nil || *again.Template.HeaderMedia != *plain.Media || template.HeaderMedia.FileID != "f" {
			t.Errorf("%s: the next try gave %+v, %v", name, again.Template.HeaderMedia, err)
		}
	}
}
