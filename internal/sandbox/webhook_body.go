package sandbox

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"strconv"
	"time"
	"unicode/utf16"
	"unicode/utf8"
)

// displayPhone lies in a range that is reserved for fiction.
const displayPhone = "12025550100"

type object = map[string]any

// Sign returns the X-Hub-Signature-256 header of a webhook body.
func Sign(appSecret string, body []byte) string {
	mac := hmac.New(sha256.New, []byte(appSecret))
	mac.Write(body)
	return "sha256=" + hex.EncodeToString(mac.Sum(nil))
}

// webhookBody wraps items, whose kind is their name in the change's value.
func webhookBody(number Number, customer Customer, kind string, items []object) ([]byte, error) {
	contact := withoutEmpty(object{"wa_id": customer.waID(), "user_id": customer.UserID})
	field := kind
	switch contact["profile"] = (object{"name": customer.Name}); kind {
	case "statuses":
		field = "messages"
		delete(contact, "profile")
	case "message_echoes":
		field = "smb_message_echoes"
	}
	body, err := json.Marshal(object{
		"object": "whatsapp_business_account",
		"entry": []object{{"id": number.WabaID, "changes": []object{{"field": field, "value": object{
			"messaging_product": "whatsapp",
			"metadata":          object{"phone_number_id": number.PhoneNumberID, "display_phone_number": displayPhone},
			"contacts":          []object{contact},
			kind:                items,
		}}}}},
	})
	return escapeNonASCII(body), err
}

func messageObject(customer Customer, message Inbound) object {
	fields := withoutEmpty(object{
		"id": message.ID, "timestamp": timestamp(message.At), "from": customer.waID(), "from_user_id": customer.UserID,
	})
	maps.Copy(fields, message.Object)
	return fields
}

func statusObject(job statusJob, status Status, now time.Time) object {
	fields := withoutEmpty(object{
		"id": job.messageID, "status": status.Name, "timestamp": timestamp(now), "biz_opaque_callback_data": job.callbackData,
		"recipient_id": job.customer.waID(), "recipient_user_id": job.customer.UserID,
	})
	if status.Name == "sent" || status.Name == "delivered" {
		billable, kind := true, "regular"
		if job.category == categoryService {
			billable, kind = false, "free_customer_service"
		}
		fields["pricing"] = object{"billable": billable, "pricing_model": "PMP", "category": job.category, "type": kind}
	}
	if status.Code != 0 {
		fields["errors"] = []object{{
			"code": status.Code, "title": "Simulated failure", "error_data": object{"details": "the sandbox was told to fail this message"},
		}}
	}
	return fields
}

func timestamp(at time.Time) string { return strconv.FormatInt(at.Unix(), 10) }

func withoutEmpty(fields object) object {
	maps.DeleteFunc(fields, func(_ string, value any) bool { return value == "" })
	return fields
}

// escapeNonASCII writes JSON as Meta does, which catches a receiver that checks
// the signature against a re-encoding in place of the raw bytes.
func escapeNonASCII(body []byte) []byte {
	escaped := make([]byte, 0, len(body))
	for _, r := range string(body) {
		if r < utf8.RuneSelf {
			escaped = append(escaped, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return escaped
}
