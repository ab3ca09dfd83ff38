package metaapi

import (
	"fmt"
	"io"
	"math"
	"mime"
	"slices"

	"github.com/flowai/flowai/internal/store"
)

const (
	kilobyte = 1 << 10
	megabyte = 1 << 20

	maxAnimatedSticker = 500 * kilobyte
)

// uploadLimit is what Meta takes as one kind of media.
type uploadLimit struct {
	size    int64
	formats string
	types   []string
}

func uploadLimitOf(kind string) uploadLimit {
	const office = "application/vnd.openxmlformats-officedocument."
	switch kind {
	case "image":
		return uploadLimit{5 * megabyte, "JPEG or PNG", []string{"image/jpeg", "image/png"}}
	case "video":
		return uploadLimit{16 * megabyte, "MP4 or 3GP", []string{"video/mp4", "video/3gpp"}}
	case "audio":
		return uploadLimit{16 * megabyte, "AAC, AMR, MP3, M4A or Ogg Opus", []string{"audio/aac", "audio/amr", "audio/mpeg", "audio/mp4", "audio/ogg"}}
	case "sticker":
		return uploadLimit{100 * kilobyte, "WebP", []string{"image/webp"}}
	}
	return uploadLimit{100 * megabyte, "PDF, plain text, Word, Excel or PowerPoint", []string{
		"application/pdf", "text/plain", "application/msword", "application/vnd.ms-excel", "application/vnd.ms-powerpoint",
		office + "wordprocessingml.document", office + "spreadsheetml.sheet", office + "presentationml.presentation",
	}}
}

// checkUpload spares Meta a file that it would refuse, and returns the file's bare type.
func checkUpload(kind string, stored store.File, content io.ReadSeeker) (string, error) {
	limit := uploadLimitOf(kind)
	mimeType, _, _ := mime.ParseMediaType(stored.MimeType)
	if !slices.Contains(limit.types, mimeType) {
		return "", notSent(codeMedia, fmt.Sprintf("a WhatsApp %s must be %s, and this file is %q", kind, limit.formats, stored.MimeType))
	}
	if kind == "sticker" && stored.Size > limit.size {
		moves, err := animated(content)
		if err != nil {
			return "", err
		}
		if moves {
			limit.size = maxAnimatedSticker
		}
	}
	switch {
	case stored.Size == 0:
		return "", notSent(codeMedia, "its file is empty")
	case stored.Size > limit.size:
		return "", notSent(codeMedia, fmt.Sprintf("a WhatsApp %s can have at most %s, and this file has %s", kind, sizeInWords(limit.size), sizeInWords(stored.Size)))
	}
	return mimeType, nil
}

// animated reads the flag in a WebP file's extended header, and rewinds.
func animated(content io.ReadSeeker) (bool, error) {
	const animationFlag = 0x02
	var header [21]byte
	if _, err := io.ReadFull(content, header[:]); err != nil {
		return false, err
	}
	_, err := content.Seek(0, io.SeekStart)
	return string(header[12:16]) == "VP8X" && header[20]&animationFlag != 0, err
}

// sizeInWords rounds up, so that a file just over a limit does not seem to meet it.
func sizeInWords(size int64) string {
	if size < megabyte {
		return fmt.Sprintf("%g KB", math.Ceil(float64(size)/kilobyte))
	}
	return fmt.Sprintf("%g MB", math.Ceil(10*float64(size)/megabyte)/10)
}
