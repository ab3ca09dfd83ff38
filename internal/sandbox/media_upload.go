package sandbox

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"io"
	"mime"
	"net/http"
)

const (
	codeMediaUpload = 131053

	maxUploadBytes = 100 << 20
	maxFieldBytes  = 1 << 10
)

// uploadRule gives the kind of message that a type of file makes, and its size limit. The kind is empty for a type that Meta refuses.
func uploadRule(mimeType string, content []byte) (kind string, limit int) {
	switch mimeType {
	case "image/jpeg", "image/png":
		return "image", 5 << 20
	case "video/mp4", "video/3gpp":
		return "video", 16 << 20
	case "audio/aac", "audio/amr", "audio/mpeg", "audio/mp4", "audio/ogg":
		return "audio", 16 << 20
	case "image/webp":
		const animationFlag = 2
		if len(content) > 20 && bytes.Equal(content[12:16], []byte("VP8X")) && content[20]&animationFlag != 0 {
			return "sticker", 500 << 10
		}
		return "sticker", 100 << 10
	case "application/pdf", "text/plain", "application/msword", "application/vnd.ms-excel", "application/vnd.ms-powerpoint",
		"application/vnd.openxmlformats-officedocument.wordprocessingml.document",
		"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
		"application/vnd.openxmlformats-officedocument.presentationml.presentation":
		return "document", maxUploadBytes
	}
	return "", 0
}

func (s *Sandbox) serveUpload(w http.ResponseWriter, r *http.Request) {
	number, problem := s.authorize(r)
	var file Attachment
	if problem == nil {
		file, problem = readUpload(r)
	}
	if problem != nil {
		problem.write(w)
		return
	}
	if s.spoils(w, s.mediaFault(MediaUpload, file)) {
		return
	}
	id := s.files.add(&shelved{file, number.PhoneNumberID, sha256.Sum256(file.Content), s.options.Now().Add(uploadLifetime)})
	writeJSON(w, http.StatusOK, object{"id": id})
}

func readUpload(r *http.Request) (Attachment, *refusal) {
	file, fields, err := readUploadForm(r)
	if err != nil {
		return file, refuse(codeInvalidParameter, "the body must be multipart/form-data: %v", err)
	}
	if fields["messaging_product"] != "whatsapp" {
		return file, refuse(codeInvalidParameter, "messaging_product must be whatsapp")
	}
	if fields["type"] == "" || file.Filename == "" || len(file.Content) == 0 {
		return file, refuse(codeInvalidParameter, "type is required, and so is file, with a filename and some content")
	}
	// Meta goes by the type of the part, which a careless client leaves as application/octet-stream.
	base, _, _ := mime.ParseMediaType(file.MimeType)
	kind, limit := uploadRule(base, file.Content)
	if kind == "" {
		return file, refuse(codeInvalidParameter, "WhatsApp takes no file of type '%s'", cmp.Or(base, "application/octet-stream"))
	}
	if len(file.Content) > limit {
		return file, refuse(codeMediaUpload, "a file of type %s can have at most %d bytes", base, limit)
	}
	file.Kind = kind
	return file, nil
}

func readUploadForm(r *http.Request) (file Attachment, fields map[string]string, err error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return file, nil, err
	}
	fields = map[string]string{}
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return file, fields, nil
		}
		if err != nil {
			return file, nil, err
		}
		var value []byte
		switch name := part.FormName(); name {
		case "file":
			file.MimeType, file.Filename = part.Header.Get("Content-Type"), part.FileName()
			file.Content, err = io.ReadAll(io.LimitReader(part, maxUploadBytes+1))
		case "messaging_product", "type":
			value, err = io.ReadAll(io.LimitReader(part, maxFieldBytes))
			fields[name] = string(value)
		}
		if err != nil {
			return file, nil, err
		}
	}
}
