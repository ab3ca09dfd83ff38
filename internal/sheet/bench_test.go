package sheet

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"testing"

	"github.com/nyaruka/phonenumbers"
	"github.com/xuri/excelize/v2"
)

func nthPhone(n int) string { return fmt.Sprintf("(11) 9%04d-%04d", 7000+n/10000, n%10000) }

func BenchmarkAMillionRowsOfCSV(b *testing.B) {
	file := fileOf(b, "nome;telefone;cidade\n")
	out := bufio.NewWriter(file)
	for n := range MaxRows {
		fmt.Fprintf(out, "João %d;%s;São Paulo\n", n, nthPhone(n))
	}
	must(0, out.Flush())
	measure(b, file, MaxRows)
}

func BenchmarkAHundredThousandRowsOfXLSX(b *testing.B) {
	const rows = 100_000
	book, file := excelize.NewFile(), fileOf(b, "")
	out := must(book.NewStreamWriter("Sheet1"))
	must(0, out.SetRow("A1", []any{"nome", "telefone", "cidade"}))
	for n := range rows {
		must(0, out.SetRow(fmt.Sprint("A", n+2), []any{fmt.Sprint("João ", n), 5511970000001 + n, "São Paulo"}))
	}
	must(0, errors.Join(out.Flush(), book.Write(file), book.Close()))
	measure(b, file, rows)
}

// measure reports the heap that is live at the last row, when the most phones are remembered.
func measure(b *testing.B, file *os.File, rows int) {
	var memory runtime.MemStats
	for b.Loop() {
		r := must(Open(file, Options{}))
		var err error
		for err == nil {
			_, err = r.Next()
		}
		runtime.GC()
		runtime.ReadMemStats(&memory)
		if !errors.Is(err, io.EOF) || r.Report().Accepted != rows {
			b.Fatal(err, r.Report().Accepted)
		}
		must(0, r.Close())
	}
	b.ReportMetric(float64(memory.HeapAlloc)/1e6, "live-MB")
}

func BenchmarkAPhone(b *testing.B) {
	written, brazil := nthPhone(1), must(newPhones("BR"))
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			brazil.read(written)
		}
	})
	b.Run("parser", func(b *testing.B) {
		for b.Loop() {
			phonenumbers.IsValidNumber(must(phonenumbers.Parse(written, "BR")))
		}
	})
}
