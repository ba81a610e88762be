module github.com/kelpie-chess/kelpie

go 1.26.0

require (
	github.com/agnivade/levenshtein v1.2.1
	golang.org/x/text v0.45.0
)
