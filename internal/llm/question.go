package llm

import "math"

// Target is a model at a provider.
type Target struct {
	Provider string `json:"provider,omitempty" jsonschema_description:"A Provider. By default, that of FLOWAI_LLM_BASE_URL."`
	Model    string `json:"model"`
}

// Micros is money, in millionths of a US dollar.
type Micros int64

// Dollars converts.
func Dollars(amount float64) Micros { return Micros(math.Round(amount * 1e6)) }

// Question is a request with all that decides who answers it, and who pays.
type Question struct {
	Request
	// Targets are tried in order.
	Targets []Target
	Bill    Bill
}

// What a call was for.
const (
	ForTurn          = "turn"
	ForTranscription = "transcription"
	ForSummary       = "summary"
	ForSuggestion    = "suggestion"
	ForPlayground    = "playground"
)

// Bill says to whom a call is charged.
type Bill struct {
	Purpose, ChatID, TicketID, Agent string
	// ChatLimit and AgentLimit bound what each may spend in a day. Zero is no bound.
	ChatLimit, AgentLimit Micros
}

// Answer is a response, with who gave it. Cost is set after a failure too.
type Answer struct {
	Response
	Target Target
	Cost   Micros
	// Failures are those of the attempts before.
	Failures []string
}
