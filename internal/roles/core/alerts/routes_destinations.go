package alerts

import (
	"context"
	"net/http"

	"github.com/flowai/flowai/internal/pager"
	"github.com/flowai/flowai/internal/roles/core/rest"
)

// Register adds the routes about where alerts go.
func (w Watch) Register(api rest.API) {
	rest.Handle(api, rest.Route{ID: "getAlertDestinations", Method: http.MethodGet, Path: "/alerts/destinations", Summary: "Say in which ways alerts leave the installation"}, w.destinations)
	rest.Handle(api, rest.Route{
		ID: "sendTestAlert", Method: http.MethodPost, Path: "/alerts/test", Summary: "Send a test alert to each destination, and say how that went", Timeout: pager.Timeout + lookTimeout,
	}, w.test)
}

// AlertDestinations says which are set up. Their URLs are secrets.
type AlertDestinations struct {
	Email     bool `json:"email"`
	Webhook   bool `json:"webhook"`
	Heartbeat bool `json:"heartbeat"`
}

func (w Watch) destinations(context.Context, *struct{}) (AlertDestinations, error) {
	all := AlertDestinations{Heartbeat: w.HeartbeatURL != ""}
	for _, destination := range w.Destinations {
		all.Email, all.Webhook = all.Email || destination.Name == pager.Email, all.Webhook || destination.Name == pager.Webhook
	}
	return all, nil
}

// AlertTest is what became of a test alert.
type AlertTest struct {
	Results []AlertTestResult `json:"results" nullable:"false"`
}

// AlertTestResult is that of one destination.
type AlertTestResult struct {
	Destination string `json:"destination" enum:"email,webhook"`
	Error       string `json:"error,omitempty" doc:"Absent if it took the alert."`
}

func (w Watch) test(ctx context.Context, _ *struct{}) (test AlertTest, _ error) {
	if len(w.Destinations) == 0 {
		return test, rest.Refuse(http.StatusConflict, "no-alert-destination", pager.ErrNoDestination.Error())
	}
	for i, err := range pager.Test(ctx, w.Destinations, w.PublicURL, w.Now()) {
		test.Results = append(test.Results, AlertTestResult{Destination: w.Destinations[i].Name})
		if err != nil {
			test.Results[i].Error = err.Error()
		}
	}
	return test, nil
}
