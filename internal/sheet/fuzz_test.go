package sheet

import (
	"archive/zip"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/fuzztest"
)

// FuzzText holds that any file is refused with a cause, or read into whole rows with sound phones, each once.
func FuzzText(f *testing.F) {
	for _, seed := range []string{
		clean, "sep=;\r\nLista\r\n\r\n;Nome;Fone\r\n;\"A;\"\"b\"\"\n\";=\"011988880001\"\r\n;B;5,51199E+12;x\r\n",
		"+55 (11) 8888-0001\n11988880001\n", "\xff\xfen\x00\t\x00t\x00e\x00l\x00\n\x00", "nome|celular\rJo\xe3o|11 98888-0001\r",
	} {
		f.Add(seed)
	}
	file := fileOf(f, "")
	f.Fuzz(func(t *testing.T, content string) { checkList(t, file, content) })
}

// FuzzWorkbook holds the same for a workbook with a change in one of its parts, which an archive's checksums would hide from the fuzzer.
func FuzzWorkbook(f *testing.F) {
	whole := workbookOf([]any{0, 14, `"R$"\ #,##0.00;[Red]-0%`}, []any{"Fone", "Dia", "Preço"}, []any{5511988880001, time.Date(2026, 3, 4, 9, 30, 0, 0, time.UTC), 1234.5})
	parts := map[string]string{}
	for _, part := range must(zip.NewReader(strings.NewReader(whole), int64(len(whole)))).File {
		parts[part.Name] = string(must(io.ReadAll(must(part.Open()))))
	}
	names := []string{"xl/worksheets/sheet2.xml", "xl/sharedStrings.xml", "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"}
	for i, name := range names {
		f.Add(uint8(i), parts[name])
	}
	for _, row := range []string{
		`<row r="4"><c t="s"><v>-1</v></c></row>`, `<row r="4"><c s="-1"><v>1</v></c><c s="99"><v>1</v></c></row>`, `<row r="-4"><c r="XFD4"><v>1</v></c></row>`,
		`<row r="4"><c s="2"><v>1e308</v></c><c s="3"><v>NaN</v></c><c s="2"><v>-1</v></c><c t="d"><v>x</v></c></row>`, `<row r="9000000000"></row><row r="9000000001"></row>`,
	} {
		f.Add(uint8(0), strings.Replace(parts[names[0]], "</sheetData>", row+"</sheetData>", 1))
	}
	file := fileOf(f, "")
	f.Fuzz(func(t *testing.T, which uint8, changed string) {
		var content strings.Builder
		archive := zip.NewWriter(&content)
		for name, part := range parts {
			if name == names[int(which)%len(names)] {
				part = changed
			}
			must(io.WriteString(must(archive.CreateHeader(&zip.FileHeader{Name: name})), part))
		}
		must(0, archive.Close())
		checkList(t, file, content.String())
	})
}

var e164Digits = regexp.MustCompile(`^[1-9]\d{6,14}$`)

func checkList(t *testing.T, file *os.File, content string) (rows []Row) {
	must(0, file.Truncate(0))
	must(file.WriteAt([]byte(content), 0))
	fuzztest.Bounded(t, 64, len(content), func() {
		r, err := Open(file, Options{})
		if err == nil {
			defer r.Close()
		}
		seen := map[string]bool{}
		for line := 0; err == nil; {
			var row Row
			if row, err = r.Next(); err != nil {
				break
			}
			fuzztest.Storable(t, row.Values...)
			if row.Line <= line || len(row.Values) != len(r.Columns()) || (row.Rejection == nil) != e164Digits.MatchString(row.Phone) || seen[row.Phone] {
				t.Fatalf("after line %d, under %v: %+v", line, r.Columns(), row)
			}
			rows, line, seen[row.Phone] = append(rows, row), row.Line, row.Phone != ""
		}
		if _, refused := errors.AsType[*Error](err); !refused && !errors.Is(err, io.EOF) {
			t.Fatalf("an error without a cause: %v", err)
		}
	})
	return rows
}

// FuzzWriter holds that an exported list is imported as it was, whatever its cells hold.
func FuzzWriter(f *testing.F) {
	f.Add("=SUM(A1)", "a;\"b\",\nc")
	file := fileOf(f, "")
	f.Fuzz(func(t *testing.T, name, note string) {
		// What reading tidies away need not come back.
		if name != tidy(name) || note != tidy(note) || strings.Contains(name+note, "\r") || len(name+note) > 4096 {
			return
		}
		var content strings.Builder
		w := NewWriter(&content)
		must(0, errors.Join(w.Write("phone", "name", "note"), w.Write("+5511988880001", name, note), w.Write("+5511988880002", note, name), w.Flush()))
		rows := checkList(t, file, content.String())
		if len(rows) != 2 || !slices.Equal(rows[0].Values[1:], []string{name, note}) || !slices.Equal(rows[1].Values[1:], []string{note, name}) {
			t.Fatalf("%q is read as %+v", content.String(), rows)
		}
	})
}
