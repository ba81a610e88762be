package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/disk"
	"github.com/kelpie-chess/kelpie/internal/score"
)

func (s *Session) pgn() string {
	tags := []score.Tag{{Name: "White", Value: s.name(board.White)}, {Name: "Black", Value: s.name(board.Black)}}
	if s.agreed != nil {
		results := map[board.Side]string{board.White: "1-0", board.Black: "0-1", board.Neutral: "1/2-1/2"}
		tags = append(tags, score.Tag{Name: "Result", Value: results[s.agreed.Winner]})
	}
	return score.PGN(s.Match, tags...)
}

func errKept(file string) error { return fmt.Errorf("%s exists, and is left as it is", file) }

// saveAs makes a file follow the game. One that exists is replaced only if the person says so.
func (s *Session) saveAs(ctx context.Context, file string) error {
	if file = cmp.Or(file, s.file); file == "" {
		return errors.New("name a file, as in: save game.pgn")
	}
	if file != s.file {
		if err := s.claim(ctx, file); err != nil {
			return err
		}
	}
	text := s.pgn()
	if err := disk.Write(file, text); err != nil {
		return err
	}
	s.file, s.saved = file, text
	s.say("The score is kept in %s.", file)
	return nil
}

func (s *Session) claim(ctx context.Context, file string) error {
	created, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		return created.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return err
	}
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s is no ordinary file", file)
	}
	answer, err := s.ask(ctx, file+" exists. Overwrite it? (yes or no)> ", s.readLine)
	if err == nil && !strings.EqualFold(answer, "yes") && !strings.EqualFold(answer, "y") {
		return errKept(file)
	}
	return err
}

// follow brings the file up to date. The game goes on if that fails.
func (s *Session) follow() {
	if s.file == "" {
		return
	}
	if text := s.pgn(); text != s.saved {
		if err := disk.Write(s.file, text); err != nil {
			s.say("The score is no longer saved: %v", err)
			s.file = ""
		} else {
			s.saved = text
		}
	}
}
