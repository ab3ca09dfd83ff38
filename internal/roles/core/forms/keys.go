package forms

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	keyBits = 2048
	// keptKeys outlast a registration: phones go on using the key that they have until it is refused.
	keptKeys = 3
)

// FormKey is the public half of a registered key.
type FormKey struct {
	PublicKey string `json:"publicKey" doc:"In PEM, as Meta now has it."`
}

// registerKey stores the key before Meta hears of it, and forgets an older one
// only after Meta has taken it. So whichever key Meta has, however this ends, we have too.
func (f Forms) registerKey(ctx context.Context, path *rest.WhatsAppPath) (FormKey, error) {
	channel, err := path.Find(ctx, f.Channels)
	if err != nil {
		return FormKey{}, err
	}
	private, public, err := newKey()
	if err != nil {
		return FormKey{}, err
	}
	id := ids.New(f.Now())
	if err := f.Store.ChangeFormKeys(ctx, channel.PhoneNumberID, func(keys map[string]string) { keys[id] = private }); err != nil {
		return FormKey{}, err
	}
	refusal := f.upload(ctx, channel, public)
	if !errors.Is(refusal, meta.ErrInDoubt) {
		err = f.Store.ChangeFormKeys(ctx, channel.PhoneNumberID, func(keys map[string]string) {
			if refusal != nil {
				delete(keys, id)
				return
			}
			byAge := slices.Sorted(maps.Keys(keys))
			for _, old := range byAge[:max(len(byAge)-keptKeys, 0)] {
				delete(keys, old)
			}
			keys[id] = private
		})
	}
	if err != nil {
		f.Log.Warn("cannot delete form keys that are no longer needed; the next registration will", telemetry.IDs(ctx), zap.Error(err))
	}
	if refusal != nil {
		return FormKey{}, rest.FromMeta(refusal)
	}
	return FormKey{PublicKey: public}, nil
}

func newKey() (private, public string, err error) {
	key, err := rsa.GenerateKey(rand.Reader, keyBits)
	if err != nil {
		return "", "", err
	}
	encoded, err := x509.MarshalPKIXPublicKey(&key.PublicKey)
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})),
		string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: encoded})), err
}

func (f Forms) upload(ctx context.Context, channel *resource.Channel, public string) error {
	var answer struct{ Success bool }
	err := f.Graph.Do(ctx, meta.Request{
		Method: http.MethodPost, Path: channel.PhoneNumberID + "/whatsapp_business_encryption", Token: channel.AccessToken.Reveal(),
		ContentType: "application/x-www-form-urlencoded", Body: strings.NewReader(url.Values{"business_public_key": {public}}.Encode()),
	}, &answer)
	refusal, refused := errors.AsType[*meta.Refusal](err)
	switch {
	case refused && refusal.HTTPStatus >= http.StatusInternalServerError: // Meta may have failed after storing it
		return fmt.Errorf("%w: %w", meta.ErrInDoubt, err)
	case err == nil && !answer.Success:
		return fmt.Errorf("%w: it did not confirm the key", meta.ErrInDoubt)
	}
	return err
}
