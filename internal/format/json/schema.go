package json

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// The types below are the published format: see docs/reference/json.md.

type header struct {
	Version int `json:"version"`
	Problem int `json:"problem"`
	Line    int `json:"line"`
}

type twin struct {
	header
	Twin        string     `json:"twin,omitempty"`
	Continued   bool       `json:"continued,omitempty"`
	Changes     string     `json:"changes,omitempty"`
	Authors     []string   `json:"authors,omitempty"`
	Origins     []string   `json:"origins,omitempty"`
	Awards      []string   `json:"awards,omitempty"`
	Titles      []string   `json:"titles,omitempty"`
	Stipulation string     `json:"stipulation"`
	Game        *game      `json:"game,omitempty"`
	Conditions  []string   `json:"conditions,omitempty"`
	Array       *array     `json:"array,omitempty"`
	Constraints []string   `json:"constraints,omitempty"`
	OwnPieces   []ownPiece `json:"ownPieces,omitempty"`
	Start       *diagram   `json:"start,omitempty"`
	Board       diagram    `json:"board"`
}

type game struct {
	Name    string   `json:"name"`
	Options []string `json:"options,omitempty"`
	FEN     string   `json:"fen,omitempty"`
}

type ownPiece struct {
	Name    string `json:"name"`
	Letters string `json:"letters"`
	Betza   string `json:"betza,omitempty"`
}

type array struct {
	Number int    `json:"number"`
	Pieces string `json:"pieces"`
}

type tally struct {
	Plies int `json:"plies"`
	Games int `json:"games"`
}

type analysis struct {
	Plies      int            `json:"plies"`
	FreeMoves  map[string]int `json:"freeMoves"`
	Deductions []string       `json:"deductions,omitempty"`
	Arrays     []int          `json:"arrays,omitzero"`
}

type diagram struct {
	Files     int      `json:"files"`
	Ranks     int      `json:"ranks"`
	Units     []unit   `json:"units"`
	Hidden    []unit   `json:"hidden,omitempty"`
	Holes     []string `json:"holes,omitempty"`
	Imitators []string `json:"imitators,omitempty"`
}

type unit struct {
	Side       string   `json:"side"`
	Kind       string   `json:"kind"`
	Square     string   `json:"square"`
	Attributes []string `json:"attributes,omitempty"`
}

type effect struct {
	Action string `json:"action"`
	Before *unit  `json:"before,omitempty"`
	After  *unit  `json:"after,omitempty"`
	With   *unit  `json:"with,omitempty"`
}

type phase struct {
	Set        bool   `json:"set"`
	Duplex     bool   `json:"duplex"`
	Assumption string `json:"assumption,omitempty"`
}

type move struct {
	Text       string   `json:"text"`
	Side       string   `json:"side"`
	Kind       string   `json:"kind,omitempty"`
	Neutral    bool     `json:"neutral,omitempty"`
	Attributes []string `json:"attributes,omitempty"`
	From       string   `json:"from,omitempty"`
	Via        string   `json:"via,omitempty"`
	To         string   `json:"to,omitempty"`
	Captures   *unit    `json:"captures,omitempty"`
	Promotion  string   `json:"promotion,omitempty"`
	Castling   bool     `json:"castling,omitempty"`
	Effects    []effect `json:"effects,omitempty"`
	Check      bool     `json:"check,omitempty"`
	Goals      []string `json:"goals,omitempty"`
	Violation  bool     `json:"violation,omitempty"`
	Undecided  bool     `json:"undecided,omitempty"`
	Retracted  bool     `json:"retracted,omitempty"`
	Before     []move   `json:"before,omitempty"`
}

type variation struct {
	Ply     int      `json:"ply"`
	Move    *move    `json:"move,omitempty"`
	Mark    string   `json:"mark,omitempty"`
	Outlook string   `json:"outlook,omitempty"`
	Idling  []effect `json:"idling,omitempty"`
	Forward []move   `json:"forward,omitempty"`
	Basis   string   `json:"basis,omitempty"`
}

type line struct {
	Solution     bool   `json:"solution"`
	Passes       int    `json:"passes,omitempty"`
	Introduction int    `json:"introduction,omitempty"`
	Array        *array `json:"array,omitempty"`
	Added        []unit `json:"added,omitempty"`
	Coloured     []unit `json:"coloured,omitempty"`
	Moves        []move `json:"moves"`
}

type verdict struct {
	Status               string   `json:"status"`
	Solutions            int      `json:"solutions"`
	Restrictions         []string `json:"restrictions,omitempty"`
	Cause                string   `json:"cause,omitempty"`
	Reached              *reached `json:"reached,omitempty"`
	RetroDepth           int      `json:"retroDepth,omitempty"`
	RetractionsExhausted int      `json:"retractionsExhausted,omitempty"`
	Open                 []string `json:"open,omitempty"`
	Proofs               []proof  `json:"proofs,omitempty"`
	Notes                []string `json:"notes,omitempty"`
	Seconds              *float64 `json:"seconds,omitempty"`
}

type proof struct {
	Claim string `json:"claim"`
	Game  string `json:"game"`
}

type reached struct {
	Stage string `json:"stage"`
	Done  int    `json:"done"`
	Tasks int    `json:"tasks"`
}

func sideName(side board.Side) string {
	if side == board.AnySide {
		return "undefined"
	}
	return strings.ToLower(side.String())
}

func newArray(number int) *array { return &array{number, compile.ArrayText(number)} }

func newDiagram(n popeye.Notation, d *board.Diagram, c problem.Conditions) diagram {
	out := diagram{Files: d.Files, Ranks: d.Ranks, Units: []unit{}}
	for sq, piece := range condition.Dressed(c, d).Units() {
		out.Units = append(out.Units, *newUnit(n, sq, piece))
	}
	sketch := condition.Sketched(c, d.Geometry)
	for sq := range sketch.Holes.All() {
		out.Holes = append(out.Holes, d.Name(sq))
	}
	for sq := range sketch.Imitators.All() {
		out.Imitators = append(out.Imitators, d.Name(sq))
	}
	return out
}

func newAnalysis(a *problem.Analysis) analysis {
	free := map[string]int{}
	for side, moves := range a.FreeMoves {
		free[sideName(board.Side(side))] = moves
	}
	return analysis{a.Plies, free, slices.Clone(a.Deductions), slices.Clone(a.Arrays)}
}

func newUnit(n popeye.Notation, sq board.Square, piece board.Piece) *unit {
	return &unit{sideName(piece.Side), n.KindName(piece.Kind), n.Name(sq), popeye.AttributeNames(piece)}
}

var actions = [...]string{
	board.Moved: "moved", board.Transferred: "transferred", board.Added: "added",
	board.Removed: "removed", board.Changed: "changed", board.Exchanged: "exchanged",
}

// newEffects leaves out what is only notation.
func newEffects(n popeye.Notation, effects []board.Effect) (out []effect) {
	for _, e := range effects {
		if e.Action == board.Remarked {
			continue
		}
		told := effect{Action: actions[e.Action]}
		if !e.Old.IsEmpty() {
			told.Before = newUnit(n, e.From, e.Old)
		}
		switch {
		case e.New.IsEmpty():
		case e.Action == board.Exchanged:
			told.With = newUnit(n, e.To, e.New)
		default:
			told.After = newUnit(n, e.To, e.New)
		}
		out = append(out, told)
	}
	return out
}

func newTwin(h header, p *problem.Problem, part *problem.Part) twin {
	c, n := &p.Credits, popeye.NotationOf(p, problem.English)
	t := twin{
		header: h, Twin: part.Label, Continued: part.Continued, Changes: popeye.TwinText(n, part),
		Authors: c.Authors, Origins: c.Origins, Awards: c.Awards, Titles: c.Titles,
		Stipulation: part.Stipulation.Text, Board: newDiagram(n, &part.Diagram, part.Conditions),
	}
	if p.Game != nil {
		t.Game = &game{p.Game.Name, p.Game.Options, p.Game.FEN}
	}
	for _, under := range p.Underworld {
		t.Board.Hidden = append(t.Board.Hidden, *newUnit(n, under.Square, under.Piece))
	}
	for i, own := range p.OwnPieces {
		t.OwnPieces = append(t.OwnPieces, ownPiece{own.Name, n.Letters(board.FirstOwn + board.Kind(i)), own.Betza})
	}
	if part.Stipulation.Structured {
		t.Stipulation = sideName(part.Stipulation.Starter) + " " + t.Stipulation
	}
	t.Conditions = n.Conditions(problem.Conditions{Chess960: part.Conditions.Chess960, Fairy: part.Conditions.Fairy})
	if number := part.Conditions.Array; number != nil {
		t.Array = newArray(*number)
	}
	for _, constraint := range p.Constraints {
		t.Constraints = append(t.Constraints, constraint.Text)
	}
	if slices.Contains(part.Stipulation.Play.Goals(), problem.Goal{Kind: problem.AToB}) && p.Start != nil {
		start := newDiagram(n, p.Start, part.Conditions)
		t.Start, t.Board = &start, newDiagram(n, &part.Diagram, condition.InPositionB(part.Conditions))
	}
	return t
}

func newMove(g popeye.Notation, s *problem.Step) move {
	m := move{
		Text: strings.TrimSpace(g.Move(&s.Move)), Side: sideName(s.Side),
		Castling: s.Castles, Check: s.Check, Violation: s.Violation, Undecided: s.Doubt != problem.NoDoubt,
	}
	m.Retracted = s.Retracted
	if s.Retracted {
		m.Text = string(g.AppendRetraction(nil, &s.Move))
	}
	for _, before := range s.Before {
		m.Before = append(m.Before, newMove(g, &problem.Step{Move: before, Side: s.Side}))
	}
	for _, goal := range s.Goals {
		m.Goals = append(m.Goals, goal.Sign())
	}
	m.Effects = newEffects(g, s.Effects)
	if !s.Piece.IsEmpty() {
		m.Kind, m.From, m.To = g.KindName(s.Piece.Kind), g.Name(s.From), g.Name(s.To)
		m.Neutral, m.Attributes = s.Piece.Side == board.Neutral, popeye.AttributeNames(s.Piece)
	}
	if s.Detours {
		m.Via = g.Name(s.Via)
	}
	if s.IsCapture() {
		m.Captures = newUnit(g, s.CapturedOn, s.Captured)
	}
	if s.Promotion != board.NoKind {
		m.Promotion = g.KindName(s.Promotion)
	}
	return m
}

var (
	marks = [...]string{
		problem.Key: "key", problem.Try: "try", problem.Refutation: "refutation",
		problem.Unanswered: "unanswered", problem.Position: "position",
	}
	outlooks = [...]string{problem.Threat: "threat", problem.Zugzwang: "zugzwang"}
)

func newVariation(g popeye.Notation, v *problem.Variation) variation {
	node := variation{
		Ply: v.Ply, Mark: marks[v.Mark], Outlook: outlooks[v.Outlook], Idling: newEffects(g, v.Idling), Basis: v.Basis,
	}
	if v.Mark != problem.Position {
		m := newMove(g, &v.Step)
		node.Move = &m
	}
	for i := range v.Forward {
		node.Forward = append(node.Forward, newMove(g, &v.Forward[i]))
	}
	return node
}

func newLine(g popeye.Notation, l *problem.Line, from *array, c *problem.Completion) line {
	moves := make([]move, len(l.Steps))
	for i := range moves {
		moves[i] = newMove(g, &l.Steps[i])
	}
	return line{l.Solution, l.Passes, l.Introduction, from, newUnits(g, c.Added), newUnits(g, c.Coloured), moves}
}

func newUnits(n popeye.Notation, placed []board.Placed) (units []unit) {
	for _, p := range placed {
		units = append(units, *newUnit(n, p.Square, p.Piece))
	}
	return units
}

func newVerdict(p *problem.Problem, v *problem.Verdict, noTimes bool) verdict {
	out := verdict{
		Status: v.Status.String(), Solutions: v.Solutions, Restrictions: v.Restrictions, Cause: v.Cause,
		RetroDepth: v.RetroDepth, RetractionsExhausted: v.RetractionsExhausted, Open: v.Open,
		Notes: slices.Concat(p.Notes, v.Notes),
	}
	for _, p := range v.Proofs {
		out.Proofs = append(out.Proofs, proof(p))
	}
	if v.Reached.Stage != "" {
		out.Reached = (*reached)(&v.Reached)
	}
	if seconds := float64(v.Elapsed.Microseconds()) / 1e6; !noTimes {
		out.Seconds = &seconds
	}
	return out
}
