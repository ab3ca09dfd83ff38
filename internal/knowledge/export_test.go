package knowledge

// ReadHere is [Read] in this process, where the fuzzer sees what it covers.
func ReadHere(f File) (Document, error) { return f.read() }
