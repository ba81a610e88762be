package check

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/kelpie-chess/kelpie/internal/compose/theme"
)

// Row is the result of one twin as a report gives it. Its JSON is a public format.
type Row struct {
	Version     int             `json:"version"`
	File        string          `json:"file"`
	Entry       int             `json:"entry"`
	Line        int             `json:"line"`
	Twin        string          `json:"twin,omitempty"`
	Authors     []string        `json:"authors,omitempty"`
	Source      string          `json:"source,omitempty"`
	Stipulation string          `json:"stipulation"`
	Verdict     Verdict         `json:"verdict"`
	Detail      string          `json:"detail,omitempty"`
	Found       int             `json:"found"`
	Intended    int             `json:"intended"`
	Complete    bool            `json:"complete"`
	Evidence    string          `json:"evidence,omitempty"`
	Arrays      []string        `json:"arrays,omitempty"`
	Record      string          `json:"record"`
	Notes       []string        `json:"notes,omitempty"`
	Themes      []theme.Finding `json:"themes,omitempty"`
	Tables      []theme.Table   `json:"tables,omitempty"`
	Remarks     []Remark        `json:"judge,omitempty"`
	Seconds     float64         `json:"seconds"`
}

// Rows describes each twin. The program is what a test record names.
func (t Tested) Rows(program string) (rows []Row) {
	credits := t.Fields.Credits()
	for _, r := range t.Results {
		r.weigh()
		extent := "not complete"
		if r.Complete {
			extent = "complete"
		}
		if r.Evidence != "" {
			extent += ", on the evidence of " + r.Evidence
		}
		rows = append(rows, Row{
			Version: 1, File: t.File, Entry: t.Number, Line: t.Line, Twin: r.Twin, Authors: credits.Authors,
			Source:      strings.Join(credits.Origins, "; "),
			Stipulation: r.Stipulation, Verdict: r.Verdict, Detail: r.Detail, Found: r.Found, Intended: r.Intended,
			Complete: r.Complete, Evidence: r.Evidence, Arrays: r.Arrays,
			Record: fmt.Sprintf("%s, %s, %s: %s", program, cmp.Or(strings.Join(r.Rules, " + "), "orthodox"), extent,
				r.Verdict),
			Notes: r.Notes, Themes: r.Themes, Tables: r.Tables, Remarks: r.Remarks,
			Seconds: r.Elapsed.Round(time.Millisecond).Seconds(),
		})
	}
	return rows
}

// Report writes rows in one of the forms table, json and csv.
type Report struct {
	Out  io.Writer
	Form string
	// Records adds the test record to each row of a table.
	Records bool

	file   string
	counts map[Verdict]int
}

// ReportForms lists the forms.
var ReportForms = []string{"table", "json", "csv"}

// Printable keeps a text from steering a terminal, or breaking its row.
func Printable(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(c rune) bool {
		return unicode.IsSpace(c) || unicode.IsControl(c)
	}), " ")
}

// cell keeps a spreadsheet from taking a text such as =3 for a formula.
func cell(text string) string {
	if text = Printable(text); strings.IndexAny(text, "=+-@") == 0 {
		return "'" + text
	}
	return text
}

// Write adds a row.
func (r *Report) Write(row Row) error {
	first := r.counts == nil
	if first {
		r.counts = map[Verdict]int{}
	}
	r.counts[row.Verdict]++
	var themes []string
	for _, t := range row.Themes {
		themes = append(themes, t.Theme+": "+t.Moves)
	}
	switch r.Form {
	case "json":
		return json.NewEncoder(r.Out).Encode(row)
	case "csv":
		var records [][]string
		if first {
			records = append(records,
				strings.Fields("file entry line twin authors source stipulation verdict detail found intended "+
					"complete record notes themes seconds judge"))
		}
		return csv.NewWriter(r.Out).WriteAll(append(records, []string{
			cell(row.File), strconv.Itoa(row.Entry), strconv.Itoa(row.Line), row.Twin,
			cell(strings.Join(row.Authors, "; ")), cell(row.Source), cell(row.Stipulation),
			string(row.Verdict), cell(row.Detail), strconv.Itoa(row.Found), strconv.Itoa(row.Intended),
			strconv.FormatBool(row.Complete), row.Record,
			cell(strings.Join(row.Notes, " | ")), cell(strings.Join(themes, " | ")), fmt.Sprint(row.Seconds),
			cell(strings.Join(remarkTexts(row.Remarks), " | ")),
		}))
	}
	return r.writeTable(row, themes)
}

func (r *Report) writeTable(row Row, themes []string) error {
	var out strings.Builder
	if row.File != r.file {
		r.file = row.File
		fmt.Fprintf(&out, "%s\n%5s  %-24s %-9s %-15s %s\n", Printable(row.File), "no.", "author", "stip.",
			"verdict", "detail")
	}
	fmt.Fprintf(&out, "%4d%-2s %-24.24s %-9s %-15s %s\n", row.Entry, row.Twin,
		Printable(strings.Join(row.Authors, "; ")), Printable(row.Stipulation), row.Verdict, Printable(row.Detail))
	for _, note := range row.Notes {
		themes = append(themes, "note: "+note)
	}
	themes = append(themes, remarkTexts(row.Remarks)...)
	if r.Records {
		themes = append(themes, row.Record)
	}
	for _, text := range themes {
		fmt.Fprintf(&out, "%9s%s\n", "", Printable(text))
	}
	for _, table := range row.Tables {
		for line := range strings.Lines(table.String()) {
			fmt.Fprintf(&out, "%9s%s", "", line)
		}
	}
	_, err := io.WriteString(r.Out, out.String())
	return err
}

// Close ends a table with its totals.
func (r *Report) Close(program string) error {
	var totals []string
	for _, v := range slices.Backward(Verdicts) {
		if r.counts[v] > 0 {
			totals = append(totals, fmt.Sprint(r.counts[v], " ", v))
		}
	}
	if r.Form != "table" {
		return nil
	}
	_, err := fmt.Fprintf(r.Out, "%s: %s\n", program, cmp.Or(strings.Join(totals, ", "), "nothing to report"))
	return err
}
