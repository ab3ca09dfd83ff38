package rest

import (
	"net/http"

	"github.com/flowai/flowai/internal/sheet"
)

// Download answers with a CSV file. If its rows fail once it has begun, it
// hangs up, so that half a file is not taken for the whole.
func Download(w http.ResponseWriter, filename string, header []string, rows func(*sheet.Writer) error) error {
	watched := &watchedWriter{ResponseWriter: w}
	out := DownloadCSV(watched, filename)
	err := out.Write(header...)
	if err == nil {
		err = rows(out)
	}
	if err == nil {
		err = out.Flush()
	}
	if err != nil && watched.begun {
		if connection, _, err := http.NewResponseController(w).Hijack(); err == nil {
			_ = connection.Close()
		}
		return nil
	} else if err != nil {
		w.Header().Del("Content-Disposition")
	}
	return err
}

type watchedWriter struct {
	http.ResponseWriter
	begun bool
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	w.begun = true
	return w.ResponseWriter.Write(p)
}

func (w *watchedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
