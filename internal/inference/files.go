package inference

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/flowai/flowai/internal/llm"
)

const (
	// MaxFileBytes is the most that one request carries of images and PDFs. The latest come first.
	MaxFileBytes = 10 << 20
	maxFiles     = 6
	// fileBytesInFlight bounds them for a whole process, in which each is held about three times over.
	fileBytesInFlight = 64 << 20

	// MaxAudioBytes is the most that providers transcribe.
	MaxAudioBytes = 25 << 20
	// audioBytesPerSecond is a voice note's rate, and the lowest in use, so it errs on the long side.
	audioBytesPerSecond = 2000
)

// attach reads the latest files into a copy of the items. One that is gone is only mentioned.
func (s *Service) attach(ctx context.Context, items []llm.Item) (attached []llm.Item, release func(), err error) {
	var chosen []*llm.File
	var size int64
	attached = slices.Clone(items)
	for i := len(attached) - 1; i >= 0; i-- {
		attached[i].Files = slices.Clone(attached[i].Files)
		for j := range attached[i].Files {
			if file := &attached[i].Files[j]; len(chosen) < maxFiles && size+file.Size <= MaxFileBytes {
				chosen, size = append(chosen, file), size+file.Size
			}
		}
	}
	if size == 0 {
		return items, func() {}, nil // and so does not queue behind those that have files
	}
	if err := s.fileBytes.Acquire(ctx, size); err != nil {
		return nil, nil, err
	}
	for _, file := range chosen {
		if _, content, err := s.Files.Open(ctx, file.ID); err == nil {
			data := make([]byte, file.Size)
			if _, err := io.ReadFull(content, data); err == nil {
				file.Data = data
			}
			_ = content.Close()
		}
	}
	return attached, func() { s.fileBytes.Release(size) }, nil
}

// Transcribe writes down a stored recording, at a provider if that has a model for it, or else at the default one.
func (s *Service) Transcribe(ctx context.Context, providerName, fileID string, bill llm.Bill) (text string, cost llm.Micros, err error) {
	provider, client, err := s.provider(ctx, providerName)
	if err == nil && provider.TranscriptionModel == "" {
		provider, client, err = s.provider(ctx, "")
	}
	if err != nil {
		return "", 0, err
	}
	bill.Purpose = llm.ForTranscription
	answer := llm.Answer{Target: llm.Target{Provider: provider.Name, Model: provider.TranscriptionModel}}
	err = s.persist(ctx, &answer, func() error {
		file, content, err := s.Files.Open(ctx, fileID)
		if err != nil {
			return err
		}
		defer content.Close()
		if file.Size > MaxAudioBytes {
			return errors.New("the recording is longer than 25 MB")
		}
		return s.metered(ctx, bill, &answer, taken{seconds: float64(file.Size) / audioBytesPerSecond}, func() (taken, error) {
			heard, err := client.Transcribe(ctx, llm.Audio{Model: answer.Target.Model, MimeType: file.MimeType, Content: content})
			text = heard.Text
			return taken{heard.Usage, heard.Seconds}, err
		})
	})
	return text, answer.Cost, err
}
