package igapi

import (
	"context"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox/instagram"
)

func TestANameThatComesLateIsStoredAndRemembered(t *testing.T) {
	f := newFixture(t)
	f.wrote(time.Now())
	slow := make(chan struct{})
	f.meta.FailProfiles(instagram.Fault{Block: slow})
	if name := f.Names.of(t.Context(), nil, f.channel, "5"); name != "" {
		t.Fatalf("Meta has not answered, yet the name is %q", name)
	}
	close(slow)
	if stored := <-f.named; stored.Name != "Ana" || stored.Address.UserID != "5" || stored.Channel != "gram" {
		t.Errorf("stored %+v", stored)
	}
	if name := f.Names.of(t.Context(), nil, f.channel, "5"); name != "Ana" || f.meta.ProfileLookUps() != 1 {
		t.Errorf("the name is %q after %d look-ups", name, f.meta.ProfileLookUps())
	}
}

func TestWebhooksThatWaitForOneNameKeepTheirOrder(t *testing.T) {
	f := newFixture(t)
	f.meta.FailProfiles(instagram.Fault{Block: make(chan struct{})})
	first, answerFirst := context.WithCancel(t.Context())
	defer answerFirst()
	for range 2 { // two messages in one body
		if _, ahead := f.Names.join(first, f.channel, "5"); ahead != nil {
			t.Fatal("the first webhook waits for another")
		}
	}
	if _, ahead := f.Names.join(t.Context(), f.channel, "5"); ahead != first.Done() {
		t.Fatal("the second webhook does not wait for the first")
	}
}
