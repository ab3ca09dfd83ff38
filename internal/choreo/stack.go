package choreo

// growStack has a new goroutine's stack copied to the size that a handler needs while it is
// still empty. Growing it from deep inside the handler took a twentieth of a turn's time.
//
//go:noinline
func growStack() byte {
	var room [10 << 10]byte
	return lastOf(room[:])
}

//go:noinline
func lastOf(room []byte) byte { return room[len(room)-1] }
