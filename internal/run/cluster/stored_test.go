package cluster

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// Temporal keeps all these with a job, which may outlive the version that began it.
func TestStoredNamesStay(t *testing.T) {
	parts := batch{Parent: &task.Path{1}, Place: 2}
	for _, c := range []struct {
		value any
		want  string
	}{
		{[]string{jobWorkflow, chunkWorkflow, planActivity, workActivity, statusKey},
			`["kelpie job","kelpie drawer","plan","work","status"]`},
		{[]State{Running, Finished, Cancelled, Failed}, `["running","finished","cancelled","failed"]`},
		{[]any{chunkID("job", 1, 2, 3), chunkBytes, (&Cluster{Queue: "q", Version: "v"}).queue()},
			`["job/1/2/3",204800,"q-v-1"]`},
		{coordinator{Status: Status{Cause: "c"}},
			`{"Job":"","Width":0,"Slice":0,"State":"","Cause":"c","Done":0,"Left":0,"Bundles":0,
			"Round":{"Stage":"","Bundles":null,"Workers":0},"Stalls":0,"LastPlan":""}`},
		{assignment{Batch: parts},
			`{"Job":"","Serial":0,"Stage":"","Bundle":{"From":0,"To":0,"Parent":[1],"Place":2},
			"Slice":0,"Patience":0}`},
		{[]any{trialStage, Pace{Trial: 1}}, `["trial",{"Width":0,"Slice":0,"Trial":1}]`},
		{report{}, `{"Done":0,"Rest":null,"Cut":false,"Workers":0}`},
	} {
		want := strings.NewReplacer("\n", "", "\t", "").Replace(c.want)
		if got, err := json.Marshal(c.value); err != nil || string(got) != want {
			t.Errorf("%s is stored, and has become %s (%v)", want, got, err)
		}
	}
}
