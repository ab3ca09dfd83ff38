// Package localredis provides the Redis of an installation that names none.
//
// A data folder has at most one such server at a time. Other processes of the
// same user reach it through Find.
package localredis

import (
	"errors"
	"sync"
)

var (
	// ErrNotInstalled means that there is no server program that Start could run.
	ErrNotInstalled = errors.New("no usable redis-server or valkey-server")
	// ErrInUse means that another process runs the data folder's Redis.
	ErrInUse = errors.New("another flowai is running on this data folder")
)

// Server is a running embedded Redis.
type Server struct {
	url   string
	close func() error
}

// publish makes a server that answers known to Find. The server owns the folder
// from here on, and stop is called even if publishing fails.
func publish(folder *folder, url string, stop func()) (*Server, error) {
	server := &Server{url: url, close: sync.OnceValue(func() error {
		stop()
		return folder.release()
	})}
	if err := folder.writeURL(url); err != nil {
		return nil, errors.Join(err, server.Close())
	}
	return server, nil
}

// URL returns the address, in the form that redis.ParseURL reads. It may hold
// a password, and stays the same until Close.
func (s *Server) URL() string { return s.url }

// Close stops the server, waits for it, and frees the data folder. It is harmless twice.
func (s *Server) Close() error { return s.close() }
