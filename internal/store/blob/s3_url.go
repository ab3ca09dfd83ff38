package blob

import (
	"errors"
	"net/url"
	"path"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/s3utils"
)

// ExampleURL shows the form of a bucket's URL.
const ExampleURL = "s3://KEY:SECRET@host/bucket"

// location is what s3://KEY:SECRET@HOST[:PORT]/BUCKET[/FOLDER][?OPTIONS] says.
type location struct {
	key, secret, host, bucket, folder, region string
	plainHTTP                                 bool
	style                                     minio.BucketLookupType
}

// CheckURL says what is wrong with a bucket's URL. It quotes none of it.
func CheckURL(text string) error {
	_, err := parseURL(text)
	return err
}

func parseURL(text string) (l location, err error) {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "s3" || u.Hostname() == "" {
		return l, errors.New("not a valid URL; write it like " + ExampleURL + ", with any symbols in the secret percent-encoded")
	}
	l.host, l.key = u.Host, u.User.Username()
	if l.secret, _ = u.User.Password(); l.key == "" || l.secret == "" {
		return l, errors.New("put the access key and its secret before the host, as in " + ExampleURL)
	}
	l.bucket, l.folder, _ = strings.Cut(strings.TrimPrefix(path.Clean("/"+u.Path), "/"), "/")
	if s3utils.CheckValidBucketName(l.bucket) != nil {
		return l, errors.New("put a bucket's name, of 3 to 63 letters, digits, dots and hyphens, after the host, as in " + ExampleURL)
	}
	options, err := url.ParseQuery(u.RawQuery)
	valid := err == nil
	for name := range options {
		switch value := options.Get(name); {
		case name == "region":
			l.region = value
		case name == "tls" && (value == "true" || value == "false"):
			l.plainHTTP = value == "false"
		case name == "style" && value == "path":
			l.style = minio.BucketLookupPath
		case name == "style" && value == "host":
			l.style = minio.BucketLookupDNS
		default:
			valid = false
		}
	}
	if !valid {
		return l, errors.New("the options are region=NAME, tls=false, and style=path or style=host")
	}
	return l, nil
}
