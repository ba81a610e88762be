package collection

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fen"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/intention"
	"github.com/kelpie-chess/kelpie/internal/lazy"
	"github.com/kelpie-chess/kelpie/internal/solve"
	"github.com/kelpie-chess/kelpie/internal/typeset"
)

// PGN has the position in its tag FEN, the stipulation in a tag of that name, and the solution as its moves.
var PGN = &Format{Name: "pgn", split: splitPGN, decode: decodePGN, encode: encodePGN}

var (
	tagForm    = lazy.Regexp(`^\s*\[\s*(\w+)\s+"(.*?)"\s*\]`)
	pgnComment = lazy.Regexp(`^\s*$|^[%;]`)
	pgnResult  = lazy.Regexp(`\s*(?:1-0|0-1|1/2-1/2|\*)\s*$`)
	// demandForm finds a stipulation in another tag, as #3, h#2 or Mate in 3.
	demandForm   = lazy.Regexp(`(?i)(?:^|[\s(])((?:ser-)?(?:h|s|hs|r)?[#=]\d+(?:\.5)?)(?:$|[\s)])|\bmates? in (\d+|one|two|three|four|five)\b`)
	tagEscapes   = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	tagUnescapes = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
)

const carriedTag = "Field"

func splitPGN(lines iter.Seq2[charset.Line, error]) iter.Seq2[charset.Line, error] {
	inTags := false
	return sections(lines, func(line string) bool {
		was := inTags
		inTags = tagForm().MatchString(line)
		return inTags && !was
	}, pgnComment())
}

func cutTag(text string) (name, value, rest string) {
	found := tagForm().FindStringSubmatch(text)
	if found == nil {
		return "", "", text
	}
	// The value ends at the first quote that has no backslash.
	start := strings.Index(text, `"`) + 1
	end := start
	for ; end < len(text) && text[end] != '"' && text[end] != '\n'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	end = min(max(end, start+len(found[2])), len(text))
	_, rest, _ = strings.Cut(text[end:], "]")
	return found[1], tagUnescapes.Replace(text[start:end]), rest
}

func decodePGN(text string) (own, carried Fields, err error) {
	tags := Fields{}
	for name, value, rest := cutTag(text); name != ""; name, value, rest = cutTag(text) {
		if text = rest; strings.HasPrefix(name, carriedTag) && strings.Trim(name[len(carriedTag):], "0123456789") == "" {
			carried.carry(value)
		} else if strings.Trim(value, "?.*") != "" {
			tags[name] = value
		}
	}
	take := func(name string) string {
		for key := range tags {
			if strings.EqualFold(key, name) {
				defer delete(tags, key)
				return tags.Text(key)
			}
		}
		return ""
	}
	position, result, options := take("FEN"), cmp.Or(take("Result"), strings.TrimSpace(pgnResult().FindString(text))), ""
	stipulation := cmp.Or(take("Stipulation"), demandIn(tags), map[string]string{"1-0": "+", "0-1": "+", "1/2-1/2": "="}[result])
	if variant := take("Variant"); strings.Contains(variant, "960") || strings.Contains(strings.ToLower(variant), "fischer") {
		options = "Chess960"
	} else if variant != "" && !slices.Contains([]string{"standard", "chess", "from position"}, strings.ToLower(variant)) {
		tags["Variant"], position, err = variant, "", fmt.Errorf("the variant %q is not supported in a collection", variant)
	}
	if stipulation == "+" && result == "0-1" {
		options += " HalfDuplex"
	}
	own, fault := fieldsAt(position, stipulation, options)
	source := Fields{}
	source.Set("name", take("Event"))
	source.Set("date", strings.ReplaceAll(strings.Trim(take("Date"), "?."), ".", "-"))
	own.Set("source", source)
	own.Set("authors", slices.DeleteFunc(strings.Split(take("White"), "; "), func(name string) bool { return name == "" }))
	own.Set("solution", strings.TrimSpace(pgnResult().ReplaceAllString(text, "")))
	take("SetUp")
	own.Set("pgn", tags)
	return own, carried, cmp.Or(err, fault)
}

func demandIn(tags Fields) string {
	for _, name := range []string{"Black", "White", "Event"} {
		if found := demandForm().FindStringSubmatch(tags.Text(name)); found != nil {
			if i := slices.Index([]string{"one", "two", "three", "four", "five"}, strings.ToLower(found[2])); i >= 0 {
				found[2] = strconv.Itoa(i + 1)
			}
			return cmp.Or(found[1], "#"+found[2])
		}
	}
	return ""
}

// fieldsAt describes the problem in a FEN, whose side to move begins. What cannot be read is kept as it is.
func fieldsAt(position, stipulation, conditions string) (Fields, error) {
	fields, kept := strings.Fields(position), Fields{}
	kept.Set("fen", position)
	kept.Set("stipulation", stipulation)
	switch {
	case len(fields) == 0:
		return kept, errors.New("the entry has no FEN")
	case stipulation == "":
		return kept, errors.New("the entry has no stipulation")
	}
	stipulation = studyForm().ReplaceAllString(oneLine(stipulation), "$1")
	text := fmt.Sprintf("%sFEN %s\nStipulation %s\n", popeyeBegin, strings.Join(fields[:min(4, len(fields))], " "), stipulation)
	black := len(fields) > 1 && fields[1] == "b"
	if strings.Contains(conditions, "HalfDuplex") {
		// Black is to win, and so the study is read with the colours exchanged.
		text = strings.Replace(text, " b ", " w ", 1)
		if !black {
			return kept, errors.New("a study that Black wins must begin with his move")
		}
	} else if len(fields) > 1 {
		text += "Option FirstToMove " + map[bool]string{false: "White", true: "Black"}[black] + "\n"
	}
	if conditions != "" {
		text += "Condition " + conditions + "\n"
	}
	p, err := popeye.NewReader(strings.NewReader(text)).Next()
	if err != nil {
		return kept, err
	}
	return FieldsOf(p), nil
}

// board returns the FEN of a problem that has one, and its solution in the notation of PGN if that can be followed.
func (f Fields) board() (position string, chess960 bool, moves []typeset.Node) {
	p, err := f.Problem()
	if err != nil {
		return f.Text("fen"), false, nil
	}
	parts, _ := p.Parts()
	openings, err := solve.Openings(context.Background(), p, &parts[0])
	if err != nil || p.Game != nil || p.Conditions.Fairy != nil || p.Diagram.Geometry != board.Orthodox {
		return "", false, nil
	}
	o := openings[len(openings)-1]
	if position = strings.Join(fen.Chess.Fields(o.Setup), " "); strings.Contains(position, "?") || p.Conditions.Chess960 && len(openings) > 2 {
		return "", false, nil
	}
	if in, err := intention.Follow(context.Background(), p, &parts[0], intention.Read(f.Text("solution"))); err == nil && in.Faults == nil && o.Play.Alternates() {
		for _, play := range in.Plays {
			if play.Duplex == o.Duplex {
				moves = append(moves, typeset.Standard(play.Begin(), play.First)...)
			}
		}
	}
	if o.Setup.Diagram != parts[0].Diagram {
		position = ""
	}
	return position, p.Conditions.Chess960, moves
}

var pgnDate = lazy.Regexp(`^\d{4}`)

func encodePGN(own, carried Fields) string {
	position, chess960, moves := own.board()
	source, further := own.part("source"), own.part("pgn")
	result := cmp.Or(map[string]string{"+": "1-0", "=": "1/2-1/2"}[studyForm().ReplaceAllString(own.Text("stipulation"), "$1")], "*")
	var out strings.Builder
	tag := func(name, value string) { fmt.Fprintf(&out, "[%s \"%s\"]\n", name, tagEscapes.Replace(value)) }
	tag("Event", cmp.Or(oneLine(own.Text("source")+source.Text("name")), "?"))
	tag("Site", cmp.Or(further.Text("Site"), "?"))
	tag("Date", cmp.Or(pgnDate().FindString(own.dateText()+source.dateText()), "????")+".??.??")
	tag("Round", cmp.Or(further.Text("Round"), "?"))
	tag("White", cmp.Or(oneLine(strings.Join(own.List("authors"), "; ")), "?"))
	tag("Black", cmp.Or(further.Text("Black"), "?"))
	if tag("Result", result); chess960 {
		tag("Variant", "Chess960")
	}
	if position != "" {
		tag("SetUp", "1")
		tag("FEN", strings.Join(append(strings.Fields(position), "w", "-", "-")[:4], " ")+" 0 1")
	}
	tag("Stipulation", oneLine(own.Text("stipulation")))
	for _, name := range slices.Sorted(maps.Keys(further)) {
		if name != "Site" && name != "Round" && name != "Black" && tagForm().MatchString("["+name+` ""]`) {
			tag(name, oneLine(further.Text(name)))
		}
	}
	for i, text := range carried.carried() {
		tag(carriedTag+strconv.Itoa(i+1), text)
	}
	return out.String() + "\n" + joined(" ", typeset.Movetext(moves, strings.Contains(position, " b ")), result) + "\n\n"
}
