package sheet

import (
	"cmp"
	"testing"

	"github.com/nyaruka/phonenumbers"

	"github.com/flowai/flowai/internal/message"
)

func TestAPhoneIsReadInAnySpellingAndNeverGuessed(t *testing.T) {
	brazil := must(newPhones("BR"))
	for want, spellings := range map[string][]string{
		"5511988880001": {
			"11988880001", "(11) 9 8888-0001", "11.98888.0001", "011 98888-0001", "0 21 11 98888-0001", "11 8888-0001", "+55 (011) 98888-0001",
			"551188880001", "0055 11 98888 0001", "\u202a+55 11 98888‑0001\u202c", "１１９８８８８０００１", "5511988880001.0", "5.511.988.880.001,00",
			"5.511988880001E+12", "https://wa.me/5511988880001", "5511988880001@s.whatsapp.net",
		},
		"5555988880001":      {"55988880001", "5555988880001"}, // 55 is an area code too
		"553133330001":       {"(31) 3333-0001", "553133330001"},
		"351912345678":       {"+351 912 345 678", "351912345678", "00351912345678"},
		"14155552671":        {"+1 (415) 555-2671", "14155552671"},
		string(MangledPhone): {"5,51199E+12", "5.51199E+12", "1,2E+10", "6e+12", "5.51198888E+12"},
		string(InvalidPhone): {"98888-0001", "20988880001", "119888800011", "493333000", "11 98888-0001 / 11 98888-0002", "11 98888-0001 r. 2", "0800 123 4567", "n/a"},
	} {
		for _, spelling := range spellings {
			if phone, reason := brazil.read(spelling); cmp.Or(phone, string(reason)) != want {
				t.Errorf("%q: got %q %s; want %s", spelling, phone, reason, want)
			}
		}
	}
}

func TestTheShortcutAgreesWithTheLibraryInEveryCountry(t *testing.T) {
	for region := range phonenumbers.GetSupportedRegions() {
		example := phonenumbers.GetExampleNumberForType(region, phonenumbers.MOBILE)
		if example == nil {
			continue
		}
		p, want := must(newPhones(region)), phonenumbers.Format(example, phonenumbers.E164)
		for _, format := range []phonenumbers.PhoneNumberFormat{phonenumbers.NATIONAL, phonenumbers.INTERNATIONAL} {
			written := phonenumbers.Format(example, format)
			if digits, _ := digitsOf(written); len(digits) < minDigits {
				continue // on some islands, a number needs its country code
			} else if region == "AR" && format == phonenumbers.NATIONAL {
				written = "011 15-2345-6789" // the library misspells its own example
			}
			if got, _ := p.read(written); message.CanonicalPhone(got) != message.CanonicalPhone(want) {
				t.Errorf("%s in %s: got %q; want %s", written, region, got, want)
			}
		}
	}
}
