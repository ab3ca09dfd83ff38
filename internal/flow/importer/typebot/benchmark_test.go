package typebot_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/flow/importer"
)

func BenchmarkImport500Groups(b *testing.B) {
	var short strings.Builder
	short.WriteString("version: '6'\nvariables: [name, score]\ngroups:\n")
	for i := range 500 {
		fmt.Fprintf(&short, `  G%d:
    - Hello, {{name}}
    - {type: text input, options: {variableId: name}}
    - {type: Set variable, options: {variableId: score, expressionToEvaluate: "{{score}} + {{name}}.length"}}
    - {type: choice input, items: [{content: Back, to: G0}, {content: Next, to: G%d}]}
`, i, i+1)
	}
	file := importer.File{Name: "large.json", Data: expand(b, "large", []byte(short.String()))}
	for b.Loop() {
		mustImport(b, file)
	}
}
