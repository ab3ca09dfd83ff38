// Package choreo moves work between flowai's roles over Redis Streams, so that
// a role's handler can be plain business logic: a [Delivery] in, an [Outcome] out.
//
// A gateway calls [Bus.Publish]; a role runs [Consumer]s; every process runs
// [Bus.Maintain]. The names of streams and groups are in package topology, and
// their payloads in package event.
//
// # The contract
//
// It holds for any number of processes, any of which, and Redis, may be killed
// or frozen at any moment, provided that Redis syncs every write.
//
// Once. A handler may run more than once for an entry, but exactly one run's
// outcome is committed, all of it or none. What a handler does elsewhere (SQL,
// HTTP) it must make harmless to repeat: by keying it on [Delivery.ID], or by
// noting it with [Delivery.Checkpoint] first. A run that has lost its entry to
// another can commit nothing.
//
// In order. In an ordered group, entries of one key form a lane: the next is not
// handed out until the one before is finished. Lanes do not wait for each other.
//
// In turn. Lanes order one stream, but a conversation moves between three, one
// for each mode. So whatever may change a session is mail in its mailbox, and
// only one mail is out at a time. A customer's message is routed by the mode in
// force when its turn comes, and thus reaches one handler, once, in its place.
//
// Never silently. An error or panic is retried with backoff, holding only its
// own lane, and in the end becomes a dead letter on stream:dead; so does an
// entry that is malformed, or that keeps crashing the process. The lane then
// moves on. An error with a method Outage() that returns true is waited out,
// and counts as no attempt.
//
// Within bounds. A consumer holds a fixed number of entries; the rest wait in
// Redis. An entry is deleted when every group of its stream has finished it. A
// full Redis refuses [Bus.Publish] but goes on draining. Idle sessions expire.
package choreo
