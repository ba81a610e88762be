package checkpoint

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

var subject = &Subject{Command: "solve", Inputs: []Input{{"a.inp", []byte("Remark é\nStipulation #1\n")}}}

// count runs ten tasks of three numbers each, in a frame each, and says how many were not recalled.
func count(t *testing.T, k *Checkpointer) (searched int) {
	t.Helper()
	var got, want []int
	batch := task.Batch[int]{Scope: task.Scope{Scheduler: k}, Workers: 1, Deliver: func(n int) bool {
		got = append(got, n)
		return true
	}}
	for i := range 10 {
		batch.Paths, want = append(batch.Paths, task.Path{i}), append(want, 3*i, 3*i+1, 3*i+2)
	}
	batch.Run = func(job task.Job[int]) {
		searched++
		for i := range 3 {
			job.Emit(3*job.Path[0] + i)
			if i == 1 {
				_ = k.Flush()
			}
		}
	}
	batch.Do(t.Context())
	if !slices.Equal(got, want) {
		t.Fatalf("the results are %v", got)
	}
	return searched
}

func resume(t *testing.T, path string) (searched int, err error) {
	t.Helper()
	f, err := Open(path, subject, func(err error) { t.Error(err) })
	if err != nil {
		return 0, err
	}
	return count(t, &f.Checkpointer), f.Close()
}

func sample(t *testing.T) (path string, content []byte) {
	path = filepath.Join(t.TempDir(), "run.kcp")
	if searched, err := resume(t, path); searched != 10 || err != nil {
		t.Fatal(searched, err)
	}
	content, _ = os.ReadFile(path)
	return path, content
}

// stride is the distance between the bytes that a test tries. The slow tests try them all.
func stride(quick int) int {
	if cases.Slow() {
		return 1
	}
	return quick
}

func TestAFileThatIsCutAnywhereResumes(t *testing.T) {
	path, content := sample(t)
	head, before := len(subject.Head()), 10
	for size := 0; size <= len(content); size += min(stride(41), max(1, len(content)-size)) {
		// After a power cut the rest may be zeros.
		paddings := []int{0}
		if size >= head {
			paddings = append(paddings, 4096)
		}
		for _, zeros := range paddings {
			_ = os.WriteFile(path, append(slices.Clone(content[:size]), make([]byte, zeros)...), 0o666)
			searched, err := resume(t, path)
			if again, _ := resume(t, path); err != nil || searched > before || again > 0 {
				t.Fatalf("cut at %d of %d, with %d zeros: %d tasks are searched, and then %d; %v", size, len(content),
					zeros, searched, again, err)
			} else if zeros == 0 {
				before = searched
			}
		}
	}
	if before != 0 {
		t.Errorf("the whole file leaves %d tasks", before)
	}
}

func TestADamagedFileIsRefusedAndLeft(t *testing.T) {
	path, content := sample(t)
	for i := 0; i < len(content); i += stride(3) {
		damaged := slices.Clone(content)
		damaged[i] ^= 0x10
		_ = os.WriteFile(path, damaged, 0o666)
		_, err := resume(t, path)
		if after, _ := os.ReadFile(path); err == nil || !bytes.Equal(after, damaged) {
			t.Fatalf("byte %d of %d: %v", i, len(content), err)
		}
	}
}

func TestAFileInUseIsRefused(t *testing.T) {
	path, _ := sample(t)
	windows := *subject
	windows.Inputs = []Input{{"b.inp", []byte("Remark \xe9 \r\nStipulation #1")}}
	first, err := Open(path, &windows, nil)
	if err != nil {
		t.Fatalf("the same problem, saved in another way: %v", err)
	}
	if _, err := resume(t, path); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("a second run: %v", err)
	}
	if err := first.Close(); err != nil {
		t.Error(err)
	}
}

func TestAFullDiskCostsNoResult(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.kcp")
	f, err := Open(path, subject, func(error) {})
	if err != nil {
		t.Fatal(err)
	}
	use := func(store func([]byte) error) {
		f.storing.Lock()
		defer f.storing.Unlock()
		f.Store = store
	}
	use(func(frames []byte) error {
		_, _ = f.file.WriteAt(frames[:len(frames)/2], f.end)
		f.isTorn = true
		return errors.New("no space left on device")
	})
	count(t, &f.Checkpointer)
	if f.Flush() == nil {
		t.Error("the failure is not told")
	}
	use(f.store)
	if err := f.Close(); err != nil {
		t.Fatal(err)
	}
	if searched, err := resume(t, path); searched != 0 || err != nil {
		t.Errorf("with room again, %d tasks are lost; %v", searched, err)
	}
}

func FuzzCheckpoint(f *testing.F) {
	f.Add(new(framer).append(subject.Head(), []entry{{Count: 1, State: Finished}},
		pack{Bytes: []byte{otherTag}, Others: []any{1}}))
	f.Add(new(framer).append(subject.Head(), []entry{{Count: -5}, {Count: 9, First: -1}},
		pack{Bytes: []byte{otherTag}, Others: []any{1}}))
	f.Fuzz(func(t *testing.T, content []byte) {
		_, frames, err := ReadHead(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))))
		if err != nil {
			return
		}
		var a Archive
		if whole, _ := a.Add(frames); whole > frames.Size() {
			t.Errorf("%d of %d bytes are whole", whole, frames.Size())
		}
		for id := range a.tasks {
			a.recall(id, 0, func(any) bool { return true })
		}
	})
}
