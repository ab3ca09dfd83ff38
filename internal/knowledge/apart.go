package knowledge

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// ReaderCommand is the argument with which this executable must call [ServeReader], and do nothing else.
const ReaderCommand = "read-document"

// The reader's exit codes when it gives up. Go's own, for a crash, is 2.
const (
	exitOutOfMemory = 3
	exitOutOfTime   = 4
)

type reading struct {
	Document Document
	Refusal  Refusal
}

// Read makes a document of a file. If the file is at fault, the error is a [Refusal].
//
// It works in a process of its own: a small file can make a parser loop, recurse or
// allocate without end, and nothing stops a goroutine that does.
func Read(ctx context.Context, f File) (Document, error) {
	switch err := f.Check(); {
	case err != nil:
		return Document{}, err
	case len(f.Content) == 0:
		return Document{}, refuse("the file is empty")
	case len(f.Content) > MaxFileBytes:
		return Document{}, ErrTooLarge
	}
	var input bytes.Buffer
	self, err := os.Executable()
	if err = errors.Join(err, gob.NewEncoder(&input).Encode(f)); err != nil {
		return Document{}, err
	}
	reader := exec.CommandContext(ctx, self, ReaderCommand)
	reader.Stdin, reader.Env = &input, []string{"GOMAXPROCS=1"} // it needs none of our secrets
	output, err := reader.Output()
	if ctx.Err() != nil {
		return Document{}, ctx.Err()
	}
	if exit, gaveUp := errors.AsType[*exec.ExitError](err); gaveUp {
		return Document{}, explainExit(exit.ExitCode())
	} else if err != nil {
		return Document{}, fmt.Errorf("start the process that reads documents: %w", err)
	}
	var result reading
	if err := gob.NewDecoder(bytes.NewReader(output)).Decode(&result); err != nil {
		return Document{}, fmt.Errorf("hear from the process that reads documents: %w", err)
	}
	if result.Refusal != "" {
		return Document{}, result.Refusal
	}
	return result.Document, nil
}

func explainExit(code int) error {
	switch code {
	case exitOutOfMemory:
		return refuse("reading the file takes more than %d MiB of memory: split it, or save it anew", MaxReadMemory>>20)
	case exitOutOfTime:
		return refuse("reading the file takes more than %.0f s: split it, or save it anew", MaxReadTime.Seconds())
	}
	return refuse("the file is damaged, or too intricate to be read: save it anew")
}

// ServeReader is the other end of [Read]. It ends the process if that passes its bounds, even if its parent has gone.
func ServeReader() error {
	answer := os.Stdout
	os.Stdout = os.Stderr // the PDF library prints remarks
	debug.SetMaxStack(MaxReadMemory / 16)
	debug.SetMemoryLimit(MaxReadMemory * 3 / 4)
	time.AfterFunc(MaxReadTime, func() { os.Exit(exitOutOfTime) })
	go func() {
		heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		for range time.Tick(10 * time.Millisecond) {
			if metrics.Read(heap); heap[0].Value.Uint64() > MaxReadMemory {
				os.Exit(exitOutOfMemory)
			}
		}
	}()

	var f File
	if err := gob.NewDecoder(os.Stdin).Decode(&f); err != nil {
		return err
	}
	document, err := f.read()
	if err != nil {
		return gob.NewEncoder(answer).Encode(reading{Refusal: Refusal(err.Error())})
	}
	return gob.NewEncoder(answer).Encode(reading{Document: document})
}
