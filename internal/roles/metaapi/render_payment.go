package metaapi

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/flowai/flowai/internal/message"
)

// paymentParameters describes an order of one item, to be paid by Pix, to Meta's Payments API for Brazil.
func paymentParameters(messageID, code string, order message.Order) map[string]any {
	type object = map[string]any
	amount := func(cents int64) object { return object{"value": cents, "offset": 100} }
	// Each order needs a reference of its own, which is short and has no punctuation.
	digest := sha256.Sum256([]byte(messageID))
	reference := hex.EncodeToString(digest[:12])
	return object{
		"reference_id": reference, "type": "digital-goods", "payment_type": "br", "currency": "BRL", "total_amount": amount(order.Cents),
		"payment_settings": []object{{
			"type":             "pix_dynamic_code",
			"pix_dynamic_code": object{"code": code, "merchant_name": order.Merchant, "key": order.Key, "key_type": order.KeyType},
		}},
		"order": object{
			"status": "pending", "subtotal": amount(order.Cents), "tax": amount(0),
			"items": []object{{"retailer_id": reference, "name": order.Item, "amount": amount(order.Cents), "quantity": 1}},
		},
	}
}
