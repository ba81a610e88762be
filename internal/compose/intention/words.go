package intention

import (
	"slices"
	"strings"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

// meaning is what a word of commentary does to the moves around it.
type meaning uint8

const (
	unknown meaning = iota
	remark
	saysThreat
	saysZugzwang
	saysBut
	saysOr
	saysAnd
	saysAny
	saysCheck
	saysMate
	saysSet
	saysTry
	saysKey
	saysSolutions
	saysCook
	saysDual
)

// vocabulary has the words in English, German, French, Spanish, Italian, Dutch and Russian.
// None of the remarks denies or changes what a move claims.
var vocabulary = [...]string{
	remark: `etc usw ecc enz итд play spiel jeu juego gioco spel игра variation variations variante varianten variantes
		varianti variant вариант варианты main line thematic thematisch thematique diagram diagramm diagramme diagrama
		diagramma диаграмма position stellung posicion posizione stelling позиция twin zwilling jumeau gemelo gemello
		близнец with mit avec con met then dann puis if wenn si se als если after nach apres tras dopo na после also
		auch aussi tambien anche ook также author author's autor auteur autore авторское the die der das le la el il
		by durch par white black weiss schwarz blancs noirs белые черные wins win gewinnt gain gana vince wint выигрыш
		draw draws remis nulle tablas patta remise ничья stalemate patt pat ahogado stallo пат model ideal pure echo
		switchback move moves zug coup ход duplex short kurz ad array actual real reel virtual only
		zeroposition nullstellung`,
	saysThreat: `threat threats threatens threatening thr th droht drohung dr menace menacant amenaza minaccia min
		dreigt dreiging угроза угр грозит`,
	saysZugzwang: `zugzwang zz zzw zugzw waiting waiter block blocus attente tempo bloqueo blocco tempodwang цугцванг`,
	saysBut:      `but aber doch mais pero ma maar но refutation refuted widerlegung`,
	saysOr:       `or oder ou o oppure of или`,
	saysAnd:      `and und et y en и`,
	saysAny:      `any other others else lib libitum random beliebig bel joue cualquiera qualsiasi willekeurig любой`,
	saysCheck:    `ch check schach echec jaque scacco schaak шах`,
	saysMate:     `mate mates checkmate matt mat matto мат`,
	saysSet:      `set setplay satz satzspiel apparent aparente apparente schijnspel иллюзорная`,
	saysTry: `try tries verfuhrung verfuhrungen verfuehrung probespiel essai essais ensayo ensayos tentativo tentativi
		verleiding ложный след попытка`,
	saysKey: `key solution intention intended losung loesung schlussel absicht autorlosung cle clef solucion clave
		intencion soluzione chiave intenzione oplossing sleutel bedoeling решение замысел`,
	saysSolutions: `solutions keys losungen loesungen soluciones soluzioni oplossingen решения решений`,
	saysCook: `cook cooks cooked unsound nl nebenlosung nebenlosungen nebenloesung nebenlosig demolition demoli
		demolicion demolido demolizione demolito nevenoplossing побочное побочные`,
	saysDual: `dual duals duale duales duel duali дуаль дуали`,
}

// fold drops case and accents.
func fold(word string) string { return strings.ToLower(charset.Plain(word)) }

var meanings = sync.OnceValue(func() map[string]meaning {
	all := map[string]meaning{}
	for m, words := range vocabulary {
		for word := range strings.FieldsSeq(words) {
			all[fold(word)] = meaning(m)
		}
	}
	return all
})

func meaningOf(word string) meaning { return meanings()[fold(word)] }

var (
	numerals      = []string{"i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"}
	countsInWords = map[string]int{
		"two": 2, "three": 3, "four": 4, "zwei": 2, "drei": 3, "vier": 4, "deux": 2, "trois": 3, "quatre": 4,
		"dos": 2, "tres": 3, "due": 2, "tre": 3, "twee": 2, "drie": 3, "два": 2, "три": 3,
	}
	results = []string{"1-0", "0-1", "1/2-1/2", "½-½", "+/-", "-/+", "+/=", "=/+", "+-", "-+"}
	// glyphs are those of PGN that claim something.
	glyphs = map[string]string{
		"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!", "$22": "⨀", "$23": "⨀",
	}
)

func isNumeral(word string) bool { return slices.Contains(numerals, strings.ToLower(word)) }

// IsRemark reports whether some words claim nothing.
func IsRemark(text string) bool {
	words := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(" ,;:.&+*()[]", c) })
	return !slices.ContainsFunc(words, func(word string) bool {
		m := meaningOf(word)
		return m != remark && m != saysAnd
	})
}

// Squeezed gives words without their case, spaces and typography, to compare them.
func Squeezed(text string) string {
	return strings.ToLower(strings.Trim(strings.ReplaceAll(plain(text), " ", ""), ":,;"))
}

// isRoleExchange tells the move that is written as the name of its condition.
func isRoleExchange(word string) bool {
	return slices.Contains([]string{"RoleExchange", "Rollentausch", "EchangeRole"}, word)
}
