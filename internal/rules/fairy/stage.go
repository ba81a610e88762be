package fairy

// Stages order the hooks of one sort, so that the order in which conditions are named does not count.
// A condition takes the stage of its nearest kin. Hooks of one stage run in the order of the catalogue.

// MoveStage orders the hooks of generation and sight. The earlier hook sees what the later ones give.
type MoveStage uint8

// The stages of generation and sight.
const (
	WholeMove       MoveStage = iota // finished moves are extended or filtered, as in Take&Make
	PointReflection                  // a unit takes the walk of the one opposite
	CountedCaptures                  // the captures of a unit are judged together, as in CAST
	DistantWalks                     // a unit gains the walks of distant units, as in Power Transfer
	AlteredMoves                     // a unit loses or gains single moves, as in Partial Paralysis and Danger Circe
	NeighbourWalks                   // a unit takes the walk of a neighbour, as in Annan
	VaultingKings                    // a king in check gains given walks
	TransmutedKings                  // a king in check takes the walks of its attackers
	ExtraMoves                       // a unit gains moves that are no walk, as in Messigny
	MarsCirce                        // a walk starts on another square
	FairyCastling                    // castling in other forms
	SpecialPieces                    // the walk itself depends on the position, as the orphan's does
	HurdleChoice                     // a move is marked with its hurdle
)

// Stage orders the effects that follow the capture and the movement. The order is Popeye's.
type Stage uint8

// The stages of effects.
const (
	FirstEffect     Stage = iota // nothing has happened yet but the capture and the movement
	Imitators                    // imitators follow
	VictimStored                 // the victim is kept for later, as in Ghost Chess
	Removals                     // a square or the capturer goes, as in Haan and Kamikaze
	Chameleon                    // the mover changes its kind before it can promote
	VictimsKind                  // the capturer takes the kind of its victim, as in Frankfurt
	Breton                       // a unit of the victim's kind is removed
	PawnPromotion                // the engine promotes, before all other hooks of this stage
	Ghosts                       // ghosts appear
	Football                     // the mover is replaced by choice
	LineChameleon                // the mover or its promotee changes its kind, as also in Norsk
	Wormholes                    // the mover goes on to another square or board, as also in Alice
	Relegation                   // relegation, and the phases of half-neutrals
	KindChange                   // other changes of kind, as in Einstein, KoBul and Snek
	BeforeAntiCirce              // what needs the capturer where it has arrived: duellists, magic squares of type 2
	AntiCirce                    // the capturer is reborn
	ColourChange                 // the mover changes its colour, as in Andernach
	Volage                       // volage units change their colour
	MagicSquares                 // a unit on a magic square does
	KingsAndHurdles              // kings change places, and hurdles change
	Circe                        // the victim is reborn
	MagicPieces                  // units that a magic piece observes change their colour
	NewUnits                     // units are added, as in Sentinelles and Republican Chess
	BoardTurn                    // the board or its centre turns
	Anda                         // the mover becomes neutral or takes a colour
	OthersChange                 // a check or an arrival changes units, as in Masand and Influencer
	SeriesCapture                // a series of captures goes on
	Royalty                      // Dynasty and Lost Pieces
	LastEffect                   // what looks at the finished move
)

// CheckStage orders the hooks of the test for check. The earlier hook sees what the later ones give.
type CheckStage uint8

// The stages of the test for check.
const (
	NoCheck        CheckStage = iota // there is no check
	Vogtlaender                      // the sides exchange their tests
	SAT                              // a flight is check
	AntiKings                        // the test is negated
	FewerAttackers                   // only some units take part, as in Alice
	MoreAttackers                    // more units take part, as in Bicolores
	OtherChecks                      // something else than an attack on the king is check
)
