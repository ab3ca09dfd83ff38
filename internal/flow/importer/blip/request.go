package blip

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/textproto"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/tool"
)

// defaultRequestTime is how long Blip gives an action.
const defaultRequestTime = 30 * time.Second

// request is a ProcessHttp on its way to being a Tool, and the call of it.
type request struct {
	*scope
	tool resource.Tool
	with flow.Values
	// placeholders has the name that each variable was given.
	placeholders map[string]string
	unique       importer.Names
}

// call makes the Tool of a request.
func (s *scope) call(a action) *flow.CallTool {
	r := &request{scope: s, with: flow.Values{}, placeholders: map[string]string{}, unique: importer.Names{Separator: "_"}}
	r.tool.Parameters, r.tool.Secrets = map[string]tool.Parameter{}, map[string]resource.Secret{}
	r.tool.Method = strings.ToUpper(cmp.Or(a.settings.get("method").word(), "GET"))
	r.tool.URL = r.address(a.settings.get("uri").word())
	r.setHeaders(a.settings.get("headers"))
	r.setBody(a.settings.get("body").word(), a.settings.get("headers", "Content-Type").word())
	seconds := time.Duration(cmp.Or(max(a.settings.get("requestTimeout").number(), 0), max(a.timeout, 0))) * time.Second
	r.tool.Timeout, r.tool.Retries = writeDuration(min(cmp.Or(seconds, defaultRequestTime), tool.MaxTimeout)), new(0)
	return &flow.CallTool{Name: r.add(a), With: r.with}
}

func (s *scope) request(a action) []flow.Action {
	call := s.call(a)
	actions := []flow.Action{{Tool: call}}
	if body := s.target(a.settings.get("responseBodyVariable")); body != "" {
		call.Save, call.Pick = s.write(body), "jsonText(result)"
		s.Remark("", "", "The answers of requests are kept in variables, which may take 64 KiB together. A larger one is an error, until the call's pick keeps only a part of it.")
	}
	call.SaveStatus = s.helperVariable("http_status", 0)
	if status := s.target(a.settings.get("responseStatusVariable")); status != "" && s.variable(status) != call.Save {
		// Blip gives 503 if it cannot connect. After a time-out it sets nothing, so authors put a status there first.
		unanswered := `"503"`
		if s.project.preset[status] {
			unanswered = s.read(status)
		}
		actions = append(actions, s.set(status, call.SaveStatus+" == 0 ? "+unanswered+" : string("+call.SaveStatus+")"))
	}
	return actions
}

var genericTitle = regexp.MustCompile(`(?i)^(?:requisição http|requisitar http|process ?http|http request|)$`)

// add gives the name of the Tool, which is that of an earlier one if the two are alike.
func (r *request) add(a action) string {
	written, _ := json.Marshal(r.tool.Definition) // its body was made by Marshal
	key := string(written)
	for _, name := range slices.Sorted(maps.Keys(r.tool.Secrets)) {
		key += "\n" + r.tool.Secrets[name].Reveal()
	}
	if p := r.project; p.tools[key] == "" {
		title := a.title
		if genericTitle.MatchString(title) {
			title = cmp.Or(r.state, r.globals).title
		}
		r.tool.Name, r.tool.Description = p.job.Name(resource.KindTool, r.Name+" "+title), title
		p.job.Add(&r.tool)
		p.tools[key] = r.tool.Name
	}
	return r.project.tools[key]
}

func (r *request) setHeaders(headers node) {
	r.tool.Headers = tool.Fields{}
	for _, name := range r.fields(headers, "headers") {
		canonical := textproto.CanonicalMIMEHeaderKey(strings.TrimSpace(name))
		if canonical != "" && !slices.Contains([]string{"Host", "Content-Length", "Transfer-Encoding", "Connection", "Accept-Encoding"}, canonical) {
			r.tool.Headers[canonical] = r.fill(name, headers.get(name).word(), false)
		}
	}
}

var authScheme = regexp.MustCompile(`(?i)^(?:bearer|basic|key|token) +`)

// fill turns the variables in the value of a field into placeholders, and its credentials into secrets.
func (r *request) fill(field, text string, required bool) string {
	credential := importer.NamesCredential(field) || authScheme.MatchString(text) && len(strings.Fields(text)) == 2 && len(text) > 24
	if scheme := authScheme.FindString(text); credential && !hasVariables(text) && text != scheme {
		return scheme + r.secret(field, text[len(scheme):], true)
	}
	var out strings.Builder
	for _, p := range pieces(text) {
		if p.name == "" {
			out.WriteString(p.text)
		} else {
			out.WriteString(r.placeholder(p.name, credential, required))
		}
	}
	return out.String()
}

func (r *request) placeholder(variable string, credential, required bool) string {
	n := readName(variable)
	credential = credential || importer.NamesCredential(variable)
	if value, fixed, known := r.fixedValue(n); n.source == "secret" || credential && fixed {
		return r.secret(cmp.Or(n.property, n.name), value, known)
	}
	if credential && n.source == "context" {
		r.mask(r.variable(r.project.spelled(contextName(n.name))))
	}
	value := bare(code(r.reference(variable)))
	if r.tool.URL == "" && r.project.encoded[n.name] { // the address is being made, in which the Tool encodes it again
		variable, value = variable+" decoded", "decodeURL("+value+")"
	}
	return r.parameter(variable, tool.Parameter{Required: required}, value)
}

// fixedValue gives the value of a variable that is the same for every customer, if it is known.
func (r *request) fixedValue(n name) (value string, fixed, known bool) {
	switch n.source {
	case "config", "resource", "bucket":
		value, known = r.given(n)
		if n.property != "" {
			part := parseNode(value).get(strings.Split(n.property, ".")...)
			value, known = part.text(), part.exists()
		}
		return value, true, known
	}
	return "", false, false
}

func (r *request) parameter(variable string, declared tool.Parameter, expression string) string {
	key := variable + " " + declared.Type
	if r.placeholders[key] == "" {
		r.placeholders[key] = r.unique.Unique(importer.Identifier(variable))
	}
	name := r.placeholders[key]
	declared.Required = declared.Required || r.tool.Parameters[name].Required
	r.tool.Parameters[name], r.with[name] = declared, expression
	return "{{ " + name + " }}"
}

func (r *request) secret(title, value string, known bool) string {
	key := "secret " + title + " " + value
	if r.placeholders[key] == "" {
		name := r.unique.Unique(importer.Identifier(title))
		secret, kept := importer.Secret(value)
		if r.placeholders[key], r.tool.Secrets[name] = name, secret; !kept || !known {
			r.todo("Give the Tool that secret.", "The export does not hold the value of the secret %s.", name)
		}
	}
	return "{{ secrets." + r.placeholders[key] + " }}"
}
