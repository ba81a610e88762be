package manual

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// Walk says how a fairy piece of kelpie's list moves. It is empty for any other kind.
func Walk(kind board.Kind) string {
	if !kind.IsFairy() || kind >= piece.Kinds {
		return ""
	}
	return walks[piece.Letters(problem.English, kind)]
}

func leaps(by string) string {
	return "It leaps by " + by + ": so many squares one way, and so many at right angles."
}

func rides(by string) string {
	return "It repeats " + by + " in a straight line, over empty squares only."
}

func hops(lines string) string {
	return "It moves along " + lines + " line to the first unit, the hurdle, and lands just behind it."
}

func turns(lines, degrees string) string {
	return "It moves along " + lines + " line to the first unit, turns there by " +
		degrees + " degrees either way, and lands next to it."
}

func lion(lines string) string {
	return "It hops over the first unit on " + lines + " line, and lands anywhere behind it, up to the next unit."
}

func chinese(piece string) string {
	return "It moves like a " + piece + ". To capture it must hop over one unit on the same lines."
}

func argentinian(piece string) string {
	return "It captures like a " + piece + ". To move without capture it must hop over one unit on the same lines."
}

func locust(lines string) string {
	return "It moves only to capture: it hops over the first unit on " + lines +
		" line, which it takes, to the empty square behind."
}

func marine(piece string) string {
	return "It moves like a " + piece +
		". It captures on the same lines by hopping over its victim to the empty square behind."
}

func bounces(lines string) string {
	return "It rebounds along " + lines + " line from a unit or from the rim, to twice its distance from that."
}

func hopsTwice(piece string) string {
	return "It makes two moves of a " + piece + ", of which only the second may capture."
}

func zigzags(sum string) string {
	return "It rides by two knight's leaps in turn, which together make a leap of " + sum + "."
}

// walks explains the fairy pieces, by their English letters.
var walks = map[string]string{
	"15": leaps("1,5"),
	"16": leaps("1,6"),
	"24": leaps("2,4"),
	"25": leaps("2,5"),
	"35": leaps("3,5"),
	"36": leaps("3,6"),
	"37": leaps("3,7"),
	"AH": "It moves like a mao, but the square between must be occupied.",
	"AL": leaps("2,2"),
	"AM": "It moves like a queen or a knight.",
	"AN": leaps("3,4"),
	"AO": "It repeats the mao's move in a line, over empty squares only.",
	"AR": "It moves like a bishop, and may turn once on a square at the edge.",
	"B1": bounces("a queen's"),
	"B2": bounces("a rook's"),
	"B3": bounces("a bishop's"),
	"BE": turns("a bishop's", "90"),
	"BH": hops("a bishop's"),
	"BI": leaps("1,3 or 2,3"),
	"BK": "It moves like a knight. From an empty square on the edge it may leap again, up to three leaps in all.",
	"BL": lion("a bishop's"),
	"BM": turns("a bishop's", "45"),
	"BN": "It moves like a nightrider, and may set off again in any direction from each empty square on the " +
		"edge that it reaches.",
	"BO": "It hops over four units on a queen's line, and lands anywhere behind the last, up to the next unit.",
	"BP": "It is a pawn that moves diagonally and captures straight ahead. It has a double step, " +
		"and captures en passant.",
	"BR": "It moves up the board like a bishop and down it like a rook, whatever its colour.",
	"BS": "It is a pawn that moves along its forward diagonals and captures along its file, at any distance.",
	"BT": "It rides by diagonal steps that turn left and right by turns, and so runs along a rank or file.",
	"BU": leaps("0,5 or 3,4"),
	"BW": turns("a bishop's", "135"),
	"C":  "It moves like a bishop, and may rebound once from the rim itself, which takes it to the other colour.",
	"CA": leaps("1,3"),
	"CG": "It hops over a unit next to it, and goes on along that queen's line as far as it likes.",
	"CH": hops("a camelrider's"),
	"CP": "It steps and captures one square forward, and in the far half of the board sideways too.",
	"CR": rides("the camel's leap"),
	"CT": "It makes a knight's leap, and may ride on by dabbaba's leaps in the longer direction of that leap.",
	"CY": "It moves like a moa. If an enemy stands on the square between, " +
		"it captures that one and needs an empty square to land on.",
	"DA": leaps("0,2"),
	"DB": hopsTwice("bishop hopper"),
	"DG": hopsTwice("grasshopper"),
	"DK": hopsTwice("rook hopper"),
	"DO": "It moves like a grasshopper or a kangaroo.",
	"DR": "It moves like a knight or a pawn, and does not promote.",
	"DS": zigzags("1,1 or 3,3"),
	"DU": "It neither moves nor captures, but it blocks and can be captured. No pawn promotes to it.",
	"EA": turns("a queen's", "90"),
	"EE": "It moves like an equihopper that turns by 90 degrees at the hurdle. That stands on a queen's line, " +
		"or a knight's, camel's or zebra's leap away.",
	"EH": "It moves like a queen, but just one end of the move must be on the edge of the board.",
	"EK": "It moves like a king, but is not royal.",
	"EM": "It moves like a rook or a knight.",
	"EN": "It moves like a nonstop equihopper that turns by 90 degrees at the hurdle. " +
		"That stands on the line of a queen, nightrider, camelrider or zebrarider.",
	"EQ": "It hops over any unit, and lands as far behind it as it started before it. " +
		"On a queen's line the other squares of its path must be empty.",
	"ET": "It moves like a queen or a nightrider.",
	"F": "It moves like any unit of its own side that observes it, and passes that on to friends " +
		"that it then observes.",
	"FA": argentinian("rook"),
	"FE": leaps("1,1"),
	"FR": "It moves like a bishop, but is reborn as a fairy piece is.",
	"G":  hops("a queen's"),
	"G2": "It moves like a grasshopper, but lands two squares behind the hurdle. The square between must be empty.",
	"G3": "It moves like a grasshopper, but lands three squares behind the hurdle. The squares between must be empty.",
	"GE": "It leaps to any unit, its hurdle, and on from there by a leap of the same length in any direction.",
	"GF": "It leaps to any square that is as far from it as some other unit is.",
	"GH": hops("a gnurider's"),
	"GI": leaps("1,4"),
	"GL": "It moves like an alfil or a rook hopper.",
	"GN": leaps("1,2 or 1,3"),
	"GR": rides("the knight's or the camel's leap"),
	"GT": "It rides by orthogonal steps that turn left and right by turns, and so runs along a diagonal.",
	"GY": "It moves like a bishop or a pawn, and does not promote.",
	"HA": "It moves along a queen's line towards a unit, and stops just before it.",
	"HC": "It backs away from a unit next to it, along that queen's line as far as it likes.",
	"KA": "It hops over two units on a queen's line, and lands just behind the second.",
	"KH": "It moves like a grasshopper whose hurdle stands next to it.",
	"KL": "It hops over two units on a queen's line, and lands anywhere behind the second, up to the next unit.",
	"KO": "It moves like a knight, and captures like a knight hopper.",
	"KP": "It makes two knight's leaps in a line, over a hurdle on the square between.",
	"L":  locust("a queen's"),
	"LB": locust("a bishop's"),
	"LE": chinese("queen"),
	"LH": "It makes a leap along a queen's line, if some other unit is just such a leap away from it.",
	"LI": lion("a queen's"),
	"LN": locust("a nightrider's"),
	"LO": argentinian("bishop"),
	"LR": locust("a rook's"),
	"LS": locust("a rose's"),
	"M":  turns("a queen's", "45"),
	"MA": "It moves like a knight, by an orthogonal step and then a diagonal one. The square between must be empty.",
	"MG": "It moves like a grasshopper, moose, eagle, sparrow or hamster.",
	"MH": "It moves like a triton or a marine pawn, and does not promote.",
	"ML": lion("a maorider's"),
	"MM": lion("a moarider's"),
	"MO": "It moves like a knight, by a diagonal step and then an orthogonal one. The square between must be empty.",
	"MP": "It moves like a pawn. It captures by hopping diagonally forward over its victim to the empty square " +
		"behind. It promotes to marine pieces.",
	"MS": marine("knight"),
	"N":  rides("the knight's leap"),
	"NA": chinese("nightrider"),
	"ND": marine("bishop"),
	"NE": "It hops over any unit, and lands as far behind it as it started before it. Nothing blocks it.",
	"NH": hops("a nightrider's"),
	"NL": lion("a nightrider's"),
	"NO": "It moves like a nonstop equihopper, on queen's lines only.",
	"O":  "It moves like any enemy unit that observes it, and passes that on to enemy orphans that it then observes.",
	"OA": "It repeats the moa's move in a line, over empty squares only.",
	"OH": "It moves like a moa, but the square between must be occupied.",
	"OK": leaps("1,2 or 2,3"),
	"OR": "It moves like an equihopper, on queen's lines only.",
	"PA": chinese("rook"),
	"PO": "It is a king that captures by hopping over its victim to the empty square behind.",
	"PP": "It is a pawn that runs towards its own first rank, and promotes there.",
	"PR": "It moves like a bishop or a knight.",
	"QE": "It moves half of the way towards any unit. On a queen's line the squares up to that unit must be empty.",
	"QF": "It moves half of the way towards any unit. Nothing blocks it.",
	"QN": zigzags("1,3"),
	"QQ": "It moves like the officer that starts the game on its present file.",
	"RA": chinese("rose"),
	"RB": "It moves like a bishop, and may turn on each square at the edge that it reaches.",
	"RE": turns("a rook's", "90"),
	"RF": leaps("5,5 or 1,7"),
	"RH": hops("a rook's"),
	"RK": "It leaps to an enemy unit, its hurdle, and on from there by a leap of the same length in any direction.",
	"RL": lion("a rook's"),
	"RM": turns("a rook's", "45"),
	"RN": lion("a rose's"),
	"RO": "It rides by knight's leaps that turn a little further each time, and so form an octagon.",
	"RP": hops("a rose's"),
	"RR": "It moves up the board like a rook and down it like a bishop, whatever its colour.",
	"RT": "It hops over two units on a queen's line, and lands anywhere behind the second, up to the next unit.",
	"RW": turns("a rook's", "135"),
	"S1": zigzags("1,1"),
	"S2": zigzags("0,2"),
	"S3": zigzags("3,3"),
	"S4": zigzags("0,4"),
	"SA": "It captures like a mao or a moa. It moves without capture by the same paths, " +
		"if the square between is occupied.",
	"SC": "It moves along a queen's line to a hurdle, and leaves it by one of the two most forward knight's leaps.",
	"SE": argentinian("queen"),
	"SH": "It moves like a rook or a pawn, and does not promote.",
	"SI": marine("queen"),
	"SK": "It moves like a mao. If an enemy stands on the square between, " +
		"it captures that one and needs an empty square to land on.",
	"SO": "It moves like a king or a grasshopper, but is not royal.",
	"SP": "It is a pawn that moves along its file and captures along its forward diagonals, at any distance.",
	"SQ": leaps("0,2 or 1,2 or 2,2"),
	"SS": zigzags("0,2 or 0,4"),
	"ST": "It is a king that may also move like a grasshopper.",
	"SW": turns("a queen's", "135"),
	"TH": "It leaps along a queen's line to any unit, its hurdle, and on from there by a leap of the same length, " +
		"straight ahead or at right angles.",
	"TR": marine("rook"),
	"UU": "It makes any number of knight's leaps in any directions, over empty squares.",
	"VA": chinese("bishop"),
	"WA": "It moves like a rook or a nightrider.",
	"WE": leaps("0,1"),
	"WR": "It moves like a rook, but is reborn as a fairy piece is.",
	"Z":  leaps("2,3"),
	"ZE": leaps("1,3 or 1,4"),
	"ZH": hops("a zebrarider's"),
	"ZR": rides("the zebra's leap"),
}
