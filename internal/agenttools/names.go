package agenttools

import (
	"fmt"
	"hash/crc32"
	"regexp"
)

// maxNameLength and unfit are what providers allow in a function's name.
const maxNameLength = 64

var unfit = regexp.MustCompile(`[^A-Za-z0-9_-]`)

// functionName keeps a name that models accept. Any other gets a checksum, so that two do not become one.
func functionName(name string) string {
	fit := unfit.ReplaceAllString(name, "_")
	if fit == name && len(name) <= maxNameLength {
		return name
	}
	suffix := fmt.Sprintf("_%06x", crc32.ChecksumIEEE([]byte(name))>>8)
	return fit[:min(len(fit), maxNameLength-len(suffix))] + suffix
}
