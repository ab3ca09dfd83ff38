package forms

import (
	"context"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

func openStore(t *testing.T) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), store.Options{URL: "sqlite://" + filepath.Join(t.TempDir(), "flowai.db"), Key: make([]byte, 32), Now: time.Now})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

type oneChannel struct{}

func (oneChannel) Channel(context.Context, string) (*resource.Channel, error) {
	return &resource.Channel{Type: resource.ChannelWhatsApp, PhoneNumberID: "1"}, nil
}

func TestWhicheverKeyMetaHasIsKept(t *testing.T) {
	var mu sync.Mutex
	var status int
	var metas string
	graph := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if status != http.StatusBadRequest {
			metas = r.PostFormValue("business_public_key")
		}
		w.WriteHeader(status)
		_, _ = w.Write([]byte(`{"success":true,"error":{"code":1}}`))
	}))
	defer graph.Close()
	s := openStore(t)
	f := Forms{Store: s, Channels: oneChannel{}, Graph: meta.NewGraph(graph.URL), Log: zap.NewNop(), Now: time.Now}

	// After a 500, Meta has taken the key without saying so.
	for i, step := range []struct{ status, kept int }{{400, 0}, {200, 1}, {400, 1}, {500, 2}, {500, 3}, {500, 4}, {200, keptKeys}} {
		mu.Lock()
		status = step.status
		mu.Unlock()
		_, refusal := f.registerKey(t.Context(), &rest.WhatsAppPath{})
		keys, err := s.FormKeys(t.Context(), "1")
		if err != nil || (refusal == nil) != (step.status == http.StatusOK) || len(keys) != step.kept {
			t.Fatalf("step %d: %d keys, after %v and %v", i, len(keys), refusal, err)
		}
		mu.Lock()
		usable := metas == ""
		for _, private := range keys {
			block, _ := pem.Decode([]byte(private))
			key, _ := x509.ParsePKCS1PrivateKey(block.Bytes)
			public, _ := x509.MarshalPKIXPublicKey(&key.PublicKey)
			usable = usable || metas == string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: public}))
		}
		mu.Unlock()
		if !usable {
			t.Fatalf("step %d: no stored key is Meta's", i)
		}
	}
}

func TestLateBadNewsRaisesNoAlertAndOldRecordsArePruned(t *testing.T) {
	s, now := openStore(t), time.Now()
	f := Forms{Store: s, Now: time.Now}
	judge := func(state string, age time.Duration) int {
		outcome, err := f.followUp(t.Context(), delivery{Event: event.WAFlowLog{
			ID: state, Kind: event.FormHealth, FlowID: "77", Action: "ENDPOINT_LATENCY", Data: []byte(`{"alert_state":"` + state + `"}`), At: now.Add(-age),
		}})
		if err != nil {
			t.Fatal(err)
		}
		return len(outcome.Emit)
	}
	if recovered, late := judge("DEACTIVATED", time.Minute), judge("ACTIVATED", time.Hour); recovered != 1 || late != 0 {
		t.Errorf("the recovery made %d notifications, and the late news %d", recovered, late)
	}
	if err := s.PruneFormLogs(t.Context(), now.Add(-2*time.Minute)); err != nil {
		t.Fatal(err)
	}
	if left, err := s.FormLogs(t.Context(), store.FormLogQuery{Limit: 5}); err != nil || len(left) != 1 || left[0].ID != "DEACTIVATED" {
		t.Errorf("left %+v, %v", left, err)
	}
}
