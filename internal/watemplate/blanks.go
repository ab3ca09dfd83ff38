package watemplate

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// Blanks are what a message must give a template.
type Blanks struct {
	// Header and Body name the variables: numbered ones by their numbers, and others as they come.
	Header, Body []string
	// MediaKind is image, video or document if the header is a file.
	MediaKind string
	// Links says of each button whether it takes the end of a URL.
	Links []bool
}

// BlanksOf reads a stored template's components. What cannot be read has none, and [Render] says so.
func BlanksOf(components string) (b Blanks) {
	var parts []component
	_ = json.Unmarshal([]byte(components), &parts)
	inOrder := func(text string) []string {
		return slices.SortedStableFunc(slices.Values(variables(text)), func(a, b string) int {
			first, _ := strconv.Atoi(a) // a name counts as 0
			second, _ := strconv.Atoi(b)
			return cmp.Compare(first, second)
		})
	}
	for _, part := range parts {
		switch strings.ToUpper(part.Type) {
		case typeHeader:
			if b.Header = inOrder(part.Text); slices.Contains([]string{"image", "video", "document"}, strings.ToLower(part.Format)) {
				b.MediaKind = strings.ToLower(part.Format)
			}
		case typeBody:
			b.Body = inOrder(part.Text)
		case typeButtons:
			for _, button := range part.Buttons {
				b.Links = append(b.Links, strings.Contains(button.URL, "{{"))
			}
		}
	}
	return b
}
