package realtime

import (
	"sync"

	"github.com/gorilla/websocket"
)

const shuttingDown = "the server is shutting down"

type socketSet map[*socket]struct{}

// rooms holds a process's sockets. Nothing that is done under its lock waits for a client.
type rooms struct {
	mu      sync.Mutex
	members map[string]socketSet
	all     socketSet
	// listening is set once the process hears broadcasts.
	listening, closed bool
}

func readyFrame() []byte { return eventFrame([]byte(`["` + Ready + `"]`)) }

func (r *rooms) join(s *socket) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		s.end(websocket.CloseGoingAway, shuttingDown)
		return
	}
	r.all[s] = struct{}{}
	for _, room := range s.rooms {
		if r.members[room] == nil {
			r.members[room] = socketSet{}
		}
		r.members[room][s] = struct{}{}
	}
	if r.listening {
		s.send(readyFrame())
	}
}

func (r *rooms) leave(s *socket) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.all, s)
	for _, room := range s.rooms {
		if delete(r.members[room], s); len(r.members[room]) == 0 {
			delete(r.members, room)
		}
	}
}

// resume tells everybody to catch up.
func (r *rooms) resume() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.listening = true
	frame := readyFrame()
	for s := range r.all {
		s.send(frame)
	}
}

// each visits the members of the named rooms, once each.
func (r *rooms) each(names []string, visit func(*socket)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	visited := socketSet{}
	for _, name := range names {
		for s := range r.members[name] {
			if _, again := visited[s]; !again {
				visited[s] = struct{}{}
				visit(s)
			}
		}
	}
}

func (r *rooms) count(name string) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.members[name])
}

// shut ends every socket, and those that are still to join.
func (r *rooms) shut() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	for s := range r.all {
		s.end(websocket.CloseGoingAway, shuttingDown)
	}
}
