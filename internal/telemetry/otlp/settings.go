package otlp

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"
)

const (
	generalPrefix = "OTEL_EXPORTER_OTLP_"
	tracesPrefix  = generalPrefix + "TRACES_"
)

// environment reads variables. No error quotes one, as endpoints and headers hold keys.
type environment func(name string) string

// get gives the variable for traces if that is set, and else the general one.
func (env environment) get(suffix string) (name, value string) {
	if value := env(tracesPrefix + suffix); value != "" {
		return tracesPrefix + suffix, value
	}
	return generalPrefix + suffix, env(generalPrefix + suffix)
}

// HasEndpoint reports whether the variables name a collector.
func HasEndpoint(getenv func(string) string) bool {
	_, endpoint := environment(getenv).get("ENDPOINT")
	return endpoint != ""
}

func (env environment) endpoint() (string, error) {
	name, text := env.get("ENDPOINT")
	u, err := url.Parse(cmp.Or(text, "http://localhost:4318"))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", fmt.Errorf("%s: write a URL such as http://localhost:4318", name)
	}
	if !strings.HasPrefix(name, tracesPrefix) {
		u = u.JoinPath("v1/traces")
	}
	return u.String(), nil
}

func (env environment) protocol() error {
	if name, protocol := env.get("PROTOCOL"); protocol != "" && protocol != "http/protobuf" {
		return fmt.Errorf("%s: flowai speaks only http/protobuf, which collectors take on port 4318", name)
	}
	return nil
}

func (env environment) header() (http.Header, error) {
	name, list := env.get("HEADERS")
	header := http.Header{}
	for pair := range strings.SplitSeq(list, ",") {
		if strings.TrimSpace(pair) == "" {
			continue
		}
		key, escaped, paired := strings.Cut(pair, "=")
		value, err := url.PathUnescape(strings.TrimSpace(escaped))
		if key = strings.TrimSpace(key); !paired || err != nil || !httpguts.ValidHeaderFieldName(key) || !httpguts.ValidHeaderFieldValue(value) {
			return nil, fmt.Errorf("%s: write name=value pairs, separated by commas and percent-encoded", name)
		}
		header.Set(key, value)
	}
	return header, nil
}

func (env environment) timeout() (time.Duration, error) {
	name, text := env.get("TIMEOUT")
	ms, err := strconv.ParseUint(cmp.Or(text, "10000"), 10, 31)
	if err != nil {
		return 0, fmt.Errorf("%s: write a whole number of milliseconds", name)
	}
	return time.Duration(ms) * time.Millisecond, nil
}

func (env environment) gzip() (bool, error) {
	name, text := env.get("COMPRESSION")
	if text = strings.ToLower(text); text != "" && text != "none" && text != "gzip" {
		return false, fmt.Errorf("%s: use gzip or none", name)
	}
	return text == "gzip", nil
}

func (env environment) tls() (*tls.Config, error) {
	config := &tls.Config{}
	if name, file := env.get("CERTIFICATE"); file != "" {
		pem, err := os.ReadFile(file)
		if config.RootCAs = x509.NewCertPool(); err != nil || !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("%s: %w", name, cmp.Or(err, errors.New("the file holds no certificate in PEM")))
		}
	}
	certificateName, certificateFile := env.get("CLIENT_CERTIFICATE")
	if keyName, keyFile := env.get("CLIENT_KEY"); certificateFile != "" || keyFile != "" {
		pair, err := tls.LoadX509KeyPair(certificateFile, keyFile)
		if err != nil {
			return nil, fmt.Errorf("%s and %s: %w", certificateName, keyName, err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
