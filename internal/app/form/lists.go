package form

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/manual"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// Item is one that a form offers. It may stand under the heading of a group.
type Item struct {
	Value string `json:"value"`
	Label string `json:"label"`
	Group string `json:"group,omitempty"`
}

// Lists are the same for every problem.
type Lists struct {
	Plays      []kindOfPlay   `json:"plays"`
	Aims       []aim          `json:"aims"`
	Options    []option       `json:"options"`
	Conditions []manual.Offer `json:"conditions"`
	Pieces     []Item         `json:"pieces"`
}

// AllLists returns what the form offers.
func AllLists() Lists {
	lists := Lists{Plays: kindsOfPlay(), Aims: aims(), Options: options, Conditions: manual.Offers()}
	style := notation.Style{}
	for kind := board.King; kind >= board.Pawn; kind-- {
		lists.Pieces = append(lists.Pieces, Item{Value: style.Letters(kind), Label: style.KindName(kind)})
	}
	for _, r := range manual.Rules() {
		if r.Kind == "piece" {
			lists.Pieces = append(lists.Pieces, Item{r.Spellings[problem.English], r.Name, "Fairy pieces"})
		}
	}
	return lists
}

type aim struct {
	Item
	HasSquare bool `json:"hasSquare"`
}

var aimLabels = [problem.GoalKinds]string{
	problem.Mate: "mate", problem.Stalemate: "stalemate", problem.MateOrStalemate: "mate or stalemate",
	problem.DoubleStalemate: "double stalemate", problem.AutoStalemate: "auto-stalemate", problem.AutoMate: "auto-mate",
	problem.DoubleMate: "double mate", problem.CounterMate: "countermate", problem.Check: "check",
	problem.Capture: "capture", problem.Win: "win of a unit", problem.EnPassant: "en passant",
	problem.Castling: "castling", problem.Target: "target square", problem.LastRank: "far rank", problem.Kiss: "kiss",
	problem.Circuit: "circuit", problem.Exchange: "place exchange", problem.CircuitByRebirth: "circuit by rebirth",
	problem.ExchangeByRebirth: "exchange by rebirth", problem.AnyMove: "any move", problem.Victory: "win of the game",
	problem.Defeat: "loss of the game",
}

func aims() (all []aim) {
	for i, label := range aimLabels {
		if kind := problem.GoalKind(i); label != "" {
			all = append(all, aim{Item{Value: kind.Sign(), Label: label}, kind.HasSquare()})
		}
	}
	return all
}

var symmetryLabels = [...]string{
	problem.Rotate90: "90° anticlockwise", problem.Rotate180: "180°", problem.Rotate270: "90° clockwise",
	problem.MirrorA1H1: "left and right", problem.MirrorA1A8: "top and bottom",
	problem.MirrorA1H8: "lower left and upper right", problem.MirrorA8H1: "upper left and lower right",
}

func symmetriesOf(o *popeye.Outline) (all []Item) {
	for i, value := range o.Symmetries() {
		if problem.Symmetry(i) < problem.MirrorA1H1 {
			all = append(all, Item{value, symmetryLabels[i], "rotate"})
		} else {
			all = append(all, Item{value, symmetryLabels[i], "mirror"})
		}
	}
	return all
}

// option is an option in a composer's words.
type option struct {
	Item
	// Example is the arguments with which it is added, if it takes any.
	Example string `json:"example,omitempty"`
}

func optionIn(group, name, label, example string) option {
	return option{Item{name, label, group}, example}
}

// options leaves out those that have no effect, and the common ones, for which the form has controls of its own.
var options = []option{
	optionIn("What is shown", "Defence", "Tries with up to so many refutations", "2"),
	optionIn("What is shown", "TrivialTriesAvoid", "No trivial tries", ""),
	optionIn("What is shown", "NoShortVariations", "No short variations", ""),
	optionIn("What is shown", "MatesIn1", "Defences that reach the goal early, in self play", ""),
	optionIn("What is asked", "HalfDuplex", "The sides exchange their roles", ""),
	optionIn("What is asked", "WhiteToPlay", "Help play without its first half-move", ""),
	optionIn("What is asked", "PostKeyPlay", "The diagram shows the position after the key", ""),
	optionIn("What is asked", "Quodlibet", "Quodlibet: either side may reach the goal", ""),
	optionIn("What is asked", "GoalIsEnd", "Play ends when the wrong side reaches the goal", ""),
	optionIn("What is asked", "NullMoves", "A side may pass", ""),
	optionIn("What is asked", "NoWk", "White needs no king", ""),
	optionIn("What is asked", "NoBk", "Black needs no king", ""),
	optionIn("Rights", "NoCastling", "Kings or rooks that have moved", "a1"),
	optionIn("Rights", "CastlingMutuallyExclusive", "Only one of these two rooks may castle", "h1a8"),
	optionIn("Rights", "Codex", "Work out castling and en passant by the Codex", ""),
	optionIn("Limits", "MaxTime", "Stop after so many seconds", "60"),
	optionIn("Limits", "StopOnShortSolutions", "Stop at a short solution", ""),
	optionIn("Limits", "Threat", "Only attacks that threaten within so many moves", "1"),
	optionIn("Limits", "MaxFlightsquares", "Only attacks that leave at most so many flights", "1"),
	optionIn("Limits", "NonTrivial", "Non-trivial defences: how many more, and beyond which length", "0 1"),
	optionIn("Limits", "KeepMatingPiece", "Give up a line when no unit is left to mate", ""),
	optionIn("Limits", "StartMoveNumber", "Start at the first move with this number", "1"),
	optionIn("Limits", "UpToMoveNumber", "Stop after the first move with this number", "1"),
	optionIn("Proof games", "FindCook", "Stop at the second game", ""),
	optionIn("Proof games", "CountOnly", "Only count the games", ""),
	optionIn("Proof games", "Analysis", "Show what follows from the diagram", ""),
	optionIn("Proof games", "NextLength", "After the shortest games, so many further lengths", "1"),
	optionIn("Proof games", "AddPieces", "The diagram may lack so many units", "1"),
	optionIn("Proof games", "ColorThePieces", "The colours of the units are unknown", ""),
	optionIn("Retros", "RetroGames", "Show the games that prove retractions and rights", ""),
	optionIn("Retros", "RetroDepth", "Test legality so many moves further back", "2"),
	optionIn("Retros", "NoForwardDefence", "No forward defence", ""),
	optionIn("Retros", "MaxRetractions", "Leave Black at most so many retractions", "1"),
	optionIn("In a terminal", "NoBoard", "Print no diagram", ""),
	optionIn("In a terminal", "MoveNumbers", "Number the first moves", ""),
	optionIn("In a terminal", "SuppressGrid", "Print no grid", ""),
	optionIn("In a terminal", "WriteGrid", "Print the cells of the grid", ""),
	optionIn("In a terminal", "Beep", "Beep so often at each solution", "1"),
}
