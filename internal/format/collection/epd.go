package collection

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/epd"
	"github.com/kelpie-chess/kelpie/internal/format/pgn"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// EPD is a line for each problem, with the operations dm or stip, bm and id.
var EPD = &Format{Name: "epd", begins: epdBegins, split: splitEPD, decode: decodeEPD, encode: encodeEPD}

var (
	epdBegins     = lazy.Regexp(`^\s*(?:[^\s/#%;:]*/){4}`)
	leadingNumber = lazy.Regexp(`^\d+\.+`)
	directMate    = lazy.Regexp(`^#(\d+)$`)
	// A text of EPD cannot hold a quote.
	epdEscapes, epdUnescapes = strings.NewReplacer("%", "%25", `"`, "%22"), strings.NewReplacer("%25", "%", "%22", `"`)
)

const carriedOperation = "Field"

func splitEPD(all lines) lines {
	return sections(all, func(string) bool { return true }, epd.IsComment)
}

func decodeEPD(c *codec, text string) (own, carried Fields, err error) {
	record, err := epd.Parse(text)
	if err != nil {
		return nil, nil, err
	}
	operations := Fields{}
	if record.Clock != "" && (record.Clock != "0" || record.MoveNumber != "1") {
		operations["hmvc"], operations["fmvn"] = record.Clock, record.MoveNumber
	}
	var lost []string
	for _, op := range record.Operations {
		name, value := strings.ToLower(op.Name), op.Value
		switch {
		case strings.HasPrefix(op.Name, carriedOperation) &&
			carried.carry(epdUnescapes.Replace(strings.Trim(value, `"`))):
		case operations[name] == nil:
			operations[name] = value
		case name == "dm" || name == "stip":
			return nil, nil, fmt.Errorf("the operation %s is repeated", name)
		default:
			lost = append(lost, fmt.Sprintf("the repeated operation %s %s is not kept", name, value))
		}
	}
	if record.Stray != "" {
		lost = append(lost, fmt.Sprintf("the text %q is no operation, and is not kept", record.Stray))
	}
	take := func(name string) string {
		defer delete(operations, name)
		return strings.Trim(operations.Text(name), `"`)
	}
	stipulation, keys := take("stip"), strings.Fields(take("bm"))
	if moves := take("dm"); moves != "" {
		if stipulation != "" && stipulation != "#"+moves {
			return nil, nil, errors.New("the operations dm and stip disagree")
		}
		stipulation = "#" + moves
	}
	if len(keys) == 1 && strings.HasPrefix(keys[0], "#") {
		stipulation, keys = keys[0], nil
	}
	line := strings.Fields(strings.Trim(operations.Text("pv"), `"`))
	line = slices.DeleteFunc(line, func(word string) bool { return strings.Trim(word, "0123456789.") == "" })
	var note string
	if stipulation == "" {
		stipulation, note = c.demand(cluesOfEPD(operations), gameOfLine(record.Position, line))
	}
	isMated := postKeyMate(stipulation) != ""
	if isMated {
		operations["dm"] = stipulation[1:]
	}
	own, err = fieldsAt(record.Position, stipulation, "")
	own.Set("solution", solutionOfEPD(keys, line, isMated))
	own.Set(readingField, note)
	if title := take("id"); title != "" {
		own.Set("title", []string{title})
	}
	own.Set("epd", operations)
	for _, what := range lost {
		own.lose(what)
	}
	return own, carried, err
}

// cluesOfEPD lists the name and the comments of a record.
func cluesOfEPD(operations Fields) (clues []clue) {
	for _, name := range strings.Fields("id c0 c1 c2 c3 c4 c5 c6 c7 c8 c9") {
		clues = append(clues, clue{"the operation " + name, strings.Trim(operations.Text(name), `"`)})
	}
	return clues
}

func gameOfLine(position string, line []string) *pgn.Game {
	g := &pgn.Game{Tags: pgn.Tags{{Name: "FEN", Value: sixFields(position, pgn.CountersOf(""))}}}
	for _, move := range line {
		g.Moves = append(g.Moves, pgn.Element{Kind: pgn.Word, Text: move})
	}
	return g
}

// solutionOfEPD writes the best moves and the predicted line. If the side to move is mated, they begin with a defence.
func solutionOfEPD(best, line []string, isMated bool) string {
	first, mark, skipped := "1.", "!", 0
	if isMated {
		first, mark, skipped = "1...", "", 1
	}
	var words, lines []string
	for i, move := range line {
		move = leadingNumber().ReplaceAllString(move, "")
		if ply := i + skipped; i > 0 && ply%2 == 0 {
			move = strconv.Itoa(ply/2+1) + "." + move
		}
		words = append(words, move)
	}
	for _, move := range best {
		if words != nil && strings.TrimRight(move, "+#") == strings.TrimRight(words[0], "+#") {
			words[0] += mark
		} else {
			lines = append(lines, first+move+mark)
		}
	}
	if words != nil {
		lines = append(lines, first+strings.Join(words, " "))
	}
	return strings.Join(lines, "\n")
}

func encodeEPD(c *codec, own, carried Fields) string {
	position, _, moves := c.board(own)
	words := append(strings.Fields(cmp.Or(position, "8/8/8/8/8/8/8/8")), "w", "-", "-")[:4]
	record := &epd.Record{Position: strings.Join(words, " ")}
	quoted := func(text string) string { return `"` + strings.ReplaceAll(charset.OneLine(text), `"`, "'") + `"` }
	further := maps.Clone(own.part("epd"))
	mated := further.Text("dm")
	delete(further, "dm")
	if mated != "" && postKeyMate("#"+mated) == own.Text("stipulation") {
		record.Add("dm", mated)
	} else if mate := directMate().FindStringSubmatch(own.Text("stipulation")); mate != nil {
		record.Add("dm", mate[1])
	} else {
		record.Add("stip", quoted(own.Text("stipulation")))
	}
	var keys []string
	for _, m := range moves {
		keys = append(keys, m.Text)
	}
	record.Add("bm", strings.Join(keys, " "))
	record.Add("id", quoted(strings.Join(own.List("title"), " ")))
	for _, name := range slices.Sorted(maps.Keys(further)) {
		record.Add(charset.OneLine(name), charset.OneLine(further.Text(name)))
	}
	for i, text := range carried.carried() {
		record.Add(carriedOperation+strconv.Itoa(i+1), `"`+epdEscapes.Replace(text)+`"`)
	}
	return record.String() + "\n"
}
