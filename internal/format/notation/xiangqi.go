package notation

import (
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// WXF is a move in the notation of the World Xiangqi Federation, such as C2=5, H8+7 or +R-1.
type WXF struct {
	// Letter is a capital. File counts from the mover's right, and is 0 if the text leaves it unsaid.
	Letter string
	File   int
	// Order tells apart like men on one file. It counts from 1 at the front, or is Rear, Middle or 0.
	Order int
	// Forward is 1, -1 for backward, or 0 for sideways.
	Forward int
	// Number is how far a man goes along its file, or else the file that it reaches.
	Number int
}

// The orders that are no number.
const (
	Rear   = -1
	Middle = -2
)

var (
	// The mover is a letter with its file or order, or else a soldier's order and file.
	wxfForm  = lazy.Regexp(`^(?:([A-Z])([-+=.1-9])|([-+=])([A-Z])|([-+=1-5])([1-9]))([-+=.])([1-9])$`)
	iccsForm = lazy.Regexp(`^([a-iA-I])(\d)([-x:]?)([a-iA-I])(\d)(\D*)$`)

	wxfOrders = map[string]int{"+": 1, "-": Rear, "=": Middle, ".": Middle, "1": 1, "2": 2, "3": 3, "4": 4, "5": 5}
	wxfWays   = map[string]int{"+": 1, "-": -1}
)

// ScanWXF takes apart a move that has no signs. Black's letters may be small.
func ScanWXF(bare string) (w WXF, ok bool) {
	if len(bare) != len("C2=5") {
		return w, false
	}
	f := wxfForm().FindStringSubmatch(strings.ToUpper(bare))
	switch {
	case f == nil:
		return w, false
	case f[6] != "":
		w = WXF{Letter: "P", Order: wxfOrders[f[5]], File: int(f[6][0] - '0')}
	case f[2] >= "1" && f[2] <= "9":
		w = WXF{Letter: f[1], File: int(f[2][0] - '0')}
	default:
		w = WXF{Letter: f[1] + f[4], Order: wxfOrders[f[2]+f[3]]}
	}
	w.Forward, w.Number = wxfWays[f[7]], int(f[8][0]-'0')
	return w, true
}

// FromICCS numbers from 1 the ranks of a move such as h0g2, which are numbered from 0. Any other text stays as it is.
func FromICCS(text string) string {
	f := iccsForm().FindStringSubmatch(Plain(text))
	if f == nil {
		return text
	}
	link := strings.TrimPrefix(f[3], "-")
	return fmt.Sprintf("%s%d%s%s%d%s", strings.ToLower(f[1]), f[2][0]-'0'+1, link, strings.ToLower(f[4]), f[5][0]-'0'+1,
		f[6])
}

// IsXiangqiMove reports whether a text has the form of WXF or ICCS. One without a letter, as 12+9, may be anything.
func IsXiangqiMove(text string) bool {
	bare, _ := CutSigns(text)
	if _, ok := ScanWXF(bare); ok {
		return strings.ToLower(bare) != strings.ToUpper(bare)
	}
	return len(bare) >= len("h0g2") && len(bare) <= len("h0-g2") && iccsForm().MatchString(bare)
}
