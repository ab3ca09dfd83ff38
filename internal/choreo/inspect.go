package choreo

// Event is what the output carries. It lets a handler be tested without Redis.
func (o Output) Event() any { return o.event }

// Key is what the output is ordered by.
func (o Output) Key() string { return o.key }
