package forms

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/form"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/tool"
)

// outages is an installation whose tool never answers, and whose Redis is away.
type outages struct {
	t            *testing.T
	key          *rsa.PrivateKey
	server       *echo.Echo
	databaseDown bool
}

func newOutages(t *testing.T) *outages {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	o := &outages{t: t, key: key, server: echo.New()}
	endpoints := &Endpoints{
		Catalog: o, Keys: o, StepsTime: 20 * time.Millisecond, Log: zap.NewNop(), Now: time.Now,
		Seal:    func(string, []byte) []byte { return nil },
		Publish: func(context.Context, ...choreo.Output) error { return errors.New("no Redis") },
		Caller: form.Caller{
			Find: func(context.Context, string) (*tool.Tool, error) { return new(tool.Tool), nil },
			Run: func(ctx context.Context, _ *tool.Tool, _ tool.Call) tool.Result {
				<-ctx.Done()
				return tool.Result{Error: "cancelled"}
			},
			Now: time.Now,
		},
	}
	endpoints.Routes(o.server)
	return o
}

func (o *outages) FormEndpoint(_ context.Context, name string) (*resource.FormEndpoint, error) {
	if name != "booking" {
		return nil, catalog.ErrUnknown
	}
	return &resource.FormEndpoint{Definition: form.Definition{ErrorMessage: "Oops", Screens: map[string][]form.Step{
		"PLAIN": {{Show: &form.Show{Screen: "NEXT"}}},
		"SLOW":  {{Tool: &form.Lookup{Call: form.Call{Name: "slow"}}}, {Finish: &form.Finish{}}},
		"DEFER": {{Finish: &form.Finish{}, Deferred: []form.Afterwards{{RecordEvent: &form.Occurrence{Name: "done"}}}}},
	}}}, nil
}

func (o *outages) Channel(context.Context, string) (*resource.Channel, error) {
	return &resource.Channel{Type: resource.ChannelWhatsApp, AppSecret: resource.NewSecret("secret")}, nil
}

func (o *outages) Library(context.Context, func() (flow.Profile, error)) flow.Library { return nil }

func (o *outages) FormKeys(context.Context, string) (map[string]string, error) {
	if o.databaseDown {
		return nil, errors.New("no database")
	}
	return map[string]string{"a": string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(o.key)}))}, nil
}

func (o *outages) post(name, body string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodPost, Path+name, strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("X-Hub-Signature-256", sandbox.Sign("secret", []byte(body)))
	o.server.ServeHTTP(response, request)
	return response
}

func (o *outages) expect(screen, want string) {
	o.t.Helper()
	secret, iv := make([]byte, 16), make([]byte, ivBytes)
	block, _ := aes.NewCipher(secret)
	aead, _ := cipher.NewGCMWithNonceSize(block, ivBytes)
	wrapped, _ := rsa.EncryptOAEP(sha256.New(), rand.Reader, &o.key.PublicKey, secret, nil)
	body, _ := json.Marshal(envelope{Key: wrapped, IV: iv, Data: aead.Seal(nil, iv, []byte(`{"action":"data_exchange","screen":"`+screen+`"}`), nil)})
	response := o.post("booking", string(body))
	sealed, _ := base64.StdEncoding.DecodeString(response.Body.String())
	plaintext, _ := aead.Open(nil, []byte(strings.Repeat("\xff", ivBytes)), sealed, nil)
	if got := fmt.Sprintf("%d %s", response.Code, plaintext); got != want {
		o.t.Errorf("%s: got %s; want %s", screen, got, want)
	}
}

func TestAnOutageCostsOnlyWhatNeedsTheAbsentPart(t *testing.T) {
	const next = `200 {"data":{},"screen":"NEXT"}`
	o := newOutages(t)
	o.databaseDown = true
	o.expect("PLAIN", "503 ")
	o.databaseDown = false
	o.expect("PLAIN", next)
	o.databaseDown = true
	o.expect("PLAIN", next)
	o.expect("SLOW", `200 {"data":{"error_message":"Oops"},"screen":"SLOW"}`)
	o.expect("DEFER", `200 {"data":{"error_message":"Oops"},"screen":"DEFER"}`)
}

func TestWhatIsNoEnvelopeIsRefused(t *testing.T) {
	o := newOutages(t)
	sealed := func(key, iv string) string {
		return fmt.Sprintf(`{"encrypted_aes_key":%q,"encrypted_flow_data":"AAAA","initial_vector":%q}`, key, iv)
	}
	const iv = "AAAAAAAAAAAAAAAAAAAAAA=="
	for _, body := range []string{"", "{}", "text", sealed("not base64!", iv), sealed("AAAA", "AAAA"), sealed("AAAA", iv)} {
		if response := o.post("booking", body); response.Code != 421 || response.Body.Len() > 0 {
			t.Errorf("%q: got %d %s", body, response.Code, response.Body)
		}
	}
	if large, unknown := o.post("booking", strings.Repeat(" ", maxBody+1)).Code, o.post("other", "{}").Code; large != 413 || unknown != 404 {
		t.Errorf("a large body got %d, and an unknown endpoint %d", large, unknown)
	}
}
