package collector

import "testing"

func TestOnlyAQuietProcessWithMuchToSpareIsTidied(t *testing.T) {
	const mb = 1 << 20
	for name, c := range map[string]struct {
		now  heap
		want bool
	}{
		"quiet after a rush":          {heap{allocated: 101 * mb, live: 10 * mb, spare: 60 * mb}, true},
		"busy":                        {heap{allocated: 200 * mb, live: 10 * mb, spare: 60 * mb}, false},
		"quiet, and mostly live data": {heap{allocated: 101 * mb, live: 200 * mb, spare: 20 * mb}, false},
	} {
		if got := c.now.worthTidying(heap{allocated: 100 * mb}); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
