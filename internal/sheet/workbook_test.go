package sheet

import (
	"archive/zip"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

// archiveOf has only an index, which claims a size for each part.
func archiveOf(parts map[string]uint64) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for name, size := range parts {
		must(archive.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size}))
	}
	must(0, archive.Close())
	return out.String()
}

// workbookOf has a sheet of notes, and then the rows from B3 on, with a number format for each column.
func workbookOf(formats []any, rows ...[]any) string {
	book := excelize.NewFile()
	must(book.NewSheet("Março"))
	must(0, errors.Join(book.SetCellStr("Sheet1", "A1", "Leia antes de usar"), book.SetCellStr("Março", "A1", "Clientes")))
	for i, row := range rows {
		must(0, book.SetSheetRow("Março", fmt.Sprint("B", i+3), &row))
	}
	for i, format := range formats {
		style := excelize.Style{Font: &excelize.Font{Bold: true}}
		if code, isCustom := format.(string); isCustom {
			style.CustomNumFmt = &code
		} else {
			style.NumFmt = format.(int)
		}
		must(0, book.SetCellStyle("Março", fmt.Sprintf("%c3", 'B'+i), fmt.Sprintf("%c%d", 'B'+i, len(rows)+2), must(book.NewStyle(&style))))
	}
	return must(book.WriteToBuffer()).String()
}

func TestAPhoneStoredAsANumberKeepsItsDigitsInAnyFormat(t *testing.T) {
	for _, format := range []any{0, 1, 2, 3, 4, 11, 49, "General", "0.00000E+00", `"+"00\ 00\ 00000\-0000`} {
		content := workbookOf([]any{format}, []any{"Telefone"}, []any{5511988880001}, nil, []any{5511990000000})
		expect(t, fmt.Sprint("format ", format), read(t, content, Options{})[1:], "5511988880001", "6 mangled_phone")
	}
}

func TestAWorkbookIsReadAsItsOwnerSeesIt(t *testing.T) {
	day := time.Date(2026, 3, 4, 9, 30, 0, 0, time.UTC)
	content := workbookOf([]any{0, 14, 22, `"R$"\ #,##0.00`, 4, "00000-000"},
		[]any{"Fone", "Dia", "Hora", "Preço", "Código", "CEP"}, []any{"+55 11 98888-0001", day, day, 1234.5, "1.5", 1310100, nil, "uma nota"})
	const keys = "fone|dia|hora|preco|codigo|cep"
	expect(t, "in Brazil", read(t, content, Options{}), keys, "5511988880001|04/03/2026|04/03/2026 09:30|R$ 1.234,50|1.5|01310-100")
	expect(t, "in the US", read(t, content, Options{DefaultRegion: "us", Sheet: "marco"}), keys, "5511988880001|3/4/2026|3/4/2026 09:30|R$ 1,234.50|1.5|01310-100")
	expect(t, "with no such sheet", read(t, content, Options{Sheet: "Abril"}), `list-option: the workbook has no sheet "Abril"; it has Sheet1, Março`)
	expect(t, "cut short", read(t, content[:len(content)/2], Options{}), "list-malformed: "+errDamaged().Error())
}
