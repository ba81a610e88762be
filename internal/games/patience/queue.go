package patience

// queue is a bucket queue: it gives back what has the lowest rank, and of equals the latest.
type queue[T any] struct {
	buckets      [][]T
	lowest, size int
}

func (q *queue[T]) push(rank int, item T) {
	for len(q.buckets) <= rank {
		q.buckets = append(q.buckets, nil)
	}
	q.buckets[rank] = append(q.buckets[rank], item)
	q.lowest = min(q.lowest, rank)
	q.size++
}

func (q *queue[T]) pop() T {
	for len(q.buckets[q.lowest]) == 0 {
		q.lowest++
	}
	bucket := q.buckets[q.lowest]
	q.buckets[q.lowest] = bucket[:len(bucket)-1]
	q.size--
	return bucket[len(bucket)-1]
}
