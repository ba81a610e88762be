module github.com/kelpie-chess/kelpie

go 1.26
