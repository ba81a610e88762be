package history

// queue is a binary heap of node numbers by rank, the lowest first.
// It holds plain integers, because container/heap would allocate for each.
type queue []uint64

func (q *queue) push(rank, node int) {
	entry := uint64(rank)<<32 | uint64(node)
	heap := append(*q, entry)
	i := len(heap) - 1
	for ; i > 0 && heap[(i-1)/2] > entry; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = entry
	*q = heap
}

func (q *queue) pop() (node int) {
	heap := *q
	size := len(heap) - 1
	first, last, i := heap[0], heap[size], 0
	for child := 1; child < size; child = 2*i + 1 {
		if child+1 < size && heap[child+1] < heap[child] {
			child++
		}
		if last <= heap[child] {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i] = last
	*q = heap[:size]
	return int(uint32(first))
}
