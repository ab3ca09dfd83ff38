package inference

import (
	"context"
	"testing"

	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/resource"
)

type priceList []*resource.ModelPrice

func (p priceList) Prices() []*resource.ModelPrice { return p }

func (priceList) Provider(context.Context, string) (*resource.Provider, error) { return nil, nil }

func TestTheNearestPriceHolds(t *testing.T) {
	s := New(Options{Catalog: priceList{
		{Model: "gpt-5", Input: 1, Output: 1}, {Provider: "azure", Model: "gpt-5", Input: 2, Output: 2}, {Provider: "local", Model: AnyModel}, {Model: AnyModel, Input: 7, Output: 7},
	}})
	for target, want := range map[llm.Target]llm.Micros{
		{Model: "gpt-5"}: 1100, {Provider: "azure", Model: "gpt-5"}: 2200, {Provider: "other", Model: "gpt-5"}: 1100, {Provider: "local", Model: "gpt-5"}: 0,
		{Model: "gpt-5-mini"}: 600*0.25 + 400*0.025 + 100*2, {Model: "new"}: 7700, {Provider: "azure", Model: "new"}: 7700,
	} {
		if got := s.priceOf(target).of(taken{Usage: llm.Usage{Input: 1000, Cached: 400, Output: 100}}); got != want {
			t.Errorf("%v costs %d, want %d", target, got, want)
		}
	}
	if got := s.priceOf(llm.Target{Model: "whisper-1"}).of(taken{seconds: 30}); got != 3000 {
		t.Errorf("half a minute costs %d", got)
	}
	if got := s.priceOf(llm.Target{Model: "gpt-5"}).of(taken{Usage: llm.Usage{Input: -5, Cached: 9, Output: -5}}); got != 0 {
		t.Errorf("a provider's negative count costs %d", got)
	}
}
