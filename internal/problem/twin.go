package problem

// Twin is a list of changes that make another problem of the diagram.
type Twin struct {
	Continued bool
	Changes   []Change
}

// Change is one step of a twin.
type Change struct{}
