package resource

import "strings"

const yamlMarks = "[]{},:-?&*!#"

// checkText refuses what would be costly even to split into tokens: go-yaml
// spends hundreds of bytes on each token, and reads the rest of the line again
// for each tab in quotes.
func checkText(text string) *Error {
	line, marks, tabs := 1, 0, 0
	for _, char := range text {
		switch {
		case char == '\n':
			line, tabs = line+1, 0
		case char == '\t':
			if tabs++; tabs > MaxTabsPerLine {
				return errorAt(line, "this line has more than %d tabs", MaxTabsPerLine)
			}
		case strings.ContainsRune(yamlMarks, char):
			if marks++; marks > MaxYAMLMarks {
				return errorAt(line, "the file has more than %d of the marks %s: split it", MaxYAMLMarks, yamlMarks)
			}
		}
	}
	return nil
}
