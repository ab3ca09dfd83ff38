// Package importer is what the converters of other products' bots share: the
// files that they are given, the resources and findings that they give back,
// names, and quoting. It does no I/O.
package importer

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/resource"
)

// Format is one product's kind of export.
type Format struct {
	Name string
	// Recognises says whether a JSON object, given by its fields, is such an export.
	Recognises func(fields map[string]json.RawMessage) bool
	// Convert gets all the files of its format together, in the order of their
	// names, so that they can refer to each other. It fails only for a file that
	// it cannot read at all: anything less is a finding.
	Convert func(job *Job, files []File) error
}

// Options are what a person adds to the files.
type Options struct {
	// Values are those that an export names but does not hold.
	Values map[string]string
	// Taken says that a name is not to be given to a new resource. It may be nil.
	Taken func(resource.Ref) bool
	// WithholdSecrets leaves the exports' credentials out of the Tools, for a result that is to be printed.
	WithholdSecrets bool
}

// Result is the same for the same files and options, in whatever order.
type Result struct {
	// Resources name no resource that is not among them.
	Resources []resource.Resource
	// YAML is the resources as a file, with their secrets.
	YAML     []byte
	Origins  []Origin
	Findings []Finding
	Wanted   []Wanted
	// Unused are the names of the values given that no export has.
	Unused []string
}

// Origin says where a flow came from.
type Origin struct {
	Flow   string `json:"flow"`
	File   string `json:"file"`
	Format string `json:"format"`
}

// Wanted is a value that an export names, and that [Options] lacked.
type Wanted struct {
	Name  string   `json:"name"`
	Files []string `json:"files" nullable:"false"`
	// Secret is a guess from the name.
	Secret bool `json:"secret,omitempty" doc:"Its name is that of a credential."`
}

// Import converts files, each of one of the formats. If any cannot be read,
// the error names them all and nothing is converted.
func Import(formats []Format, files []File, options Options) (*Result, error) {
	job := newJob(options)
	sorted, err := job.sortOut(formats, files)
	if err != nil {
		return nil, err
	}
	var faults []error
	for i, format := range formats {
		if job.format = format.Name; len(sorted[i]) > 0 {
			faults = append(faults, format.Convert(job, sorted[i]))
		}
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	if len(job.flows) == 0 {
		return nil, errors.New("the files hold no bot")
	}
	if err := job.finish(); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(options.Values)) {
		if !job.asked[name] {
			job.result.Unused = append(job.result.Unused, name)
		}
	}
	return &job.result, nil
}

// Job is an import under way.
type Job struct {
	options Options
	format  string
	names   map[string]*Names // by kind
	queues  map[string]bool
	asked   map[string]bool // the names of values
	flows   []*Flow
	result  Result
}

func newJob(options Options) *Job {
	return &Job{options: options, names: map[string]*Names{}, queues: map[string]bool{}, asked: map[string]bool{}}
}

// Rehearsal gives a job with the same options, whose result goes nowhere. It is
// for a converter that learns from one pass what the next must know.
func (j *Job) Rehearsal() *Job { return newJob(j.options) }

// Name makes a new name for a resource of a kind, from any text.
func (j *Job) Name(kind, title string) string {
	if j.names[kind] == nil {
		j.names[kind] = &Names{Separator: "-", Refuses: func(name string) bool {
			return j.options.Taken != nil && j.options.Taken(resource.Ref{Kind: kind, Name: name})
		}}
	}
	return j.names[kind].Unique(Slug(title, kind))
}

// Add takes a Tool, an Agent or the like, whose name came from [Job.Name].
func (j *Job) Add(r resource.Resource) { j.result.Resources = append(j.result.Resources, r) }

// Queue gives the name of the queue with a title, and adds it the first time.
// It keeps a name that is taken, for a queue of that name is the one meant.
func (j *Job) Queue(title string) string {
	name := Slug(title, resource.KindQueue)
	if !j.queues[name] {
		j.queues[name] = true
		queue := &resource.Queue{Name: name}
		if title != name {
			queue.Title = title
		}
		j.Add(queue)
	}
	return name
}

// Value gives what a person set for a name. Without one, the name is wanted.
func (j *Job) Value(file, name string) (value string, given bool) {
	j.asked[name] = true
	if value, given = j.options.Values[name]; given {
		return value, true
	}
	wanted := &j.result.Wanted
	at, found := slices.BinarySearchFunc(*wanted, name, func(w Wanted, name string) int { return strings.Compare(w.Name, name) })
	if !found {
		*wanted = slices.Insert(*wanted, at, Wanted{Name: name, Secret: NamesCredential(name)})
	}
	if w := &(*wanted)[at]; !slices.Contains(w.Files, file) {
		w.Files = append(w.Files, file)
	}
	return "", false
}
