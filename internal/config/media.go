package config

func parseMediaURL(text string) (string, error) {
	_, err := parseURL(text, "s3://key:secret@host/bucket", "s3")
	return text, err
}
