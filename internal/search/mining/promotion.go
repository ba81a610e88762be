package mining

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// afterPromotion amends the outcome of the promotion just played, so that a choice which is no dual counts once.
func (w *worker) afterPromotion(p *prospect, o outcome) outcome {
	if !w.Help {
		return w.afterDirectPromotion(p, o)
	}
	// Many solutions stay many, and a reply that was left out here would be no shorter after another promotion.
	if !o.stays && (o.plies == 0 || o.plies == never || o.solutions == w.many) {
		return o
	}
	leftOut := w.repeatedCaptures(p)
	if leftOut == nil {
		return o
	}
	w.lock.Lock()
	n := w.newExtra()
	w.lock.Unlock()
	w.surveyExtra(n, &prospect{leftOut: leftOut})
	return outcome{target: n, stays: true}
}

// repeatedCaptures lists the replies that take the promoted piece for good, as they did after another promotion.
func (w *worker) repeatedCaptures(p *prospect) (repeated []game.Move) {
	promoted := w.general.Played.To()
	for _, reply := range w.game.Moves(nil) {
		if m := fairy.Move(reply); !m.Captures() || m.Victim() != promoted {
			continue
		}
		w.game.Play(reply)
		if w.game.Last().Effects == nil && p.repeats(w.game.Key()) {
			repeated = append(repeated, reply)
		}
		w.game.Undo()
	}
	return repeated
}

// afterDirectPromotion counts the mates by a new queen, rook or bishop on one square as one.
func (w *worker) afterDirectPromotion(p *prospect, o outcome) outcome {
	played := w.general.Played
	if played.Side != board.White || w.Goal != problem.Mate || !w.isGoal(w.game.CanMove()) {
		return o
	}
	isLinePiece := slices.Contains([]board.Kind{board.Queen, board.Rook, board.Bishop}, w.game.Last().Promotion)
	if isLinePiece && p.repeats(game.KeyOfAll(uint64(played.From()), uint64(played.To()))) {
		return deadEnd
	}
	return o
}

// repeats reports whether it has been given that key before.
func (p *prospect) repeats(key game.Key) bool {
	known := slices.Contains(p.promoted, key)
	p.promoted = append(p.promoted, key)
	return known
}
