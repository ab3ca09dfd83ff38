package llm

// No provider's tokenizer is at hand, so sizes are estimates that err on the large side for prose.
const (
	bytesPerToken = 3
	itemTokens    = 8
	imageTokens   = 1500
	// A page of a PDF is sent as its text and its picture.
	pdfBytesPerToken = 100
)

// Tokens estimates what an item takes of the context.
func (i Item) Tokens() int {
	tokens := itemTokens + (len(i.Text)+len(i.Name)+len(i.Arguments)+len(i.Raw))/bytesPerToken
	for _, file := range i.Files {
		if tokens += imageTokens; file.MimeType == "application/pdf" {
			tokens += int(file.Size / pdfBytesPerToken)
		}
	}
	return tokens
}

// Tokens estimates a request's input.
func (r Request) Tokens() int {
	tokens := len(r.Instructions) / bytesPerToken
	for _, tool := range r.Tools {
		tokens += itemTokens + (len(tool.Name)+len(tool.Description)+len(tool.Parameters))/bytesPerToken
	}
	for _, item := range r.Items {
		tokens += item.Tokens()
	}
	return tokens
}
