package deadletters

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/flowai/flowai/internal/printable"
)

// causeWidth is how many characters of a cause a list shows.
const causeWidth = 100

// PrintList writes a line for each letter, for a terminal.
func PrintList(w io.Writer, letters []DeadLetter) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tAT\tSTREAM\tGROUP\tSTATUS\tCAUSE")
	for _, l := range letters {
		status, cause := StatusOpen, []rune(strings.Join(strings.Fields(l.Cause), " "))
		if !l.ReplayedAt.IsZero() {
			status = StatusReplayed
		}
		if len(cause) > causeWidth {
			cause = append(cause[:causeWidth-1], '…')
		}
		cells := []string{l.ID, l.CreatedAt.Format(time.RFC3339), cmp.Or(strings.TrimPrefix(l.Stream, "stream:"), NoStream), cmp.Or(l.Group, "-"), status, string(cause)}
		for i, cell := range cells {
			cells[i] = printable.Line(cell)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

// Print writes all of the letter, for a terminal.
func (l DeadLetter) Print(w io.Writer) error {
	var replayed string
	if !l.ReplayedAt.IsZero() {
		replayed = l.ReplayedAt.Format(time.RFC3339)
	}
	const margin = "          "
	for _, field := range [][2]string{
		{"ID", l.ID}, {"At", l.CreatedAt.Format(time.RFC3339)}, {"Replayed", replayed},
		{"Stream", cmp.Or(l.Stream, "none, so it cannot be replayed")}, {"Group", l.Group}, {"Key", l.Key}, {"Chat", l.ChatID},
		{"Attempts", fmt.Sprint(l.Attempts)}, {"Cause", l.Cause}, {"Payload", l.Payload},
	} {
		if field[1] == "" {
			continue
		}
		if _, err := fmt.Fprintf(w, "%-*s%s\n", len(margin), field[0], printable.Lines(field[1], margin)); err != nil {
			return err
		}
	}
	return nil
}
