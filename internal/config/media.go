package config

import "github.com/flowai/flowai/internal/store/blob"

func parseMediaURL(text string) (string, error) {
	if _, err := parseURL(text, blob.ExampleURL, "s3"); err != nil {
		return "", err
	}
	return text, blob.CheckURL(text)
}
