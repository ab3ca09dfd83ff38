package sandbox

import "net/http"

// MediaStep is a kind of call about a file.
type MediaStep string

// The steps.
const (
	// MediaLookUp is GET /{media-id}.
	MediaLookUp   MediaStep = "look-up"
	MediaDownload MediaStep = "download"
	MediaUpload   MediaStep = "upload"
)

// MediaCall is a call about a file that would otherwise succeed.
type MediaCall struct {
	Step MediaStep
	Attachment
}

// MediaFault says how one such call goes wrong. The zero value is a normal call.
type MediaFault struct {
	// Block holds the call until the channel is closed. A download is held halfway through its bytes.
	Block <-chan struct{}
	// Drop closes the connection in place of an answer, or halfway through a download.
	Drop bool
	// Code and HTTPStatus are as in Fault.
	Code, HTTPStatus int
	// Corrupt changes a byte of a download.
	Corrupt bool
}

// OnMedia has hook choose the fault of each call about a file. Calls reach it concurrently. A nil hook ends the faults.
func (s *Sandbox) OnMedia(hook func(MediaCall) MediaFault) {
	s.files.mu.Lock()
	defer s.files.mu.Unlock()
	s.files.hook = hook
}

func (s *Sandbox) mediaFault(step MediaStep, file Attachment) MediaFault {
	s.files.mu.Lock()
	hook := s.files.hook
	s.files.mu.Unlock()
	if hook == nil {
		return MediaFault{}
	}
	return hook(MediaCall{step, file})
}

// spoils acts a fault out, and is true if that has answered the call.
func (s *Sandbox) spoils(w http.ResponseWriter, fault MediaFault) bool {
	if !s.life.Released(fault.Block) {
		dropConnection()
	}
	failure := Fault{Drop: fault.Drop, Code: fault.Code, HTTPStatus: fault.HTTPStatus}
	if failure.fails() {
		failure.answer(w)
	}
	return failure.fails()
}
