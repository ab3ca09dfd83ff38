package markdown

import (
	"regexp"
	"strings"
)

const (
	pixCode = `000201[^\n]*?6304[0-9A-Fa-f]{4}\b`
	// webAddress leaves out the marks and the punctuation that follow it.
	webAddress = `(?:https?://|www\.)[^\s<>"|\])]*[^\s<>"|\])*_~.,;:!?]`
	maskedCPF  = `[\d*]{3}\.[\d*]{3}\.[\d*]{3}-[\d*]{2}`
	// inWord is such as 2*3, 10~20, 5555****1234 and a***@mail.example.
	inWord = `[\pL\pN](?:[*~][\pL\pN]+|\*{3,}\d+|\*{3,}@)+`
)

var (
	literalPattern = regexp.MustCompile(pixCode + "|" + webAddress + "|" + maskedCPF + "|" + inWord)
	barePattern    = regexp.MustCompile(pixCode + `|(?:https?://|www\.)\S*[^\s)]$`)

	// The stand-ins are noncharacters, which Unicode sets aside for a program's own use.
	hider    = strings.NewReplacer(`\*`, "\ufdd0", `\_`, "\ufdd1", `\~`, "\ufdd2", "*", "\ufdd0", "_", "\ufdd1", "~", "\ufdd2")
	restorer = strings.NewReplacer("\ufdd0", "*", "\ufdd1", "_", "\ufdd2", "~")
)

// protect hides from the parser the characters that look like marks, and are data.
func protect(text string) string { return literalPattern.ReplaceAllStringFunc(text, hider.Replace) }

func restore(text string) string { return restorer.Replace(text) }

// mustStayBare reports whether marks would be copied with a Pix code, or taken for the end of an address.
func mustStayBare(line string) bool { return barePattern.MatchString(line) }
