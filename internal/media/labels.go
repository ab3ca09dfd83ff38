package media

import (
	"mime"
	"strings"
	"unicode"
)

const (
	unknownType = "application/octet-stream"
	// maxLabel is in bytes, and is what file systems allow a name.
	maxLabel = 255
)

// cleanType returns a sender's word for a file's type if it is well formed.
func cleanType(declared string) string {
	base, parameters, err := mime.ParseMediaType(declared)
	if formatted := mime.FormatMediaType(base, parameters); err == nil && strings.Contains(formatted, "/") && len(formatted) <= maxLabel {
		return formatted
	}
	return unknownType
}

// cleanName makes a sender's name for a file one that is safe to save it under:
// no folders, and nothing invisible, such as the mark that shows "exe.gpj" reversed.
func cleanName(name string) string {
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	name = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, name))
	if len(name) > maxLabel {
		name = strings.ToValidUTF8(name[len(name)-maxLabel:], "") // the end has the extension
	}
	return name
}

// presentation gives the type under which a file is served, and whether a
// browser may show it. What is not listed, HTML, SVG and scripts among it, is bare bytes.
func presentation(declared string) (contentType string, inline bool) {
	base, _, _ := mime.ParseMediaType(declared)
	switch base {
	case "image/jpeg", "image/png", "image/gif", "image/webp", "image/avif",
		"audio/aac", "audio/amr", "audio/mpeg", "audio/mp4", "audio/m4a", "audio/x-m4a", "audio/ogg", "audio/wav", "audio/x-wav", "audio/webm",
		"video/mp4", "video/3gpp", "video/ogg", "video/quicktime", "video/webm":
		return base, true
	case "application/pdf", "text/plain", "text/csv", "application/zip", "video/x-msvideo",
		"application/msword", "application/vnd.ms-excel", "application/vnd.ms-powerpoint",
		"application/vnd.openxmlformats-officedocument.wordprocessingml.document",
		"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
		"application/vnd.openxmlformats-officedocument.presentationml.presentation":
		return base, false
	}
	return unknownType, false
}
