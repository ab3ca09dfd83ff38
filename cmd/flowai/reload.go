package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/flowai/flowai/configs"
	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

const reloadInterval = 300 * time.Millisecond

// devSource is where `flowai dev` reads its resources: a folder, or the demo if that is empty.
type devSource struct {
	dir string
	// madeUp stands in for every secret that the environment lacks.
	madeUp string
	// seen is the folder as it was before the last load.
	seen string
}

func newDevSource(args []string) *devSource {
	return &devSource{dir: strings.Join(args, ""), madeUp: rand.Text()}
}

func (s *devSource) load() ([]resource.Document, error) {
	env := func(name string) (string, bool) {
		if value := os.Getenv(name); value != "" {
			return value, true
		}
		return s.madeUp, true
	}
	if s.dir == "" {
		return resource.LoadFS(configs.Demo, env)
	}
	s.seen = s.fingerprint()
	return resource.Load([]string{s.dir}, env)
}

// fingerprint changes when a resource file does. Unlike file events, it is the same for every editor and system.
func (s *devSource) fingerprint() string {
	var all strings.Builder
	_ = filepath.WalkDir(s.dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != s.dir && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		switch strings.ToLower(filepath.Ext(path)) {
		case ".yaml", ".yml", ".json":
			if info, err := os.Stat(path); err == nil {
				fmt.Fprintln(&all, path, info.Size(), info.ModTime().UnixNano())
			}
		}
		return nil // loading reports what cannot be read
	})
	return all.String()
}

// reloadOnSave applies the folder whenever it changes, until ctx ends.
func (p *process) reloadOnSave(ctx context.Context, source *devSource, resources *catalog.Catalog, out io.Writer) {
	ticker := time.NewTicker(reloadInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if source.fingerprint() == source.seen {
			continue
		}
		if err := p.reload(ctx, source, resources, out); err != nil && ctx.Err() == nil {
			fmt.Fprintf(out, "\nNot reloaded; the last good version goes on:\n%s\n", err)
		}
	}
}

func (p *process) reload(ctx context.Context, source *devSource, resources *catalog.Catalog, out io.Writer) error {
	documents, err := source.load()
	if err != nil {
		return err
	}
	changes, err := p.store.Apply(ctx, documents, false)
	if err != nil {
		return err
	}
	if err := resources.Refresh(ctx); err != nil {
		return err
	}
	var changed []string
	for _, change := range changes {
		if change.Action != "unchanged" {
			changed = append(changed, change.Ref.String())
		}
	}
	if len(changed) == 0 {
		return nil
	}
	if err := p.resetRecentSessions(ctx); err != nil {
		return err
	}
	printFindings(out, documents)
	fmt.Fprintf(out, "\nReloaded %s. Your next message starts over.\n", strings.Join(changed, ", "))
	return nil
}

// resetRecentSessions lets an author see an edit at once, where a customer would finish on the old version.
func (p *process) resetRecentSessions(ctx context.Context) error {
	chats, err := p.store.Chats(ctx, store.ChatQuery{Limit: 50})
	if err != nil {
		return err
	}
	for _, chat := range chats {
		seq, err := p.store.LastSeq(ctx, chat.ID)
		if err != nil {
			return err
		}
		conversation := choreo.Conversation{SessionID: topology.SessionID(chat.ChannelType, chat.ID), Chat: chat.Known(), LastSeq: seq}
		if err := p.bus.Reclaim(ctx, rand.Text(), conversation, event.Flow{Kind: event.KindReset}); err != nil {
			return err
		}
	}
	return nil
}
