package choreo

// NextOutputID is the id that the first output of the next checkpoint or outcome
// will have, so that a record can name the message that goes out with it.
func (d Delivery[T]) NextOutputID() string {
	ahead := encoder{job: d.job, memo: d.job.memo}
	return ahead.nextID()
}
