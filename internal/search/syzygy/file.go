package syzygy

import (
	"encoding/binary"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// table is one file: the results or the distances of some material, for both colours.
type table struct {
	file      *os.File
	distances bool
	// even says that both sides have the same men, and hasSingle that one has just one of a kind besides its king.
	even, hasSingle bool
	// pawns counts the sides that have any.
	pawns int
	// parts goes by the file of the leading pawn, and then by the side to move.
	parts [][]*part
}

// part is a compressed list of values. Each symbol stands for a value or for a pair of symbols, and has a Huffman code.
type part struct {
	men    []byte
	groups []group
	size   int64
	flags  byte
	only   int

	blockBytes, span, blocks, lengthCount int64
	shortest                              int
	// By the length of a code: its least value, and the symbol that has it.
	leastCode   []uint64
	firstSymbol []uint16
	pairs       [][2]uint16
	// runs counts the values that each symbol stands for.
	runs []int32
	// meanings translates distances, by the result.
	meanings [4][]uint16
	// These are places in the file.
	signposts, lengths, data int64
}

// The flags of a part.
const (
	forBlack = 1 << iota
	translated
	winsInPlies
	lossesInPlies
	wide
	uniform = 128
)

const noSymbol = 0xfff

// damage is panicked with where a file makes no sense, and recovered from by those who read it.
type damage struct{}

func demand(holds bool) {
	if !holds {
		panic(damage{})
	}
}

// cursor reads a file from a place on.
type cursor struct {
	file *os.File
	at   int64
}

func (c *cursor) bytes(n int64) []byte {
	demand(n >= 0 && n <= 1<<20)
	data := make([]byte, n)
	_, err := c.file.ReadAt(data, c.at)
	demand(err == nil)
	c.at += n
	return data
}

func (c *cursor) number(bytes int64) int64 {
	return int64(binary.LittleEndian.Uint64(append(c.bytes(bytes), make([]byte, 8)...)))
}

func (c *cursor) align(to int64) { c.at = (c.at + to - 1) / to * to }

// skip returns the place from which it has gone on.
func (c *cursor) skip(n int64) int64 {
	c.at += n
	return c.at - n
}

// readHead reads all but the blocks and what leads to them. The name gives the men, as KQvKR.
func (t *table) readHead(name string) {
	white, black, _ := strings.Cut(name, "v")
	for _, men := range []string{white, black} {
		t.pawns += min(1, strings.Count(men, "P"))
		t.hasSingle = t.hasSingle || strings.ContainsFunc(men[1:], func(c rune) bool {
			return strings.Count(men, string(c)) == 1
		})
	}
	t.even = white == black
	c := &cursor{file: t.file}
	magic := "\x71\xe8\x23\x5d"
	if t.distances {
		magic = "\xd7\x66\x0c\xa5"
	}
	demand(string(c.bytes(4)) == magic)
	demand(c.number(1)&2 != 0 == (t.pawns > 0))
	var all []*part
	for file := range 1 + 3*min(t.pawns, 1) {
		t.parts = append(t.parts, t.readMen(c, file, name))
		all = append(all, t.parts[file]...)
	}
	c.align(2)
	for _, p := range all {
		p.readCode(c)
	}
	for _, p := range all {
		if t.distances && p.flags&translated != 0 {
			p.readMeanings(c)
		}
	}
	c.align(2)
	for _, p := range all {
		p.signposts = c.skip(6 * ((p.size + p.span - 1) / p.span) * min(p.blocks, 1))
	}
	for _, p := range all {
		p.lengths = c.skip(2 * p.lengthCount)
	}
	for _, p := range all {
		c.align(64)
		p.data = c.skip(p.blocks * p.blockBytes)
	}
	c.align(64)
	info, err := t.file.Stat()
	demand(err == nil && info.Size() == c.at+checksumBytes)
}

// readMen reads the order of the men for each side to move, from the two halves of each byte.
func (t *table) readMen(c *cursor, file int, name string) (parts []*part) {
	places := append(c.bytes(int64(max(1, t.pawns))), 0xff)
	men := c.bytes(int64(len(name) - 1))
	for shift := 0; shift == 0 || shift == 4 && !t.distances && !t.even; shift += 4 {
		p, units := &part{span: 1}, []board.Placed{}
		for _, both := range men {
			man := both >> shift & 15
			p.men, units = append(p.men, man), append(units, board.Placed{
				Piece: board.Piece{Side: board.Side(man >> 3), Kind: board.Kind(man & 7)},
			})
		}
		demand(nameOf(units, board.White) == name)
		p.size = t.groupMen(p, file, [2]int{int(places[0] >> shift & 15), int(places[1] >> shift & 15)})
		parts = append(parts, p)
	}
	return parts
}

func (p *part) readCode(c *cursor) {
	if p.flags = byte(c.number(1)); p.flags&uniform != 0 {
		p.only = int(c.number(1))
		return
	}
	head := c.bytes(3)
	demand(head[0] < 16 && head[1] < 40)
	p.blockBytes, p.span, p.blocks = 1<<head[0], 1<<head[1], c.number(4)
	p.lengthCount = p.blocks + int64(head[2])
	longest := int(c.number(1))
	p.shortest = int(c.number(1))
	demand(0 < p.shortest && p.shortest <= longest && longest <= 32)
	for range longest - p.shortest + 1 {
		p.firstSymbol, p.leastCode = append(p.firstSymbol, uint16(c.number(2))), append(p.leastCode, 0)
	}
	for i := len(p.leastCode) - 2; i >= 0; i-- {
		p.leastCode[i] = (p.leastCode[i+1] + uint64(p.firstSymbol[i]) - uint64(p.firstSymbol[i+1])) / 2
	}
	for triple := range slices.Chunk(c.bytes(3*c.number(2)), 3) {
		p.pairs = append(p.pairs, [2]uint16{
			uint16(triple[1]&15)<<8 | uint16(triple[0]), uint16(triple[2])<<4 | uint16(triple[1]>>4),
		})
	}
	c.skip(int64(len(p.pairs) % 2))
	p.runs = make([]int32, len(p.pairs))
	for symbol := range p.pairs {
		p.measure(uint16(symbol))
	}
}

func (p *part) measure(symbol uint16) int32 {
	demand(p.runs[symbol] >= 0)
	if pair := p.pairs[symbol]; p.runs[symbol] == 0 && pair[1] == noSymbol {
		p.runs[symbol] = 1
	} else if p.runs[symbol] == 0 {
		p.runs[symbol] = -1 // a symbol within itself is damage
		p.runs[symbol] = p.measure(pair[0]) + p.measure(pair[1])
	}
	return p.runs[symbol]
}

func (p *part) readMeanings(c *cursor) {
	width := int64(1)
	if p.flags&wide != 0 {
		width = 2
		c.align(2)
	}
	for i := range p.meanings {
		for range c.number(width) {
			p.meanings[i] = append(p.meanings[i], uint16(c.number(width)))
		}
	}
}

// value returns the one with an index. A signpost gives the block and place of the middle value of each span.
func (p *part) value(file *os.File, index int64) int {
	if p.flags&uniform != 0 {
		return p.only
	}
	demand(index < p.size)
	c := &cursor{file, p.signposts + 6*(index/p.span)}
	signpost := c.number(6)
	block, place := signpost&math.MaxUint32, signpost>>32+index%p.span-p.span/2
	length := func() int64 {
		demand(block >= 0 && block < p.lengthCount)
		c.at = p.lengths + 2*block
		return c.number(2) + 1
	}
	for ; place < 0; place += length() {
		block--
	}
	for count := length(); place >= count; count = length() {
		place, block = place-count, block+1
	}
	c.at = p.data + block*p.blockBytes
	return p.unpack(append(c.bytes(p.blockBytes), make([]byte, 8)...), int32(place))
}

func (p *part) unpack(block []byte, place int32) int {
	for bit := 0; ; {
		window, i := binary.BigEndian.Uint64(block[bit/8:])<<(bit%8), 0
		for window>>(64-p.shortest-i) < p.leastCode[i] {
			i++
		}
		symbol := p.firstSymbol[i] + uint16(window>>(64-p.shortest-i)-p.leastCode[i])
		if place < p.runs[symbol] {
			return p.valueIn(symbol, place)
		}
		bit, place = bit+p.shortest+i, place-p.runs[symbol]
	}
}

func (p *part) valueIn(symbol uint16, place int32) int {
	for p.runs[symbol] > 1 {
		if pair := p.pairs[symbol]; place < p.runs[pair[0]] {
			symbol = pair[0]
		} else {
			symbol, place = pair[1], place-p.runs[pair[0]]
		}
	}
	return int(p.pairs[symbol][0])
}
