package llm

import (
	"bytes"
	"context"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"strings"
)

const maxAudioBytes = 25 << 20

// audioExtension is what the provider goes by. It takes WhatsApp's Opus only as .ogg.
func audioExtension(mimeType string) string {
	switch mimeType {
	case "audio/ogg", "audio/opus", "application/ogg":
		return "ogg"
	case "audio/mpeg", "audio/mp3":
		return "mp3"
	case "audio/mp4", "audio/m4a", "audio/x-m4a":
		return "m4a"
	case "video/mp4":
		return "mp4"
	case "audio/wav", "audio/x-wav", "audio/wave":
		return "wav"
	case "audio/webm", "video/webm":
		return "webm"
	case "audio/flac", "audio/x-flac":
		return "flac"
	}
	return ""
}

func (c *client) Transcribe(ctx context.Context, audio Audio) (Transcript, error) {
	if c.base == nil {
		return Transcript{}, badBaseURL()
	}
	form, contentType, err := c.audioForm(audio)
	if err != nil {
		return Transcript{}, err
	}
	var answer struct {
		Error    *problem
		Text     *string
		Usage    usage
		Duration float64
	}
	switch err := c.post(ctx, "audio/transcriptions", contentType, func() ([]byte, error) { return form, nil }, &answer); {
	case err != nil:
		return Transcript{}, err
	case answer.Error != nil:
		return Transcript{}, c.refused(http.StatusOK, nil, *answer.Error)
	case answer.Text == nil:
		return Transcript{}, c.unusable(Rejected, "has no text")
	}
	return Transcript{Text: strings.TrimSpace(*answer.Text), Usage: answer.Usage.read(), Seconds: max(answer.Usage.Seconds, answer.Duration, 0)}, nil
}

// audioForm is written whole, so that a recording that is too long is refused before any of it is sent.
func (c *client) audioForm(audio Audio) (body []byte, contentType string, err error) {
	mimeType, _, _ := mime.ParseMediaType(audio.MimeType) // what cannot be read has no extension
	extension := audioExtension(mimeType)
	if extension == "" {
		return nil, "", c.fail(Error{}, "a recording of type %q cannot be transcribed", audio.MimeType)
	}
	// Writing to a buffer does not fail.
	var buffer bytes.Buffer
	form := multipart.NewWriter(&buffer)
	_ = form.WriteField("model", audio.Model)
	if audio.Language != "" {
		_ = form.WriteField("language", audio.Language)
	}
	file, _ := form.CreatePart(textproto.MIMEHeader{
		"Content-Disposition": {multipart.FileContentDisposition("file", "audio."+extension)}, "Content-Type": {mimeType},
	})
	switch size, err := io.Copy(file, io.LimitReader(audio.Content, maxAudioBytes+1)); {
	case err != nil:
		return nil, "", c.fail(Error{Fault: Transient}, "the recording cannot be read: %v", err)
	case size == 0:
		return nil, "", c.fail(Error{}, "the recording is empty")
	case size > maxAudioBytes:
		return nil, "", c.fail(Error{}, "the recording is larger than %d MiB", maxAudioBytes>>20)
	}
	_ = form.Close()
	return buffer.Bytes(), form.FormDataContentType(), nil
}
