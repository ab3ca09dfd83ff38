package choreo

import "time"

// vigilShare is the part of its free slots that a loop sets aside for a vigil, which may last while other work falls due.
const vigilShare = 4

// room is how many more entries the loop may take itself.
func (l *loop) room() int {
	room := l.slots - len(l.inHand)
	if l.vigil != nil {
		room -= l.vigil.take.Want
	}
	return room
}

// watch asks to be woken when there is an entry after the given one, unless it has asked already.
func (l *loop) watch(entry string) {
	if l.vigil != nil {
		return
	}
	v := vigil{after: entry}
	// Only the bus's own connections hear of a failover. The waker's may still be to the old master.
	if l.eager && !l.bus.viaSentinel {
		v.take = stepRequest{Want: min(l.room()/vigilShare, eagerRound), Token: l.bus.newID(), Vigil: true}
	}
	l.vigil = &v
	l.waker.vigils <- v
}

// awake ends the vigil and starts what it took. It returns false if a round must find out what there is.
func (l *loop) awake(a awakening, now time.Time) bool {
	l.noteFreeze(now)
	take := l.vigil.take
	l.vigil = nil
	if take.Want == 0 {
		return false
	}
	if a.reply == nil || take.Token == "" {
		l.beatAt = time.Time{} // to free whatever it took
		return false
	}
	l.start(a.reply.taken, now)
	return true
}

// awakeIfWoken is awake for a loop that has no time to rest.
func (l *loop) awakeIfWoken() {
	if len(l.waker.woken) > 0 {
		l.awake(<-l.waker.woken, l.bus.opts.Now())
	}
}

// noteFreeze sees whether the process was stopped for long. What a vigil took meanwhile may have gone to others since.
func (l *loop) noteFreeze(now time.Time) {
	if l.beatAt.IsZero() || now.Sub(l.beatAt) <= l.bus.opts.Lease/2 {
		return
	}
	l.bus.noteTrouble()
	l.disownVigil()
}

// disownVigil has whatever the vigil takes freed, and not run.
func (l *loop) disownVigil() {
	if l.vigil != nil {
		l.vigil.take.Token = ""
	}
}

// endVigils leaves the loop with all that its waker has taken, or else about to free it.
func (l *loop) endVigils() {
	l.waker.stop()
	l.awakeIfWoken()
	l.vigil = nil
}
