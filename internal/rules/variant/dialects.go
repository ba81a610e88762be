package variant

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/lazy"
)

var (
	promotedMark = lazy.Regexp(`([A-Za-z])~`)
	checksGiven  = lazy.Regexp(`^\+[0-3]\+[0-3]$`)
)

// ownFields rewrites the fields of a FEN of lichess, pychess or Fairy-Stockfish as kelpie has them.
// The position gets what kelpie keeps in options, and a note on what the game has no use for.
func (d *Definition) ownFields(fields []string, p *Position) ([]string, error) {
	start := append(strings.Fields(d.Start), "-")
	fields[0] = d.ownPlacement(fields[0], start[0])
	if len(fields) > 1 && fields[1] == "r" && d.WXF {
		fields[1] = "w"
	}
	if len(fields) > 2 && d.marksUnmoved() {
		fields[2] = withGatesAsCastlings(fields[2])
	}
	if len(fields) > 2 && start[2] == "-" && fields[2] != "-" && !d.IsChess() {
		if d.HasOption("count") && without(fields[2], "DEde") == "" {
			return nil, errors.New("the rights DEde, for the first leaps of king and met, are not supported")
		}
		if without(fields[2], "KQkqABCDEFGHabcdefgh") == "" {
			p.Dropped = append(p.Dropped,
				fmt.Sprintf("the FEN's castling rights %s are dropped, since %s has no castling", fields[2], d.Title))
			fields[2] = "-"
		}
	}
	if len(fields) > 3 && d.HasOption("count") && without(fields[3], "0123456789") == "" {
		if err := p.takeCount(fields[3], append(fields, "0")[4]); err != nil {
			return nil, err
		}
		fields[3] = "-"
	}
	// lichess counts the checks that have been given, and not those that are still needed.
	if last := fields[len(fields)-1]; strings.Contains(d.Start, "+") && checksGiven().MatchString(last) {
		fields[len(fields)-1] = fmt.Sprintf("%d+%d", '3'-last[1], '3'-last[3])
	}
	return fields, nil
}

// ownPlacement drops the marks of promoted men, which no game here treats apart, and puts a hand that is written as a
// further rank in brackets.
func (d *Definition) ownPlacement(text, start string) string {
	if strings.Contains(text, "~") {
		text = promotedMark().ReplaceAllString(text, "$1")
	}
	for pair := d.OtherLetters + strings.ToLower(d.OtherLetters); pair != ""; pair = pair[2:] {
		text = strings.ReplaceAll(text, pair[:1], pair[1:2])
	}
	if d.hasHands() && !strings.Contains(text, "[") && strings.Count(text, "/") == strings.Count(start, "/")+1 {
		last := strings.LastIndex(text, "/")
		text = text[:last] + "[" + text[last+1:] + "]"
	}
	return text
}

// withGatesAsCastlings gives a king and a rook that are both listed as unmoved their castling right.
func withGatesAsCastlings(field string) string {
	for _, letters := range []string{"EHK", "EAQ", "ehk", "eaq"} {
		if king, rook, right := letters[:1], letters[1:2], letters[2:]; strings.Contains(field, king) {
			field = strings.Replace(field, rook, right, 1)
		}
	}
	return field
}

// takeCount reads Makruk's count, which stands in single moves where chess has en passant and the clock.
func (p *Position) takeCount(limitField, lastField string) error {
	limit, badLimit := strconv.Atoi(limitField)
	last, badLast := strconv.Atoi(lastField)
	switch {
	case badLimit != nil || badLast != nil || limit%2 != 0 || limit > 2*boardLimit || last < 0 || last > 2*boardLimit+2:
		return fmt.Errorf("%q and %q are not the limit and the count in single moves, as 32 10", limitField, lastField)
	case limit == 0:
	case !p.Options.On("counting"):
		p.Dropped = append(p.Dropped, "the FEN's count is dropped, since the option counting is off")
	case p.Options["count"] != "0/0":
		p.Dropped = append(p.Dropped, "the FEN's count is dropped, since the option count gives one")
	default:
		p.Options = p.Options.clone()
		p.Options["count"] = fmt.Sprintf("%d/%d", (last+1)/2, limit/2)
	}
	return nil
}
