// Package server is the local app: it serves the page and its API to one user, on this computer.
package server

import (
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/api"
)

//go:embed app
var app embed.FS

// mostBytes limits a request.
const mostBytes = 16 << 20

// Listen opens a port on the loopback interface, or any free one for 0.
func Listen(port int) (net.Listener, error) {
	return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

// Serve answers until ctx ends, and then stops all jobs.
func Serve(ctx context.Context, l net.Listener, service *api.Service) error {
	service.Begin(ctx)
	files, _ := fs.Sub(app, "app")
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.Handle("POST /api/v1/{route}", answer(service))
	web := &http.Server{
		Handler:           guard(l.Addr(), nameRun(mux)),
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	defer context.AfterFunc(ctx, func() { _ = web.Close() })()
	if err := web.Serve(l); ctx.Err() == nil {
		return err
	}
	return nil
}

// nameRun lets the page see that the server has been started again, and so has forgotten its jobs.
func nameRun(next http.Handler) http.Handler {
	name := rand.Text()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Kelpie-Run", name)
		next.ServeHTTP(w, r)
	})
}

// guard keeps out other sites: their pages by Origin, and their names for this address by Host.
func guard(address net.Addr, next http.Handler) http.Handler {
	_, port, _ := net.SplitHostPort(address.String())
	hosts := []string{"127.0.0.1:" + port, "localhost:" + port}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy",
			"default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-cache")
		kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
		switch origin := r.Header.Get("Origin"); {
		case !slices.Contains(hosts, r.Host) || origin != "" && origin != "http://"+r.Host:
			fail(w, http.StatusForbidden, "kelpie answers only its own page, at http://"+hosts[0])
		case r.Method == http.MethodPost && kind != "application/json":
			fail(w, http.StatusUnsupportedMediaType, "a request is JSON")
		default:
			r.Body = http.MaxBytesReader(w, r.Body, mostBytes)
			next.ServeHTTP(w, r)
		}
	})
}

func fail(w http.ResponseWriter, status int, cause string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": cause}) // the page may have gone
}

func answer(service *api.Service) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		route := r.PathValue("route")
		err := service.Call(r.Context(), route, r.Body, func(answer any) error {
			if route == "watch" {
				return sendLine(w, answer)
			}
			w.Header().Set("Content-Type", "application/json")
			return json.NewEncoder(w).Encode(answer)
		})
		if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
			fail(w, http.StatusRequestEntityTooLarge, fmt.Sprintf("a request has at most %d MB", mostBytes>>20))
		} else if err != nil && r.Context().Err() == nil {
			fail(w, statusOf(err), err.Error())
		}
	}
}

// sendLine lets the page have one of many answers at once.
func sendLine(w http.ResponseWriter, answer any) error {
	w.Header().Set("Content-Type", "application/x-ndjson")
	if err := json.NewEncoder(w).Encode(answer); err != nil {
		return err
	}
	return http.NewResponseController(w).Flush()
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, api.ErrNoRoute):
		return http.StatusNotFound
	case errors.Is(err, api.ErrUnreadable):
		return http.StatusBadRequest
	case errors.Is(err, api.ErrBusy):
		return http.StatusTooManyRequests
	}
	return http.StatusOK
}
