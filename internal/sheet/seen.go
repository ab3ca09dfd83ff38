package sheet

import (
	"strconv"

	"github.com/flowai/flowai/internal/message"
)

// seenPhones has the line of each phone, whatever its form. Keeping the last
// nine digits apart from those before them halves the memory of a long list.
type seenPhones map[uint32]map[uint32]int32

// add gives the line on which a phone was first seen, if it has been.
func (s seenPhones) add(phone string, line int) (first int, repeated bool) {
	number, _ := strconv.ParseUint(message.CanonicalPhone(phone), 10, 64) // digits of E.164
	prefix, rest := uint32(number/1e9), uint32(number%1e9)
	if s[prefix] == nil {
		s[prefix] = map[uint32]int32{}
	}
	if first, repeated := s[prefix][rest]; repeated {
		return int(first), true
	}
	s[prefix][rest] = int32(line)
	return 0, false
}
