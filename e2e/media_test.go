//go:build unix

package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/instagram"
	"github.com/flowai/flowai/internal/testserver"
)

type apiFile struct {
	ID, ChatID, MimeType, Filename, Status, Error, URL string
	Size                                               int
}

// sendDocument sends a PDF whose caption and name are text, and returns the message's id.
func (c customer) sendDocument(text string) string {
	c.w.t.Helper()
	id, err := c.SendFile(c.w.t.Context(), sandbox.Attachment{
		Kind: "document", MimeType: "application/pdf", Filename: text + ".pdf", Caption: text, Content: []byte("%PDF " + text),
	})
	c.w.must(err)
	return id
}

// awaitFile waits until the file of the message with a provider's id has a status.
func (w *world) awaitFile(providerID, status string) apiFile {
	w.t.Helper()
	const from = " FROM files JOIN messages ON file_id = files.id WHERE provider_id = $1"
	converge(w, "the file's status", []string{status}, func() []string { return w.query("SELECT files.status"+from, providerID) })
	return decode[apiFile](w, w.api(http.MethodGet, "/files/"+w.query("SELECT files.id"+from, providerID)[0]))
}

func (w *world) fileContent(file apiFile) answer {
	w.t.Helper()
	return w.api(http.MethodGet, "/files/"+file.ID+"/content")
}

func TestAMessageIsAnsweredAtOnceAndItsFileAppearsOrIsLost(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		var flakyCalls atomic.Int64
		held := make(chan struct{})
		w.meta.OnMedia(func(call sandbox.MediaCall) sandbox.MediaFault {
			switch {
			case call.Step == sandbox.MediaLookUp:
				return sandbox.MediaFault{Block: held}
			case call.Caption == "missing":
				return sandbox.MediaFault{HTTPStatus: http.StatusNotFound}
			case flakyCalls.Add(1) <= 2:
				return sandbox.MediaFault{HTTPStatus: http.StatusServiceUnavailable}
			}
			return sandbox.MediaFault{}
		})
		w.start("all")
		ana := w.customer(1)
		flaky, missing := ana.sendDocument("flaky"), ana.sendDocument("missing")
		ana.expect("1 flaky", "2 missing")
		expectProblem(t, w.fileContent(w.awaitFile(flaky, "pending")), http.StatusConflict)

		close(held)
		file := w.awaitFile(flaky, "stored")
		equal(t, "the record", file, apiFile{ID: file.ID, ChatID: ana.chat().ID, MimeType: "application/pdf", Filename: "flaky.pdf", Status: "stored", URL: file.URL, Size: 10})
		equal(t, "the content", w.fileContent(file).body, "%PDF flaky")
		equal(t, "the downloads", flakyCalls.Load(), 3)
		lost := w.fileContent(w.awaitFile(missing, "lost"))
		expectProblem(t, lost, http.StatusGone)
		contains(t, "the reason", lost.body, "HTTP 404")
		w.expectNoDeadLetters()
	})
}

func TestAnInstagramGatewayAloneDownloadsItsFiles(t *testing.T) {
	w := newIGWorld(t, sqlite, instagramLogin)
	w.start("ig-api,orchestrator,engine,core")
	mid := w.follower(1).send(instagram.Attachments("image", w.ig.Host("image/png", []byte("a photo"))))
	got := w.fileContent(w.awaitFile(mid, "stored"))
	equal(t, "the file", got.header.Get("Content-Type")+" "+got.body, "image/png a photo")
	w.awaitLog("set FLOWAI_MEDIA_URL")
}

func TestARevokedFileIsDeletedEvenInMidDownload(t *testing.T) {
	w := newWorld(t, sqlite)
	held := make(chan struct{})
	w.meta.OnMedia(func(call sandbox.MediaCall) (fault sandbox.MediaFault) {
		if call.Step == sandbox.MediaDownload && call.Caption == "slow" {
			fault.Block = held
		}
		return fault
	})
	onDisk := func(pattern string) []string {
		paths, _ := filepath.Glob(filepath.Join(w.dir, "media", pattern, "*"))
		return paths
	}
	p, ana := w.start("all"), w.customer(1)
	quick := ana.sendDocument("quick")
	link := w.awaitFile(quick, "stored").URL
	slow := ana.sendDocument("slow")
	w.eventually("half of the file", func() bool { return len(onDisk("partial")) == 1 })

	for _, id := range []string{quick, slow} {
		ana.send(sandbox.Inbound{Object: map[string]any{"type": "revoke", "revoke": map[string]any{"original_message_id": id}}})
	}
	w.eventually("both files to be erased", func() bool { return w.count("files WHERE status = 'erased'") == 2 })
	close(held)
	w.expectNoDeadLetters()
	equal(t, "the files", w.query("SELECT status || filename FROM files"), []string{"erased", "erased"})
	equal(t, "what is on the disk", onDisk("*"), nil)
	expectProblem(t, p.request(http.MethodGet, link, nil), http.StatusGone)
}

func TestFilesCrossProcessesThroughABucketAndWaitOutItsOutage(t *testing.T) {
	w := newWorld(t, postgres)
	bucket := testserver.StartS3(t)
	w.env = append(w.env, "FLOWAI_MEDIA_URL="+bucket.NewURL())
	core := w.startMany("core", "meta-api,orchestrator,engine")[0]
	key := "Bearer " + w.apiKey()
	upload := func(mimeType string, body io.Reader, headers ...string) answer {
		return core.request(http.MethodPost, "/api/v1/files?name=pre%C3%A7os.pdf", body, append(headers, "Authorization", key, "Content-Type", mimeType)...)
	}

	created := upload("application/pdf", io.MultiReader(strings.NewReader("0123456789")))
	equal(t, "the upload's status", created.status, http.StatusCreated)
	var file apiFile
	w.must(json.Unmarshal([]byte(created.body), &file))
	equal(t, "the record", decode[apiFile](w, w.api(http.MethodGet, "/files/"+file.ID)).Filename, "preços.pdf")
	part := core.request(http.MethodGet, "/api/v1/files/"+file.ID+"/content", nil, "Authorization", key, "Range", "bytes=3-5")
	equal(t, "the range", part.header.Get("Content-Range")+" "+part.body, "bytes 3-5/10 345")
	equal(t, "what its link serves", core.request(http.MethodGet, file.URL, nil).body, "0123456789")

	expectProblem(t, upload("multipart/form-data; boundary=x", strings.NewReader("--x")), http.StatusUnsupportedMediaType)
	expectProblem(t, upload("image/png", nil), http.StatusBadRequest)
	huge := upload("video/mp4", strings.NewReader(strings.Repeat("x", 100<<20+1)), "Expect", "100-continue")
	expectProblem(t, huge, http.StatusRequestEntityTooLarge)
	contains(t, "the reason", huge.body, "100 MB")
	expectProblem(t, w.fileContent(apiFile{ID: "nothing"}), http.StatusNotFound)

	bucket.Kill()
	ana := w.customer(1)
	exam := ana.sendDocument("exam")
	ana.expect("1 exam")
	w.awaitLog("will be tried again")
	expectProblem(t, w.fileContent(file), http.StatusServiceUnavailable)
	bucket.Start()
	equal(t, "the content", w.fileContent(w.awaitFile(exam, "stored")).body, "%PDF exam")
	w.expectNoDeadLetters()
	for _, unwanted := range []string{"s3/secret", "s3%2Fsecret", "media is kept in a folder"} {
		if strings.Contains(w.logs(), unwanted) {
			t.Errorf("the log has %q", unwanted)
		}
	}
}
