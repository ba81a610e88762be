package solve

import "github.com/kelpie-chess/kelpie/internal/chess/problem"

type watcher struct {
	Writer
	twin string
	tell func(twin string, v *problem.Verdict)
}

// Watch returns a Writer that writes to w, and also tells of each verdict once it is written.
func Watch(w Writer, tell func(twin string, v *problem.Verdict)) Writer {
	return &watcher{Writer: w, tell: tell}
}

func (w *watcher) Event(event problem.Event) error {
	err := w.Writer.Event(event)
	switch e := event.(type) {
	case *problem.Part:
		w.twin = e.Label
	case problem.Verdict:
		w.tell(w.twin, &e)
	}
	return err
}

type keyWatcher struct {
	Writer
	tell func(*problem.EarlyKey)
}

// WatchKeys returns a Writer that writes to w, and also tells of each key that is proved before the full search.
func WatchKeys(w Writer, tell func(*problem.EarlyKey)) Writer { return keyWatcher{w, tell} }

func (w keyWatcher) Event(event problem.Event) error {
	if key, ok := event.(problem.EarlyKey); ok {
		w.tell(&key)
	}
	return w.Writer.Event(event)
}
