package igapi

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta/gateway"
	"github.com/flowai/flowai/internal/store"
)

const (
	// linkLife is ample: Instagram fetches a file during the call, and each try has a new link.
	linkLife = time.Hour
	// A customer's file that is sent back may still be on its way to flowai.
	downloadPatience, downloadPoll = 5 * time.Minute, 500 * time.Millisecond
)

// Files is the installation's media.
type Files interface {
	Describe(ctx context.Context, id string) (store.File, error)
	Link(id string, lifetime time.Duration) string
}

// fileRules is what Instagram takes as one type of attachment.
type fileRules struct {
	inWords   string
	mimeTypes []string
	megabytes int64
}

func rulesFor(kind string) fileRules {
	switch attachmentType(kind) {
	case "image":
		return fileRules{"PNG or JPEG", []string{"image/png", "image/jpeg"}, 8}
	case "audio":
		return fileRules{"AAC, M4A, WAV or MP4", []string{"audio/aac", "audio/mp4", "audio/m4a", "audio/x-m4a", "audio/wav", "audio/wave", "audio/x-wav", "video/mp4"}, 25}
	case "video":
		return fileRules{"MP4, OGG, AVI, MOV or WebM", []string{"video/mp4", "video/ogg", "video/avi", "video/x-msvideo", "video/quicktime", "video/webm"}, 25}
	}
	return fileRules{"PDF", []string{"application/pdf"}, 25}
}

// linkTo gives a stored file the URL at which Instagram can fetch it.
func (g *Gateway) linkTo(ctx context.Context, media message.Media) (*message.Media, error) {
	if g.PublicURL == "" {
		return nil, failed(0, "Instagram fetches a stored file from flowai, so FLOWAI_PUBLIC_URL must be set")
	}
	file, err := g.Files.Describe(ctx, media.FileID)
	mimeType, _, _ := strings.Cut(file.MimeType, ";")
	switch rules := rulesFor(media.Kind); {
	case errors.Is(err, store.ErrNotFound):
		return nil, failed(0, "there is no file with the id %q", media.FileID)
	case err != nil:
		return nil, err
	case file.Status == store.FilePending && g.Now().Sub(file.CreatedAt) < downloadPatience:
		return nil, &gateway.Later{After: downloadPoll}
	case file.Status == store.FilePending:
		return nil, failed(0, "the file has still not reached flowai")
	case file.Status != store.FileStored:
		return nil, failed(0, "the file is gone: %s", cmp.Or(file.Error, "it was erased"))
	case !slices.Contains(rules.mimeTypes, mimeType):
		return nil, failed(0, "the %s is %s, and Instagram takes only %s", media.Kind, mimeType, rules.inWords)
	case file.Size > rules.megabytes<<20:
		return nil, failed(0, "the %s is over Instagram's limit of %d MB", media.Kind, rules.megabytes)
	}
	media.URL = g.PublicURL + g.Files.Link(file.ID, linkLife)
	return &media, nil
}
