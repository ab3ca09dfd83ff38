package llm

import (
	"io"
	"net/http"
	"path"
	"slices"
)

const (
	maxAudioBytes = 25 << 20
	// audioBytesPerSecond is that of a voice note, at 16 kbit/s.
	audioBytesPerSecond = 2000
)

// Audio is a recording to be transcribed.
type Audio struct {
	Model, Language, Filename string
	Data                      []byte
}

func (s *Sandbox) transcribe(w http.ResponseWriter, r *http.Request) *Failure {
	audio, failure := readAudio(r)
	if failure != nil {
		return failure
	}
	s.recordings.add(audio, s.options.Keep)
	reply := (*s.audioScript.Load())(r.Context(), audio)
	if failed(w, reply) {
		return nil
	}
	// Whisper is billed by time, and later models by tokens.
	seconds := (len(audio.Data) + audioBytesPerSecond - 1) / audioBytesPerSecond
	usage := object{"type": "duration", "seconds": seconds}
	if audio.Model != "whisper-1" {
		if reply.Usage == nil {
			reply.Usage = &Usage{Input: 10 * seconds, Output: tokensOf(reply.Text)}
		}
		usage = reply.usage(Request{}, "input", "output")
		usage["type"] = "tokens"
	}
	writeJSON(w, http.StatusOK, object{"text": reply.Text, "usage": usage})
	return nil
}

func readAudio(r *http.Request) (Audio, *Failure) {
	file, header, err := r.FormFile("file")
	if err != nil {
		return Audio{}, invalid("missing_required_parameter", "A multipart form with a file is required: %v.", err)
	}
	defer file.Close()
	audio := Audio{Model: r.PostForm.Get("model"), Language: r.PostForm.Get("language"), Filename: header.Filename}
	switch audio.Data, err = io.ReadAll(file); {
	case audio.Model == "":
		return audio, invalid("missing_required_parameter", "A model is required.")
	case audio.Language != "" && len(audio.Language) != 2:
		return audio, invalid("invalid_language_format", "The language %q is not two letters.", audio.Language)
	case !slices.Contains([]string{".flac", ".mp3", ".mp4", ".mpeg", ".mpga", ".m4a", ".ogg", ".wav", ".webm"}, path.Ext(audio.Filename)):
		return audio, invalid("unsupported_value", "Unsupported file format %s.", path.Ext(audio.Filename))
	case err != nil || len(audio.Data) == 0:
		return audio, invalid("invalid_value", "The file is empty, or cannot be read.")
	case len(audio.Data) > maxAudioBytes:
		return audio, refusal(http.StatusRequestEntityTooLarge, "request_too_large", "The file is larger than %d bytes.", maxAudioBytes)
	}
	return audio, nil
}
