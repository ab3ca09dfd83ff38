// Package download fetches the files that customers send on WhatsApp and
// Instagram. It works apart from their messages, which never wait for it.
package download

import (
	"context"
	"errors"
	"io"
	"strconv"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/media"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

const (
	// slots is how many files a process downloads at once.
	slots          = 32
	attemptTimeout = 20 * time.Minute

	firstWait = 500 * time.Millisecond
	maxWait   = 5 * time.Minute
	// maxDenials is how often a file must be denied before that is believed.
	maxDenials = 4
	// patience is how long WhatsApp keeps a file.
	patience = 7 * 24 * time.Hour
)

// Files is where downloads go.
type Files interface {
	Awaited(ctx context.Context, id string) (store.File, bool, error)
	Receive(ctx context.Context, file store.File, mimeType string, content io.Reader) error
	GiveUp(ctx context.Context, id, reason string) error
}

// Channels finds the token for a download.
type Channels interface {
	Channel(ctx context.Context, name string) (*resource.Channel, error)
}

// Graph reads from WhatsApp's Graph API.
type Graph interface {
	Get(ctx context.Context, path, token string, answer any) error
}

// Downloader consumes stream:media.
type Downloader struct {
	Files    Files
	Channels Channels
	Graph    Graph
	Client   *Client
	Log      *zap.Logger
	Now      func() time.Time
}

// Worker returns the consumer.
func (d Downloader) Worker() choreo.Worker {
	return choreo.Consumer[event.Media]{Stream: topology.Media, Group: "media", Each: d.handle, Slots: slots, Timeout: attemptTimeout + time.Minute}
}

func (d Downloader) handle(ctx context.Context, delivery choreo.Delivery[event.Media]) (choreo.Outcome, error) {
	file, awaited, err := d.Files.Awaited(ctx, delivery.Event.FileID)
	if !awaited {
		return choreo.Outcome{}, err
	}
	if err = d.attempt(ctx, delivery.Event, file); err == nil || ctx.Err() != nil {
		return choreo.Outcome{}, err
	}

	denials, _ := strconv.Atoi(string(delivery.Progress))
	verdict := judge(err)
	if verdict == denied {
		denials++
	}
	log := d.Log.With(delivery.IDs(), zap.String("file", file.ID), zap.String("channel", delivery.Event.Channel), zap.Error(err))
	if verdict == hopeless || denials >= maxDenials || verdict == passing && d.Now().Sub(file.CreatedAt) > patience {
		log.Warn("a file is lost")
		return choreo.Outcome{}, d.Files.GiveUp(ctx, file.ID, err.Error())
	}
	// Our own outages wait like this too: a consumer's quicker retries would each download the file again.
	wait := choreo.Backoff(firstWait, maxWait, delivery.Waits)
	log.Warn("a file could not be downloaded, and will be tried again", zap.Duration("in", wait))
	return choreo.Outcome{Wait: wait, Progress: []byte(strconv.Itoa(denials))}, nil
}

func (d Downloader) attempt(ctx context.Context, e event.Media, file store.File) (err error) {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	from := source{url: e.URL}
	if e.ProviderID != "" {
		if from, err = d.lookUp(ctx, e); err != nil {
			return err
		}
	}
	body, err := d.Client.open(ctx, from)
	if err != nil {
		return err
	}
	defer body.Close()
	if body.size > media.MaxBytes {
		return media.TooLarge(media.MaxBytes)
	}
	err = d.Files.Receive(ctx, file, body.mimeType, from.verify(body))
	if errors.Is(err, errChecksum) {
		return failure{denied, errChecksum}
	}
	return err
}
