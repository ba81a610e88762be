// The problems of the gallery. Those without an author are sketches that show a genre.

export const emptyBoard = "Stipulation #2\nOption Variation\n";

export const welcome = `Author Paul Morphy
Origin New York Clipper 1856
Pieces White Kc8 Ra1 Pb6
       Black Ka8 Bb8 Pa7b7
Stipulation #2
Option Variation Try
`;

/** The texts by their genres. */
export const examples = {
  "Two-mover": welcome,
  Moremover: `Title Knight against pawn
Pieces White Kc1 Sd3
       Black Ka1 Pa4
Stipulation #7
Option Variation
`,
  Selfmate: `Author T. R. Dawson
Origin Fata Morgana 1922
Pieces White Kb1 Qc1 Ba1 Sa6
       Black Kb3 Pa3a4
Stipulation s#3
Option Variation SetPlay
`,
  "Helpmate with a twin": `Title A chameleon echo
Pieces White Ka1 Rh1 Bh3
       Black Ke8 Rd8
Stipulation h#2
Twin Move h3 h2
`,
  "Series helpmate": `Author T. R. Dawson
Origin The Fairy Chess Review 1947
Pieces White Kc1 Sa5
       Black Ka1 Pf2
Stipulation ser-h#17
`,
  "Fairy piece": `Author T. R. Dawson
Origin Svenska Dagbladet 1925
Pieces White Kg6 Bb4 Sa5 Pa3b7c6f2f5f6g5
       Black Ka4 Pb5 Gh2
Stipulation #3
Option Variation
`,
  "Proof game": `Title The queen has been out
FEN rnbqkbnr/ppp1pppp/8/8/8/2N5/PPPP1PPP/R1BQKBNR
Stipulation PG 3.0
`,
  "Proof game in Chess960": `Author Per Olin
Origin Die Schwalbe 2019
FEN nrbkqBn1/ppppp1b1/3r2p1/N4p1p/8/1P6/P1PPPPPP/2KR1BNR
Stipulation PG 12.0
Condition Chess960
`,
  "Fairy proof game": `Author P. Raican
Origin Quartz 2021
FEN r1nbbrkn/pp1ppppp/4p1Pq/8/6P1/6P1/PPPPP2K/RQNBBR1N
Stipulation PG 4.5
Condition Chess960 AnnanChess
`,
  "Retro: the last move": `Author Sam Loyd
Origin U.S. Chess Association, Lexington 1891
FEN B1Q5/4p1p1/7p/1P3r1q/1P6/P5K1/P2P4/7k
Stipulation Last move?
Option RetroGames
`,
  "Defensive retractor": `Title White takes back two moves, and mates
Pieces White Kc1 Bg3
       Black Ka1 Pa3
Stipulation -2 & #1
Condition Klan
Option Variation
`,
  Study: `Author Richard Réti
Origin 1921
Pieces White Kh8 Pc6
       Black Ka6 Ph5
Stipulation =
`,
};
