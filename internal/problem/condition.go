package problem

// Conditions are the changes to the rules of chess under which a problem is played.
type Conditions struct {
	Chess960 bool
	// Array is the Scharnagl number of the start array of Chess960, if it is given.
	Array *int
}
