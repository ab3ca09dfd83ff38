package metaapi

// accountField translates the news of an account's templates and forms. It reports whether the field is one of those.
func (t *translation) accountField(wabaID, field string, value []byte) bool { return false }
