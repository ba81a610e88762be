package popeye

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
)

// vocabulary lists the keywords that may stand at some point, each in English, German and French.
// The code knows a keyword by its English name.
type vocabulary [][3]string

var languages = [...]problem.Language{problem.English, problem.German, problem.French}

var openingWords = vocabulary{{"BeginProblem", "AnfangProblem", "DebutProbleme"}}

var closingWords = vocabulary{
	{"EndProblem", "EndeProblem", "FinProbleme"},
	{"NextProblem", "WeiteresProblem", "ASuivre"},
}

var twinStartWords = vocabulary{
	{"Twin", "Zwilling", "Jumeau"},
	{"zeroposition", "NullStellung", "zeroposition"},
}

var commandWords = vocabulary{
	{"Author", "Autor", "Auteur"},
	{"Award", "Auszeichnung", "Prix"},
	{"Condition", "Bedingung", "Condition"},
	{"Forsyth", "Forsyth", "Forsyth"},
	{"InitialGameArray", "PartieAnfangsStellung", "PositionInitialePartie"},
	{"LaTeX", "LaTeX", "LaTeX"},
	{"LaTeXPieces", "LaTeXSteine", "PiecesLaTeX"},
	{"Option", "Option", "Option"},
	{"Origin", "Quelle", "Source"},
	{"Pieces", "Steine", "Pieces"},
	{"Protocol", "Protokoll", "Protocol"},
	{"Remark", "Bemerkung", "Remarque"},
	{"SStipulation", "SForderung", "SEnonce"},
	{"Stipulation", "Forderung", "Enonce"},
	{"Title", "Titel", "Titre"},
}

// The words that Popeye lacks count only where none of its own fits, so that its abbreviations hold.
var (
	ownCommandWords = vocabulary{
		{"Board", "Brett", "Echiquier"},
		{"Constraints", "Vorgaben", "Contraintes"},
		{"Define", "Definiere", "Definis"},
		{"Game", "Spiel", "Jeu"},
		{"Play", "Play", "Play"},
		{"Test", "Test", "Test"},
	}
	ownOptionWords = vocabulary{
		{"AddPieces", "AddPieces", "AddPieces"},
		{"Analysis", "Analyse", "Analyse"},
		{"Codex", "Kodex", "Codex"},
		{"ColorThePieces", "ColorThePieces", "ColorThePieces"},
		{"CountOnly", "NurZaehlen", "CompteSeul"},
		{"FindCook", "SucheNebenloesung", "ChercheDemolition"},
		{"FirstToMove", "FirstToMove", "FirstToMove"},
		{"MaxRetractions", "MaxRuecknahmen", "MaxReprises"},
		{"NextLength", "NaechsteLaenge", "LongueurSuivante"},
		{"NoForwardDefence", "OhneVorwaertsverteidigung", "SansDefenseAvant"},
		{"RetroDepth", "RetroTiefe", "ProfondeurRetro"},
		{"RetroGames", "RetroPartien", "PartiesRetro"},
	}
	undefinedWords = vocabulary{{"Undefined", "Undefiniert", "Indefini"}}
)

var colourWords = vocabulary{
	{"White", "Weiss", "Blanc"},
	{"Black", "Schwarz", "Noir"},
	{"Neutral", "Neutral", "Neutre"},
	{"TotalInvisible", "TotalUnsichtbar", "TotalInvisible"},
}

// changeWords are spelt as twin headers print them.
var changeWords = vocabulary{
	{"add", "hinzufuegen", "ajoute"},
	{"condition", "Bedingung", "condition"},
	{"continued", "ferner", "enplus"},
	{"exchange", "tausche", "echange"},
	{"mirror", "Spiegelung", "miroir"},
	{"move", "versetze", "deplacement"},
	{"PolishType", "Farbwechsel", "CouleurEchange"},
	{"remove", "entferne", "ote"},
	{"rotate", "Drehung", "rotation"},
	{"shift", "Verschiebung", "translation"},
	{"sstipulation", "SForderung", "senonce"},
	{"stipulation", "Forderung", "enonce"},
	{"substitute", "ersetze", "remplace"},
}

var optionWords = vocabulary{
	{"Beep", "Pieps", "Bip"},
	{"CastlingMutuallyExclusive", "RochadenGegenseitigAusschliessend", "RoquesMutuellementExclusifs"},
	{"Defence", "Widerlegung", "Defense"},
	{"Duplex", "Duplex", "Duplex"},
	{"EnPassant", "EnPassant", "EnPassant"},
	{"GoalIsEnd", "ZielIstEnde", "ButEstFin"},
	{"HalfDuplex", "HalbDuplex", "DemiDuplex"},
	{"Intelligent", "Intelligent", "Intelligent"},
	{"KeepMatingPiece", "HalteMattsetzendenStein", "RetiensPieceMatante"},
	{"MatesIn1", "MattsIn1", "MatsEn1"},
	{"MaxFlightsquares", "MaxFluchtFelder", "MaxCasesFuites"},
	{"MaxSolutions", "MaxLoesungen", "MaxSolutions"},
	{"MaxTime", "MaxZeit", "MaxTemps"},
	{"MoveNumbers", "Zugnummern", "Trace"},
	{"MultiSolutions", "MehrereLoesungen", "MultiSolutions"},
	{"NoBk", "OhneSk", "SansRN"},
	{"NoBoard", "OhneBrett", "SansEchiquier"},
	{"NoCastling", "KeineRochade", "SansRoquer"},
	{"NoShortVariations", "OhneKurzVarianten", "SansVariantesCourtes"},
	{"NoSymmetry", "KeineSymmetrie", "NonSymetrique"},
	{"NoThreat", "OhneDrohung", "SansMenace"},
	{"NoWk", "OhneWk", "SansRB"},
	{"NonTrivial", "NichtTrivial", "NonTrivial"},
	{"NullMoves", "NullZuege", "CoupsVides"},
	{"PostKeyPlay", "NachSchluessel", "ApresCle"},
	{"Quodlibet", "Quodlibet", "Quodlibet"},
	{"Search", "Suchen", "Search"},
	{"SetPlay", "Satzspiel", "Apparent"},
	{"StartMoveNumber", "StartZugnummer", "Enroute"},
	{"StopOnShortSolutions", "StopNachKurzloesungen", "FinApresSolutionsCourtes"},
	{"SuppressGrid", "OhneGitter", "SansGrille"},
	{"Threat", "Drohung", "Menace"},
	{"TrivialTriesAvoid", "TrivialeFehlversucheUnterdruecken", "TrivialEssaiSupprimer"},
	{"Try", "Verfuehrung", "Essais"},
	{"UpToMoveNumber", "BisZugnummer", "JusquAuCoup"},
	{"Variations", "Varianten", "Variantes"},
	{"WhiteToPlay", "WeissBeginnt", "ApparentSeul"},
	{"WriteGrid", "ZeichneGitter", "AjouteGrille"},
	{"unpublishedoption", "nichtpublizierteoption", "optionnonpubliee"},
}

// orthodoxLetters run from pawn to king, in each language.
var orthodoxLetters = [...]string{
	problem.English: notation.English.String(), problem.German: notation.German.String(),
	problem.French: notation.French.String(),
}

// undefinedLetter is a unit of any kind, and uncolouredSign one of any kind and colour.
const (
	undefinedLetter = notation.Undefined
	uncolouredSign  = "?"
)

// pieceLetter returns the capitals by which a language knows a kind.
func pieceLetter(lang problem.Language, kind board.Kind) string {
	return notation.Style{Language: lang}.Letters(kind)
}

// kindIn returns the kind whose letter, in either case, is name. The letters run from pawn to king.
func kindIn(letters, name string) board.Kind {
	if len(name) != 1 {
		return board.NoKind
	}
	if strings.EqualFold(name, undefinedLetter) {
		return board.AnyKind
	}
	return board.Kind(strings.Index(letters, strings.ToUpper(name)) + 1)
}

func (v vocabulary) in(lang problem.Language) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, names := range v {
			if !yield(names[lang]) {
				return
			}
		}
	}
}

// find returns the English name of the one keyword that text spells or abbreviates, or "".
func (v vocabulary) find(lang problem.Language, text string) string {
	if !v.has(lang, text) {
		return ""
	}
	if found := expansions(v.in(lang), text); len(found) == 1 {
		return v[slices.IndexFunc(v, func(names [3]string) bool { return names[lang] == found[0] })][problem.English]
	}
	return ""
}

// findOwn is find for a word that Popeye lacks. It takes four letters or more, and English anywhere.
func (v vocabulary) findOwn(lang problem.Language, text string) string {
	if len(text) < 4 {
		return ""
	}
	return cmp.Or(v.find(lang, text), v.find(problem.English, text))
}

// spell translates the English name of a keyword.
func (v vocabulary) spell(lang problem.Language, english string) string {
	return v[slices.IndexFunc(v, func(names [3]string) bool { return names[problem.English] == english })][lang]
}

// abbreviates reports whether text is a word or its beginning. A colon may follow.
func abbreviates(text, word string) bool {
	const lowerCase = 'a' - 'A'
	// The first letter settles most cases at once.
	if text == "" || word == "" || text[0]|lowerCase != word[0]|lowerCase {
		return false
	}
	text = strings.TrimSuffix(text, ":")
	return text != "" && len(word) >= len(text) && strings.EqualFold(word[:len(text)], text)
}

// has reports whether text abbreviates some keyword. It allocates nothing, as it is asked of every word of the input.
func (v vocabulary) has(lang problem.Language, text string) bool {
	return slices.ContainsFunc(v, func(names [3]string) bool { return abbreviates(text, names[lang]) })
}

// expansions returns the word that text spells, or else all that it abbreviates.
func expansions(words iter.Seq[string], text string) (found []string) {
	for word := range words {
		if abbreviates(text, word) {
			if len(word) == len(strings.TrimSuffix(text, ":")) {
				return []string{word}
			}
			found = append(found, word)
		}
	}
	return found
}

// nearest returns the word that the fewest slips turn into text, or into an abbreviation like it.
func nearest(words []string, text string) (best string) {
	text = strings.ToLower(shorten(text))
	least := 0
	for _, word := range words {
		lower := strings.ToLower(word)
		// Abbreviating costs half a slip, so that a whole word wins a tie.
		cost := 2 * levenshtein.ComputeDistance(text, lower)
		if len(text) < len(lower) {
			cost = min(cost, 2*levenshtein.ComputeDistance(text, lower[:len(text)])+1)
		}
		if best == "" || cost < least {
			best, least = word, cost
		}
	}
	return best
}
