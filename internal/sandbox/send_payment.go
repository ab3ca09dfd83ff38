package sandbox

import (
	"cmp"
	"regexp"
	"slices"
)

const maxItemName = 60

var orderReferencePattern = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,60}$`)

type money struct{ Value, Offset int64 }

func (m money) inCents() bool { return m.Offset == 100 && m.Value >= 0 }

type pixSetting struct {
	Type string
	Pix  struct {
		Code, Key string
		Merchant  string `json:"merchant_name"`
		KeyType   string `json:"key_type"`
	} `json:"pix_dynamic_code"`
}

type order struct {
	Status        string
	Subtotal, Tax money
	Items         []struct {
		RetailerID string `json:"retailer_id"`
		Name       string
		Amount     money
		Quantity   int64
	}
}

// readPayment takes an order of Meta's Payments API for Brazil, if it is to be paid by Pix.
func readPayment(raw []byte, message *Message) *refusal {
	var action struct {
		Name       string
		Parameters struct {
			Type, Currency string
			Reference      string       `json:"reference_id"`
			PaymentType    string       `json:"payment_type"`
			Settings       []pixSetting `json:"payment_settings"`
			Total          money        `json:"total_amount"`
			Order          order
		}
	}
	if problem := decodeStrictly(raw, &action); problem != nil {
		return problem
	}
	p := action.Parameters
	switch {
	case action.Name != "review_and_pay" || p.PaymentType != "br" || p.Currency != "BRL":
		return refuse(codeInvalidParameter, "action.name must be review_and_pay, payment_type br and currency BRL")
	case p.Type != "digital-goods" && p.Type != "physical-goods":
		return refuse(codeInvalidValue, "type must be digital-goods or physical-goods")
	case !orderReferencePattern.MatchString(p.Reference):
		return refuse(codeInvalidValue, "reference_id must be 1 to 60 letters, digits, underscores, dashes and dots")
	case len(p.Settings) != 1 || p.Settings[0].Type != "pix_dynamic_code":
		return refuse(codeInvalidParameter, "the sandbox takes one payment setting, of the type pix_dynamic_code")
	case !p.Total.inCents() || p.Total.Value != p.Order.Subtotal.Value+p.Order.Tax.Value:
		return refuse(codeInvalidValue, "total_amount must be the subtotal and the tax, with the offset 100")
	}
	message.Payment = &Payment{Cents: p.Total.Value}
	return cmp.Or(p.Settings[0].read(message.Payment), p.Order.read(message.Payment))
}

func (s pixSetting) read(payment *Payment) *refusal {
	payment.Code, payment.Merchant = s.Pix.Code, s.Pix.Merchant
	if s.Pix.Code == "" || s.Pix.Merchant == "" || s.Pix.Key == "" {
		return refuse(codeMissingParameter, "pix_dynamic_code needs code, merchant_name and key")
	}
	if !slices.Contains([]string{"CPF", "CNPJ", "EMAIL", "PHONE", "EVP"}, s.Pix.KeyType) {
		return refuse(codeInvalidValue, "key_type must be CPF, CNPJ, EMAIL, PHONE or EVP")
	}
	return nil
}

func (o order) read(payment *Payment) *refusal {
	var sum int64
	for _, item := range o.Items {
		if item.RetailerID == "" || !item.Amount.inCents() || item.Amount.Value == 0 || item.Quantity < 1 {
			return refuse(codeMissingParameter, "an item needs retailer_id, a quantity, and an amount with the offset 100")
		}
		if problem := checkRequired("item.name", item.Name, maxItemName); problem != nil {
			return problem
		}
		sum += item.Amount.Value * item.Quantity
		payment.Items = append(payment.Items, item.Name)
	}
	switch {
	case o.Status != "pending" || len(o.Items) == 0 || !o.Tax.inCents():
		return refuse(codeInvalidParameter, "an order is pending, and has items and a tax, which may be zero")
	case !o.Subtotal.inCents() || o.Subtotal.Value != sum:
		return refuse(codeInvalidValue, "subtotal must be the sum of the items, with the offset 100")
	}
	return nil
}
