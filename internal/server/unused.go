package server

import (
	"net"
	"net/http"
	"sync"
)

// unusedConnections are those on which a client has sent nothing, such as a
// pool's spare. Left to itself, a shutdown would wait five seconds for them.
type unusedConnections struct{ set sync.Map }

func (u *unusedConnections) track(conn net.Conn, state http.ConnState) {
	if state == http.StateNew {
		u.set.Store(conn, nil)
	} else {
		u.set.Delete(conn)
	}
}

func (u *unusedConnections) close() {
	for conn := range u.set.Range {
		_ = conn.(net.Conn).Close()
	}
}
