package syzygy

import (
	"encoding/binary"
	"hash/crc32"
	"math/bits"
)

// This is version 1.0.3 of CityHash, by Geoff Pike and Jyrki Alakuijala. Go's libraries have versions 1.0.2 and 1.1,
// which give other values, and none has the forms with a CRC.

const (
	k0 = 0xc3a5c85c97cb3127
	k1 = 0xb492b66fbe98f273
	k3 = 0xc949d7c7509e6557
)

func word(data []byte, at int) uint64 { return binary.LittleEndian.Uint64(data[at:]) }

func rotate(x uint64, right int) uint64 { return bits.RotateLeft64(x, -right) }

func shiftMix(x uint64) uint64 { return x ^ x>>47 }

// join hashes two words into one.
func join(low, high uint64) uint64 {
	const factor = 0x9ddfea08eb382d69
	return shiftMix((high^shiftMix((low^high)*factor))*factor) * factor
}

// cityCRC256 is CityHashCrc256.
func cityCRC256(data []byte) (sum [4]uint64) {
	const block, round = 40, 240
	var crc [5]uint32
	if n := len(data); n < round {
		crc[0], data = ^uint32(n), append(data[:n:n], make([]byte, round-n)...)
	}
	size := uint64(len(data))
	a, b := word(data, 56)+k0, word(data, 96)+k0
	c, d, e := join(b, size), word(data, 120)*k0+size, word(data, 184)+uint64(crc[0])
	firstC, firstD, t := c, d, c+d

	// Each of the five words has a CRC of all its values. These are gathered, as a call for each would be slow.
	var values [5][4096]byte
	gathered, castagnoli := 0, crc32.MakeTable(crc32.Castagnoli)
	for at, inRounds := 0, len(data)/round*round; at < len(data); at += block {
		factor, flip := uint64(k0), 0
		if at < inRounds && at%(2*block) == 0 {
			factor, flip = 1, 1
		}
		next := data[min(at, len(data)-block):][:block]
		t, a, b, c, d, e = a,
			rotate(b, 41^flip)*factor+word(next, 0),
			rotate(c, 27^flip)*factor+word(next, 8),
			rotate(d, 41^flip)*factor+word(next, 16),
			rotate(e, 33^flip)*factor+word(next, 24),
			rotate(t, 25^flip)*factor+word(next, 32)
		for i, value := range [...]uint64{a, b, c, d, e} {
			binary.LittleEndian.PutUint64(values[i][gathered:], value)
		}
		gathered += 8
		if gathered == len(values[0]) || at+block >= len(data) {
			for i := range crc {
				crc[i] = ^crc32.Update(^crc[i], castagnoli, values[i][:gathered])
			}
			gathered = 0
		}
	}

	h, i, j := uint64(crc[1])<<32|uint64(crc[2]), uint64(crc[3]), uint64(crc[3])<<32|uint64(crc[4])
	a, b, c, d = join(a, j), b+h, join(c, uint64(crc[0]))+i, join(d, e+firstC)
	i, j = i+join(h, t), j+e
	e, f, g := join(a, d)+j, join(b, c)+a, join(j, i)+c
	sum[0] = e + f + g + h
	a = shiftMix((a+g)*k0)*k0 + b
	sum[1] = sum[0] + a + firstD
	a = shiftMix(a*k0)*k0 + c
	sum[2] = sum[1] + a
	sum[3] = sum[2] + shiftMix((a+e)*k0)*k0
	return sum
}

// cityCRC128 is CityHashCrc128, for a length that is a multiple of 32 and not zero.
func cityCRC128(data []byte) (low, high uint64) {
	if len(data) > 900 {
		sum := cityCRC256(data)
		return sum[2], sum[3]
	}
	low, high, data = word(data, 0)^k3, word(data, 8), data[16:]
	if len(data) < 128 {
		return cityMurmur(data, low, high)
	}
	return city128(data, low, high)
}

func cityMurmur(data []byte, a, b uint64) (low, high uint64) {
	var c, d uint64
	if n := len(data); n == 16 {
		last := word(data, 8)
		a = shiftMix(a*k1) * k1
		c = b*k1 + (join(word(data, 0), rotate(last+16, 16)) ^ last)
		d = shiftMix(a + word(data, 0))
	} else {
		c = join(word(data, n-8)+k1, a)
		d = join(b+uint64(n), c+word(data, n-16))
		a += d
		for at := 0; at < n-16; at += 16 {
			a = (a ^ shiftMix(word(data, at)*k1)*k1) * k1
			c = (c ^ shiftMix(word(data, at+8)*k1)*k1) * k1
			b, d = b^a, d^c
		}
	}
	a, b = join(a, c), join(d, b)
	return a ^ b, join(b, a)
}

// weakHash mixes 32 bytes into two words.
func weakHash(data []byte, a, b uint64) [2]uint64 {
	first, last := a+word(data, 0), word(data, 24)
	sum := first + word(data, 8) + word(data, 16)
	return [2]uint64{sum + last, rotate(b+first+last, 21) + rotate(sum, 44) + first}
}

func city128(data []byte, x, y uint64) (low, high uint64) {
	z, whole := uint64(len(data))*k1, len(data)/128*128
	var v, w [2]uint64
	v[0] = rotate(y^k1, 49)*k1 + word(data, 0)
	v[1] = rotate(v[0], 42)*k1 + word(data, 8)
	w[0] = rotate(y+z, 35)*k1 + x
	w[1] = rotate(x+word(data, 88), 53) * k1
	for at := 0; at < whole; at += 64 {
		x = rotate(x+y+v[0]+word(data, at+8), 37)*k1 ^ w[1]
		y = rotate(y+v[1]+word(data, at+48), 42)*k1 + v[0] + word(data, at+40)
		z = rotate(z+w[0], 33) * k1
		v, w = weakHash(data[at:], v[1]*k1, x+w[0]), weakHash(data[at+32:], z+w[1], y+word(data, at+16))
		x, z = z, x
	}
	x += rotate(v[0]+z, 49) * k0
	z += rotate(w[0], 37) * k0
	for at := len(data) - 32; at+32 > whole; at -= 32 {
		y = rotate(x+y, 42)*k0 + v[1]
		w[0] += word(data, at+16)
		x = x*k0 + w[0]
		z += w[1] + word(data, at)
		w[1] += v[0]
		v = weakHash(data[at:], v[0]+z, v[1])
	}
	x, y = join(x, v[0]), join(y+z, w[0])
	return join(x+v[1], w[1]) + y, join(x+w[1], y+v[1])
}
