package collection

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestRemark leaves room for the command within the 256 bytes that Popeye can take in a line.
const longestRemark = 200

// continued begins each further line of a carried field. No field has that name, since an ampersand is escaped.
const continued = "&: "

// fieldWord begins a remark that carries a field.
const fieldWord = "Field "

// splitCarried cuts long fields into lines. It cuts beside no space, since the ends of a line are trimmed.
func splitCarried(fields []string) (lines []string) {
	for _, field := range fields {
		start, before := 0, ' '
		prefix := ""
		valueAt := strings.Index(field, ": ") + len(": ")
		for i, c := range field {
			if i-start >= longestRemark && i > valueAt && !unicode.IsSpace(before) && !unicode.IsSpace(c) {
				lines = append(lines, prefix+field[start:i])
				start, prefix = i, continued
			}
			before = c
		}
		lines = append(lines, prefix+field[start:])
	}
	return lines
}

// carriedRun is a field as carry reads it, and the lines from one index up to another that hold it.
type carriedRun struct {
	field    string
	from, to int
}

// carriedRuns is the inverse of splitCarried. It takes the text of each remark, and an empty one for any other line.
func carriedRuns(remarks []string) (runs []carriedRun) {
	for i := 0; i < len(remarks); i++ {
		if !isCarriedRemark(remarks[i]) {
			continue
		}
		from, parts := i, []string{strings.TrimPrefix(remarks[i], fieldWord)}
		for i+1 < len(remarks) && strings.HasPrefix(remarks[i+1], fieldWord+continued) {
			i++
			parts = append(parts, strings.TrimPrefix(remarks[i], fieldWord+continued))
		}
		runs = append(runs, carriedRun{strings.Join(parts, ""), from, i + 1})
	}
	return runs
}

// isCarriedRemark reports whether a field begins in a remark.
func isCarriedRemark(remark string) bool {
	field, hasWord := strings.CutPrefix(remark, fieldWord)
	if !hasWord || strings.HasPrefix(field, continued) {
		return false
	}
	name, _, hasValue := strings.Cut(field, ": ")
	return hasValue && name != "" && !strings.ContainsAny(name, " \t")
}

// remarksOn returns for each line of a text the remark that stands on it as kelpie writes one, or nothing.
func remarksOn(lines []string) []string {
	remarks := make([]string, len(lines))
	for i, line := range lines {
		switch command, remark, _ := strings.Cut(line, " "); command {
		case "Remark", "Bemerkung", "Remarque":
			remarks[i] = remark
		}
	}
	return remarks
}

// cutCarried takes the remarks that carry fields out of a text.
func cutCarried(text string) (carried Fields, taken []string, rest string) {
	if !strings.Contains(text, fieldWord) {
		return nil, nil, text
	}
	lines := strings.Split(text, "\n")
	remarks := remarksOn(lines)
	var others []string
	passed := 0
	for _, run := range carriedRuns(remarks) {
		if carried.carry(run.field) {
			taken = append(taken, remarks[run.from:run.to]...)
			others = append(others, lines[passed:run.from]...)
			passed = run.to
		}
	}
	return carried, taken, strings.Join(append(others, lines[passed:]...), "\n")
}

// wrapRemarks breaks long lines between words. The field then differs from its remarks, and so is carried whole.
func wrapRemarks(texts ...string) (lines []string) {
	for _, line := range noteLines(strings.Join(texts, "\n")) {
		for len(line) > longestRemark {
			end := strings.LastIndexByte(line[:longestRemark], ' ')
			if end <= 0 {
				for end = longestRemark; !utf8.RuneStart(line[end]); {
					end--
				}
			}
			lines = append(lines, line[:end])
			line = strings.TrimSpace(line[end:])
		}
		lines = append(lines, line)
	}
	return lines
}
