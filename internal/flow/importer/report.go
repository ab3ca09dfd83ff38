package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/resource"
)

// Report says what was made, what did not carry over, and what is still wanted.
func (r *Result) Report() string {
	var out strings.Builder
	for _, origin := range r.Origins {
		fmt.Fprintf(&out, "%s: %s → Flow/%s\n", origin.File, origin.Format, origin.Flow)
	}
	todo := 0
	for _, f := range r.Findings {
		level := "note"
		if f.Advice != "" {
			level = "to do"
			todo++
		}
		fmt.Fprintf(&out, "\n%s: %s", f.File, level)
		if f.Place != "" {
			fmt.Fprintf(&out, ": %s", f.Place)
		}
		if f.Flow != "" {
			fmt.Fprintf(&out, " → %s", strings.TrimSuffix(f.Flow+"/"+f.Block, "/"))
		}
		fmt.Fprintf(&out, "\n  %s\n", strings.TrimSpace(f.Problem+" "+f.Advice))
	}
	if len(r.Wanted) > 0 {
		out.WriteString("\nThe exports lack these values. Import again with:\n")
	}
	for _, w := range r.Wanted {
		fmt.Fprintf(&out, "  --set %s\n", shellWord(oneLine(w.Name)+"=VALUE"))
	}
	for _, name := range r.Unused {
		fmt.Fprintf(&out, "\nNo export asks for a value named %q.\n", name)
	}
	var counts []string
	made := map[string]int{}
	for _, one := range r.Resources {
		made[one.Ref().Kind]++
	}
	for _, kind := range slices.Backward(resource.Kinds()) {
		if made[kind] > 0 {
			counts = append(counts, plural(made[kind], kind))
		}
	}
	fmt.Fprintf(&out, "\nMade %s", strings.Join(counts, ", "))
	if todo > 0 {
		fmt.Fprintf(&out, ", with %s to do", plural(todo, "thing"))
	}
	return out.String() + ".\n"
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

var plainWord = regexp.MustCompile(`^[\w.=-]+$`)

// shellWord quotes a name from an export, as the line is there to be pasted.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
