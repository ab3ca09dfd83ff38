package flow

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/message"
)

// Pix is a Brazilian instant payment. Its short form is the code. With all of
// the other fields, WhatsApp shows it as an order to pay.
type Pix struct {
	Code     string `json:"code" jsonschema_description:"The copia e cola code."`
	Amount   string `json:"amount,omitempty" jsonschema:"oneof_type=string;number" jsonschema_description:"In reais, such as 49.90."`
	Item     string `json:"item,omitempty" jsonschema_description:"What is being paid for."`
	Merchant string `json:"merchant,omitempty" jsonschema_description:"The name of the account's holder."`
	Key      string `json:"key,omitempty" jsonschema:"oneof_type=string;integer" jsonschema_description:"The account's Pix key."`
}

type pixFields Pix

// MarshalJSON writes the shortest form.
func (p Pix) MarshalJSON() ([]byte, error) {
	return marshalTextOr(p.Code, pixFields{Code: p.Code}, pixFields(p))
}

// UnmarshalJSON reads a code or an object.
func (p *Pix) UnmarshalJSON(data []byte) error {
	return unmarshalTextOr(data, &p.Code, (*pixFields)(p))
}

var (
	errPixAmount = errors.New("a Pix amount is a number of reais above zero, such as 49.90")
	errPixKey    = errors.New("a Pix key is a CPF or CNPJ without punctuation, an e-mail address, a phone with +55, or a random key")
)

func (c *compiler) pix(at path, d Pix) drawing[*message.Pix] {
	code := c.template(at.field("code"), d.Code)
	if !isBlank(d.Code) && !isComputed(d.Code) {
		if err := checkPixCode(strings.TrimSpace(d.Code)); err != nil {
			c.reportf(at.field("code"), "%v", err)
		}
	}
	order := nothing[*message.Order]
	switch countTrue(d.Amount != "", d.Item != "", d.Merchant != "", d.Key != "") {
	case 0:
	case 4:
		order = c.order(at, d)
	default:
		c.reportf(at, "give all of amount, item, merchant and key, or only the code")
	}
	return func(p *painter) *message.Pix {
		return &message.Pix{Code: strings.TrimSpace(p.required("the Pix code", code)), Order: order(p)}
	}
}

func (c *compiler) order(at path, d Pix) drawing[*message.Order] {
	if !isComputed(d.Amount) && cents(d.Amount) == 0 {
		c.reportf(at.field("amount"), "%v", errPixAmount)
	}
	if !isComputed(d.Key) && pixKeyType(d.Key) == "" {
		c.reportf(at.field("key"), "%v", errPixKey)
	}
	amount, item := c.template(at.field("amount"), d.Amount), c.template(at.field("item"), d.Item)
	merchant, key := c.template(at.field("merchant"), d.Merchant), c.template(at.field("key"), d.Key)
	return func(p *painter) *message.Order {
		o := &message.Order{
			Cents: cents(p.text(amount)), Item: p.required("the Pix item", item), Merchant: p.required("the Pix merchant", merchant), Key: p.text(key),
		}
		switch o.KeyType = pixKeyType(o.Key); {
		case !p.exact():
		case o.Cents == 0:
			p.fail(errPixAmount)
		case o.KeyType == "":
			p.fail(errPixKey)
		}
		return o
	}
}

// cents gives zero for what is no amount.
func cents(reais string) int64 {
	const most = 1e10 // a Pix code has room for ten digits before the point
	if value, err := strconv.ParseFloat(reais, 64); err == nil && value > 0 && value < most {
		return int64(math.Round(value * 100))
	}
	return 0
}

var pixKeys = regexp.MustCompile(`^(?:(?P<CPF>\d{11})|(?P<CNPJ>[0-9A-Z]{12}\d\d)|(?P<PHONE>\+[1-9]\d{7,14})|` +
	`(?P<EMAIL>[^@\s]+@[^@\s]+)|(?P<EVP>(?i:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})))$`)

// pixKeyType tells a key by its spelling, and gives nothing for what is no key.
func pixKeyType(key string) string {
	for i, group := range pixKeys.FindStringSubmatch(key) {
		if i > 0 && group != "" {
			return pixKeys.SubexpNames()[i]
		}
	}
	return ""
}

// checkPixCode catches a code that was cut or mistyped: its last field is a CRC-16 of all before it.
func checkPixCode(code string) error {
	const start, crcField, crcDigits = "000201", "6304", 4
	signed := code[:max(0, len(code)-crcDigits)]
	if !strings.HasPrefix(signed, start) || !strings.HasSuffix(signed, crcField) {
		return errors.New("a Pix code starts with " + start + ", and ends with " + crcField + " and four check digits")
	}
	crc := uint16(0xFFFF)
	for _, b := range []byte(signed) {
		crc ^= uint16(b) << 8
		for range 8 {
			crc = crc<<1 ^ crc>>15*0x1021
		}
	}
	if !strings.EqualFold(code[len(signed):], fmt.Sprintf("%04X", crc)) {
		return errors.New("the Pix code does not match its check digits, so banks would refuse it: copy it again")
	}
	return nil
}
