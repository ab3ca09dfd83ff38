package doctor

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/flowai/flowai/internal/store/blob"
)

func (e *exam) checkMedia(ctx context.Context) Report {
	if e.Config.MediaURL != "" {
		bucket, err := blob.NewS3(e.Config.MediaURL)
		if err == nil {
			err = bucket.Check(ctx)
		}
		if err != nil {
			return say(Failure, "the bucket cannot be used, so files wait: %s", e.Cause(err)).remedy("See that it exists, and check the host and the keys in FLOWAI_MEDIA_URL.")
		}
		return say(OK, "the bucket answers, and takes the keys")
	}
	folder := filepath.Join(e.Config.DataDir, "media")
	if err := writableFolder(nearest(folder)); err != nil {
		return say(Failure, "files cannot be kept in %s: %v", folder, err).remedy("Make it a folder that the user who runs flowai can write to, or set FLOWAI_MEDIA_URL.")
	}
	return say(OK, "files are kept in %s", folder)
}

// checkDisk covers only the folders that flowai itself writes to.
func (e *exam) checkDisk(context.Context) (report Report) {
	var folders []string
	if file, isFile := e.sqliteFile(); isFile {
		folders = append(folders, filepath.Dir(file))
	}
	if e.Config.RedisURL == "" || e.Config.MediaURL == "" {
		folders = append(folders, filepath.Clean(e.Config.DataDir))
	}
	for _, folder := range slices.Compact(folders) {
		const remedy = "Free some space, or shorten retention: see docs/privacy.md. A full disk stops the database and Redis."
		switch free, err := freeSpace(nearest(folder)); {
		case err != nil:
			report = append(report, unanswered(err)...)
		case free < e.MinFree/10:
			report = append(report, say(Failure, "only %s is free for %s", size(free), folder).remedy(remedy)...)
		case free < e.MinFree:
			report = append(report, say(Warning, "only %s is free for %s", size(free), folder).remedy(remedy)...)
		default:
			report = append(report, say(OK, "%s is free for %s", size(free), folder)...)
		}
	}
	return report.orElse("flowai keeps nothing on this machine's disk; those of Redis and PostgreSQL are not in sight")
}

// nearest is the path itself, or else the folder in which flowai would make it.
func nearest(path string) string {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return path
}

func writableFolder(path string) error {
	if info, err := os.Stat(path); err != nil {
		return err
	} else if !info.IsDir() {
		return errors.New(path + " is not a folder")
	}
	return mayWrite(path)
}
