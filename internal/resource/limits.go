package resource

// Bounds on one file, and so on the time and memory that loading it can take.
const (
	// MaxFileBytes is the size of the largest file.
	MaxFileBytes = 4 << 20
	// MaxDepth is how deeply maps and lists may nest.
	MaxDepth = 32
	// MaxMapKeys is how many keys one map may have.
	MaxMapKeys = 10_000
	// MaxKeyBytes is the length of the longest key.
	MaxKeyBytes = 256
	// MaxEmptyValues is how many keys and list items of a YAML document may
	// have nothing after them.
	MaxEmptyValues = 1000
	// MaxYAMLMarks is how many of YAML's punctuation marks a file may have.
	MaxYAMLMarks = 500_000
	// MaxTabsPerLine is how many tabs a line of YAML may have.
	MaxTabsPerLine = 100
	// MaxAliasBytes is how much YAML aliases may add to a file once expanded.
	MaxAliasBytes = 1 << 20
)

func errTooDeep(line int) *Error {
	return errorAt(line, "maps and lists nest more than %d levels deep", MaxDepth)
}

func errTooManyKeys(line int) *Error {
	return errorAt(line, "a map has more than %d keys", MaxMapKeys)
}

func errKeyTooLong(line int) *Error {
	return errorAt(line, "a key is longer than %d bytes", MaxKeyBytes)
}
