package sandbox

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"strings"
	"testing"
	"time"
)

// mediaAnswer is the answer to any call about a file.
type mediaAnswer struct {
	status  int
	body    string
	ID, URL string
	Error   struct{ Code int }
}

func (f *fixture) mediaCall(method, url, token, contentType string, body io.Reader) mediaAnswer {
	f.t.Helper()
	request, _ := http.NewRequest(method, url, body)
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", contentType)
	response, err := f.graph.Client().Do(request)
	if err != nil {
		f.t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	a := mediaAnswer{status: response.StatusCode, body: string(text)}
	_ = json.Unmarshal(text, &a) // a file is not JSON
	return a
}

func (f *fixture) uploadFile(product, mimeType, content string) mediaAnswer {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	_, _ = form.WriteField("messaging_product", product), form.WriteField("type", mimeType)
	part, _ := form.CreatePart(textproto.MIMEHeader{"Content-Type": {mimeType}, "Content-Disposition": {`form-data; name="file"; filename="f"`}})
	_, _ = io.WriteString(part, content)
	_ = form.Close()
	return f.mediaCall(http.MethodPost, f.graph.URL+"/v26.0/1001/media", "token", form.FormDataContentType(), &body)
}

func TestAFileIsOnlyForItsNumberAndForAWhile(t *testing.T) {
	f := newFixture(t)
	message, err := f.ana.Attach(Attachment{Kind: "image", MimeType: "image/png", Content: []byte("photo")})
	if err != nil {
		t.Fatal(err)
	}
	lookUp := f.graph.URL + "/v26.0/" + message.Object["image"].(object)["id"].(string)
	get := func(url, token string, status, code int) mediaAnswer {
		t.Helper()
		a := f.mediaCall(http.MethodGet, url, token, "", nil)
		if a.status != status || a.Error.Code != code {
			t.Errorf("GET %s with %q: %d %s", url, token, a.status, a.body)
		}
		return a
	}
	get(lookUp, "wrong", 401, 190)
	get(lookUp, "token2", 400, 100)
	get(lookUp+"0", "token", 400, 100)
	url := get(lookUp, "token", 200, 0).URL
	get(url, "", 401, 190)
	get(url, "token2", 404, 0)
	if got := get(url, "token", 200, 0).body; got != "photo" {
		t.Errorf("downloaded %q", got)
	}
	f.elapsed.Add(int64(5 * time.Minute))
	get(url, "token", 404, 0)
	get(get(lookUp, "token", 200, 0).URL, "token", 200, 0)
	f.elapsed.Add(int64(7 * 24 * time.Hour))
	get(lookUp, "token", 400, 100)
}

func TestUploadsHaveMetasLimits(t *testing.T) {
	f := newFixture(t)
	const animated = "RIFF....WEBPVP8X....\x02"
	for _, c := range []struct {
		product, mimeType, start string
		size, code               int
	}{
		{"whatsapp", "image/png", "", 5 << 20, 0},
		{"whatsapp", "image/png", "", 5<<20 + 1, 131053},
		{"whatsapp", "audio/ogg; codecs=opus", "", 10, 0},
		{"whatsapp", "image/webp", "", 100<<10 + 1, 131053},
		{"whatsapp", "image/webp", animated, 400 << 10, 0},
		{"whatsapp", "image/gif", "", 10, 100},
		{"whatsapp", "application/octet-stream", "", 10, 100},
		{"whatsapp", "application/pdf", "", 0, 100},
		{"", "application/pdf", "", 10, 100},
	} {
		content := c.start + strings.Repeat("x", c.size)
		a := f.uploadFile(c.product, c.mimeType, content)
		file, usable := f.files.usable(Number{PhoneNumberID: "1001"}, a.ID, f.options.Now())
		_, foreign := f.files.usable(Number{PhoneNumberID: "1002"}, a.ID, f.options.Now())
		if a.Error.Code != c.code || usable != (c.code == 0) || foreign || usable && string(file.Content) != content {
			t.Errorf("%+v: %s; usable = %t, by another number = %t", c, a.body, usable, foreign)
		}
	}
}
