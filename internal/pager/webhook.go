package pager

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// The most characters that each service takes. Google Chat's is well below its limit in bytes.
const (
	maxDiscordRunes = 2000
	maxGoogleRunes  = 4000
)

type webhook struct{ url string }

func (w webhook) send(ctx context.Context, n Notice) error {
	address, err := url.Parse(w.url)
	if err != nil {
		return errBadURL
	}
	body, err := json.Marshal(payload(address.Hostname(), n))
	if err != nil {
		return err
	}
	return call(ctx, http.MethodPost, w.url, body)
}

// payload goes by the host because no one shape suits all: Google Chat refuses unknown fields, and Discord ignores "text".
func payload(host string, n Notice) map[string]any {
	// Words quoted from another system must not summon a whole room, or hide a link behind a label.
	text := strings.NewReplacer("<", "‹", ">", "›", "@", "@\u200b", "](", "] (").Replace(n.text())
	switch {
	case host == "hooks.slack.com":
		return map[string]any{"text": strings.ReplaceAll(text, "&", "&amp;")}
	case host == "chat.googleapis.com":
		return map[string]any{"text": clip(text, maxGoogleRunes)}
	case strings.HasSuffix("."+host, ".discord.com"), strings.HasSuffix("."+host, ".discordapp.com"):
		return map[string]any{"content": clip(text, maxDiscordRunes), "allowed_mentions": map[string]any{"parse": []string{}}}
	}
	return map[string]any{"text": text, "alerts": n.Alerts}
}

// Beat tells a monitor that the installation works.
func Beat(ctx context.Context, heartbeatURL string) error {
	return call(ctx, http.MethodGet, heartbeatURL, nil)
}

var errBadURL = errors.New("the URL cannot be read")

// call reads no answer, which could quote the URL.
func call(ctx context.Context, method, address string, body []byte) error {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return errBadURL
	}
	request.Header.Set("User-Agent", "flowai")
	if body != nil {
		request.Header.Set("Content-Type", "application/json; charset=utf-8")
	}
	// A redirect would turn a POST into a GET, whose success would mean nothing.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if withURL, failed := errors.AsType[*url.Error](err); failed {
		return withURL.Err
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return nil
}
