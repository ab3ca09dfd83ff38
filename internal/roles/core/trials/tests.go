package trials

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/flowtest"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/roles/core/flows"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

const (
	maxTests     = 100
	maxTestBytes = 256 << 10
)

// FlowTest is a saved test.
type FlowTest struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	Source    string    `json:"source" doc:"A file for flowai flow test."`
	CreatedAt time.Time `json:"createdAt"`
}

func present(row store.FlowTest) (FlowTest, string) {
	return FlowTest{ID: row.ID, Name: row.Name, Source: row.Source, CreatedAt: row.CreatedAt.UTC()}, row.ID
}

type testsQuery struct {
	flows.Named
	rest.Paging
}

func (t Trials) listTests(ctx context.Context, q *testsQuery) (rest.Page[FlowTest], error) {
	return rest.List(q.Paging, func(after string, limit int) ([]store.FlowTest, error) {
		return t.Store.FlowTests(ctx, q.Name, after, limit)
	}, present)
}

// NewFlowTest is a trial to keep.
type NewFlowTest struct {
	Name    string `json:"name" minLength:"1" maxLength:"100" pattern:"\\S" patternDescription:"more than spaces"`
	Replace bool   `json:"replace,omitempty" doc:"Takes the place of the test with that name, if there is one."`
	Candidate
	flowtest.Rehearsal
}

type saveRequest struct {
	flows.Named
	Body NewFlowTest
}

func (t Trials) saveTest(ctx context.Context, r *saveRequest) (FlowTest, error) {
	bot, _, err := t.cast(ctx, r.Name, r.Body.Candidate)
	if err != nil {
		return FlowTest{}, err
	}
	row := store.FlowTest{ID: ids.New(t.Now()), Flow: r.Name, Name: strings.TrimSpace(r.Body.Name), CreatedAt: t.Now()}
	if row.Source, err = bot.Transcribe(ctx, r.Name, row.Name, r.Body.Rehearsal); err != nil {
		return FlowTest{}, rest.Invalid(err.Error())
	}
	if len(row.Source) > maxTestBytes {
		return FlowTest{}, rest.Refuse(http.StatusUnprocessableEntity, "test-too-large", fmt.Sprintf("a saved test has at most %d KiB, with its tools' answers", maxTestBytes>>10))
	}
	switch err := t.Store.SaveFlowTest(ctx, row, r.Body.Replace, maxTests); {
	case errors.Is(err, store.ErrTestNameTaken):
		return FlowTest{}, rest.Refuse(http.StatusConflict, "test-name-taken", err.Error())
	case errors.Is(err, store.ErrTooManyTests):
		return FlowTest{}, rest.Refuse(http.StatusConflict, "too-many-tests", fmt.Sprintf("a flow has at most %d saved tests: delete one", maxTests))
	case err != nil:
		return FlowTest{}, err
	}
	saved, _ := present(row)
	return saved, nil
}

type testPath struct {
	flows.Named
	ID string `path:"id"`
}

func (t Trials) deleteTest(ctx context.Context, path *testPath) error {
	return t.Store.DeleteFlowTest(ctx, path.Name, path.ID)
}

// FlowTestResult is how a saved test went. It passed if it has no faults.
type FlowTestResult struct {
	ID     string   `json:"id"`
	Name   string   `json:"name"`
	Faults []string `json:"faults"`
	flowtest.Miss
}

// FlowTestRun is how they all went.
type FlowTestRun struct {
	Results []FlowTestResult `json:"results"`
	Missed  []string         `json:"missed" doc:"The flow's blocks that no test reached."`
}

type runRequest struct {
	flows.Named
	Body Candidate
}

func (t Trials) runTests(ctx context.Context, r *runRequest) (FlowTestRun, error) {
	bot, _, err := t.cast(ctx, r.Name, r.Body)
	if err != nil {
		return FlowTestRun{}, err
	}
	rows, err := t.Store.FlowTests(ctx, r.Name, "", maxTests)
	if err != nil {
		return FlowTestRun{}, err
	}
	tests := make([]flowtest.Test, len(rows))
	for i, row := range rows {
		read, err := flowtest.Read(row.Name+".test.yaml", strings.NewReader(row.Source))
		if err != nil {
			return FlowTestRun{}, err
		}
		tests[i] = read[0]
	}
	report, run := bot.Run(ctx, tests), FlowTestRun{Results: []FlowTestResult{}, Missed: []string{}}
	for i, result := range report.Results {
		shown := FlowTestResult{ID: rows[i].ID, Name: rows[i].Name, Faults: []string{}, Miss: result.Miss}
		for _, fault := range result.Faults {
			shown.Faults = append(shown.Faults, fault.Cause)
		}
		run.Results = append(run.Results, shown)
	}
	for _, covered := range report.Coverage {
		if covered.Flow == r.Name {
			run.Missed = append(run.Missed, covered.Missed...)
		}
	}
	return run, ctx.Err()
}
