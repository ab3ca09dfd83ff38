package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fileOf(tb testing.TB, content string) *os.File {
	file := must(os.Create(filepath.Join(tb.TempDir(), "list")))
	tb.Cleanup(func() { _ = file.Close() })
	must(file.WriteString(content))
	return file
}

// read describes a list: its keys, and then each row, with its phone in place of the cell. A refusal is the last line.
func read(t *testing.T, content string, options Options) (described []string) {
	r, err := Open(fileOf(t, content), options)
	if err == nil {
		defer r.Close()
		var keys []string
		for _, column := range r.Columns() {
			keys = append(keys, column.Key)
		}
		described = append(described, strings.Join(keys, "|"))
	}
	for err == nil {
		var row Row
		if row, err = r.Next(); row.Rejection != nil {
			described = append(described, strings.TrimSuffix(fmt.Sprint(row.Line, " ", row.Rejection.Reason, " ", row.Rejection.FirstLine), " 0"))
		} else if err == nil {
			row.Values[r.layout.phone] = row.Phone
			described = append(described, strings.Join(row.Values, "|"))
		}
	}
	if refusal, refused := errors.AsType[*Error](err); refused {
		return append(described, fmt.Sprint(refusal.Cause, ": ", refusal))
	} else if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return described
}

func expect(t *testing.T, name string, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s:\n%s", name, diff)
	}
}

const clean = "nome,telefone,endereço\nJoão,5511988880001,São Paulo\nInês,5531988880002,Sé\n"

var cleanRows = []string{"nome|telefone|endereco", "João|5511988880001|São Paulo", "Inês|5531988880002|Sé"}

func TestAListReadsTheSameHoweverItWasSaved(t *testing.T) {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	in := func(e encoding.Encoding, text string) string { return must(e.NewEncoder().String(text)) }
	for name, content := range map[string]string{
		"clean":                  clean,
		"BOM":                    "\ufeff" + clean,
		"semicolons":             with(",", ";"),
		"tabs":                   with(",", "\t"),
		"bars":                   with(",", "|"),
		"Windows-1252":           in(charmap.Windows1252, with(",", ";", "\n", "\r\n")),
		"Excel's Unicode text":   in(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), with(",", "\t", "\n", "\r\n")),
		"Mac line ends":          with("\n", "\r"),
		"no last line end":       strings.TrimSpace(clean),
		"a title":                "Clientes de março\nExportado em:,01/03/2026\n\n" + clean,
		"a padded title":         "Lista de telefones;;\n;;\n" + with(",", ";"),
		"a title with a phone":   "Loja Centro,(11) 3333-0001\n" + clean,
		"Excel's separator line": "sep=;\n" + with(",", ";"),
		"empty rows":             "\n,,\n" + with("\n", "\n\n , ,\n"),
		"empty columns":          with("\n", ",,\n"),
		"letter case":            with("nome,telefone,endereço", "NOME, Telefone ,ENDEREÇO"),
		"quotes and spaces":      with("João", `"João"`, ",São Paulo", `, "São Paulo"`, "Inês", "\u00a0Inês "),
		"unseen characters":      with("São Paulo", "São\u00a0Paulo", "Inês", "Inês\x00"),
		"phones as typed":        with("5511988880001", "(11) 98888-0001", "5531988880002", "+55 31 8888 0002"),
		"phones kept as text":    with("5511988880001", `="11988880001"`, "5531988880002", "'+5531988880002"),
	} {
		expect(t, name, read(t, content, Options{}), cleanRows...)
	}
}

func TestColumnsAreFoundAndRowsAreJudged(t *testing.T) {
	for _, c := range []struct {
		name, content, phoneColumn string
		want                       []string
	}{
		{"no header", "Ana,11988880001\nBia,11988880002", "", []string{"column_1|column_2", "Ana|5511988880001", "Bia|5511988880002"}},
		{"no header and a bad first row", "Ana,98888-000\nBia,11988880002", "", []string{"column_1|column_2", "1 invalid_phone", "Bia|5511988880002"}},
		{"one column under a title", "Lista de telefones\nCelular\n5,51199E+12\n11988880001\n", "", []string{"celular", "3 mangled_phone", "5511988880001"}},
		{"an unusual header", "quem,onde ligar\nAna,não tem\nBia,11988880002", "", []string{"quem|onde ligar", "2 invalid_phone", "Bia|5511988880002"}},
		{"a tax number like a phone", "cpf,fixo tel,WhatsApp\n11987654321,1133330001,11988880001", "", []string{"cpf|fixo tel|whatsapp", "11987654321|1133330001|5511988880001"}},
		{"a chosen column", "a,Número\n11988880001,11988880002", "NÚMERO", []string{"a|numero", "11988880001|5511988880002"}},
		{"headers alike", "Nome,nome,,fone\na,b,c,11988880001", "", []string{"nome|nome_2|column_3|fone", "a|b|c|5511988880001"}},
		{"decimal commas", "fone;valor\n11988880001;1,50\n11988880002;2,50", "", []string{"fone|valor", "5511988880001|1,50", "5511988880002|2,50"}},
		{"rows long and short", "fone,a,b\n11988880001,\"x\ny\",Ana \"Aninha\"\n11988880002,Rua A, 1,z\n11988880003\n,x", "",
			[]string{"fone|a|b", "5511988880001|x\ny|Ana \"Aninha\"", "4 extra_cells", "5511988880003||", "6 no_phone"}},
		{"one phone in two forms", "fone\n31988880001\n553188880001\n+5215512345678\n+52 55 1234 5678\n+5491123456789\n+541123456789\n3133330001", "",
			[]string{"fone", "5531988880001", "3 duplicate 2", "525512345678", "5 duplicate 4", "5491123456789", "7 duplicate 6", "553133330001"}},
	} {
		expect(t, c.name, read(t, c.content, Options{PhoneColumn: c.phoneColumn}), c.want...)
	}
}

func TestARefusalSaysWhatToDo(t *testing.T) {
	for _, c := range []struct {
		content string
		options Options
		cause   Cause
		says    string
	}{
		{"", Options{}, Empty, "no rows"},
		{"nome,telefone\n,\n", Options{}, Empty, "no rows under it"},
		{"nome,cidade\nAna,Sé", Options{}, NoPhoneColumn, "phoneColumn: nome, cidade"},
		{"a,b\n11988880001,11988880002", Options{}, NoPhoneColumn, "more than one"},
		{clean, Options{PhoneColumn: "zap"}, NoPhoneColumn, "no column zap"},
		{clean, Options{DefaultRegion: "Brasil"}, WrongOption, "such as BR"},
		{"nome,fone\nAna,11988880001\n\"Bia,11988880002\nCaio,11988880003\n", Options{}, Malformed, "line 3 opens a quote"},
		{clean + strings.Repeat("x", 2*maxRowBytes), Options{}, Malformed, "after line 3"},
		{"fone" + strings.Repeat(",a", MaxColumns) + "\n11988880001", Options{}, TooLarge, "201 columns"},
		{"fone\n" + strings.Repeat("11988880001\n", MaxRows+headRows), Options{}, TooLarge, "1,000,000 rows"},
		{"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00", Options{}, WrongFormat, "(.xls)"},
		{"<html><table>", Options{}, WrongFormat, "web page"},
		{"%PDF-1.4", Options{}, WrongFormat, "PDF"},
		{"\x89PNG\r\n\x1a\n\x00\x00\x00", Options{}, WrongFormat, "save it as XLSX or CSV"},
		{archiveOf(map[string]uint64{"content.xml": 1}), Options{}, WrongFormat, "(.ods)"},
		{archiveOf(map[string]uint64{"xl/worksheets/sheet1.xml": MaxUnpackedBytes + 1}), Options{}, TooLarge, "unpacks to over 1024 MB"},
		{archiveOf(map[string]uint64{"xl/worksheets/sheet1.xml": 1, "xl/media/a.png": maxInMemory}), Options{}, TooLarge, "pictures"},
		{"PK\x03\x04 and no more", Options{}, Malformed, "damaged"},
	} {
		// Each is refused before its first row.
		if got := read(t, c.content, c.options); len(got) != 1 || !strings.HasPrefix(got[0], string(c.cause)) || !strings.Contains(got[0], c.says) {
			t.Errorf("%.40q: got %.200q; want %s, saying %q", c.content, got[0], c.cause, c.says)
		}
	}
}

func TestTheLastRowWithinTheLimitIsReadAndTheNextRefused(t *testing.T) {
	r := must(Open(fileOf(t, clean), Options{}))
	r.report.Rows = MaxRows - 1
	must(r.Next())
	if _, err := r.Next(); err == nil || !strings.Contains(err.Error(), "1,000,000 rows") {
		t.Errorf("got %v", err)
	}
}

func TestASpoolLeavesNoFileBehind(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	_, declared := Spool(strings.NewReader(clean), MaxBytes+1)
	_, cut := Spool(iotest.ErrReader(io.ErrUnexpectedEOF), -1)
	upload := must(Spool(strings.NewReader(clean), -1))
	first := must(must(Open(upload.File, Options{})).Next())
	expect(t, "the spools", []string{fmt.Sprint(declared), fmt.Sprint(cut), first.Phone, fmt.Sprint(upload.Close(), must(os.ReadDir(folder)))},
		errTooLarge().Error(), "the file did not arrive whole; send it again", "5511988880001", "<nil> []")
}

func TestWhatIsWrittenHoldsNoFormulaAndReadsBackTheSame(t *testing.T) {
	var out bytes.Buffer
	w := NewWriter(&out)
	cells := []string{"+5511988880001", "=1+1", "@a", "-2", `x;=2 "y"`, "João"}
	if err := errors.Join(w.Write("fone", "a", "b", "c", "d", "e"), w.Write(cells...), w.Flush()); err != nil {
		t.Fatal(err)
	}
	expect(t, "the file", []string{out.String()}, "\ufefffone,a,b,c,d,e\r\n'+5511988880001,'=1+1,'@a,'-2,\"x;=2 \"\"y\"\"\",João\r\n")
	expect(t, "its rows", read(t, out.String(), Options{}), "fone|a|b|c|d|e", strings.Join(cells, "|")[1:])
}
