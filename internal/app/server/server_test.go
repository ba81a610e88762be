package server

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/api"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// page talks to a server of its own.
type page struct {
	*testing.T
	host string
}

func visit(t *testing.T) page {
	l, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	s := &api.Service{Patience: time.Minute, Solver: solve.Solver{Threads: 1, Memory: 16 << 20}}
	go Serve(t.Context(), l, s) //nolint:errcheck // a failure shows in the requests
	return page{t, l.Addr().String()}
}

func (p page) post(route string, body []byte, change func(*http.Request)) (status int, answer []byte) {
	p.Helper()
	r, _ := http.NewRequestWithContext(p.Context(), http.MethodPost, "http://"+p.host+"/api/v1/"+route,
		bytes.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	if change != nil {
		change(r)
	}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		p.Fatal(err)
	}
	defer response.Body.Close() //nolint:errcheck // it was only read
	answer, _ = io.ReadAll(response.Body)
	return response.StatusCode, answer
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	p := visit(t)
	if !strings.HasPrefix(p.host, "127.0.0.1:") {
		t.Errorf("it listens on %s", p.host)
	}
	port := strings.TrimPrefix(p.host, "127.0.0.1")
	for name, c := range map[string]struct {
		host, origin, kind string
		status             int
	}{
		"its own":          {p.host, "http://" + p.host, "application/json", http.StatusOK},
		"by name":          {"localhost" + port, "", "application/json; charset=utf-8", http.StatusOK},
		"a foreign host":   {"example.org" + port, "", "application/json", http.StatusForbidden},
		"a foreign origin": {p.host, "http://example.org", "application/json", http.StatusForbidden},
		"another port":     {p.host, "http://127.0.0.1:1", "application/json", http.StatusForbidden},
		"a file":           {p.host, "null", "application/json", http.StatusForbidden},
		"a form":           {p.host, "", "text/plain", http.StatusUnsupportedMediaType},
	} {
		if status, _ := p.post("read", []byte("{}"), func(r *http.Request) {
			r.Host = c.host
			r.Header.Set("Origin", c.origin)
			r.Header.Set("Content-Type", c.kind)
		}); status != c.status {
			t.Errorf("%s: status %d, not %d", name, status, c.status)
		}
	}
	if status, _ := p.post("read", []byte(`{"text":"`+strings.Repeat(" ", mostBytes)+`"}`),
		nil); status != http.StatusRequestEntityTooLarge {
		t.Errorf("a large request has the status %d", status)
	}
}

func TestARequestThatIsNotServedHasItsStatus(t *testing.T) {
	p := visit(t)
	expect := func(route, body string, want int) {
		t.Helper()
		if status, answer := p.post(route, []byte(body), nil); status != want {
			t.Errorf("%s %s has the status %d, not %d: %s", route, body, status, want, answer)
		}
	}
	expect("nothing", "{}", http.StatusNotFound)
	expect("read", "{", http.StatusBadRequest)
	expect("solve", `{"text": "Pieces White Kz9"}`, http.StatusOK)
	const endless = `{"text": "InitialGameArray Stipulation #20"}`
	for range 4 {
		expect("solve", endless, http.StatusOK)
	}
	expect("solve", endless, http.StatusTooManyRequests)
}
