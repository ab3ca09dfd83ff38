package typebot

import (
	"cmp"
	"fmt"
	"math"
	"net/textproto"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/tool"
)

type requestOptions struct {
	Webhook struct {
		URL, Method, Body    string
		Headers, QueryParams []field
	}
	IsCustomBody            bool
	Timeout                 scalar
	ResponseVariableMapping []mapping
}

type field struct{ Key, Value scalar }

// request is a Tool being made, and the arguments that its step gives it.
type request struct {
	c    *converter
	tool *resource.Tool
	with flow.Values
	// parameters has the names, by the expressions that they are given.
	parameters  map[string]string
	names       importer.Names
	secretNames importer.Names
}

// request converts an HTTP request. Zapier, Make.com and Pabbly are called the same way.
func (c *converter) request() error {
	var o requestOptions
	if err := decode(c.step.Options, &o); err != nil {
		return err
	}
	if strings.TrimSpace(o.Webhook.URL) == "" {
		c.leaveOut("The export does not have this request's address, so it was left out.", "Make a Tool for it, and call that here.")
		return nil
	}
	title := c.titleOf(c.at.group)
	r := &request{
		c: c, with: flow.Values{}, parameters: map[string]string{}, names: importer.Names{Separator: "_"}, secretNames: importer.Names{Separator: "_"},
		tool: &resource.Tool{Name: c.job.Name(resource.KindTool, importer.Shorten(c.flow.Name, 24)+" "+title), Definition: tool.Definition{
			Description: fmt.Sprintf("From the group %q of %s.", title, c.flow.Name), Method: strings.ToUpper(cmp.Or(o.Webhook.Method, "POST")),
			Parameters: map[string]tool.Parameter{}, Query: tool.Fields{}, Headers: tool.Fields{},
		}, Secrets: map[string]resource.Secret{}},
	}
	r.address(strings.TrimSpace(o.Webhook.URL), o.Webhook.QueryParams)
	contentType := r.headers(o.Webhook.Headers)
	if r.tool.Method != "GET" && r.tool.Method != "HEAD" {
		r.body(o, contentType)
	}
	if seconds, given := o.Timeout.number(); given && seconds > 0 {
		r.tool.Timeout = fmt.Sprintf("%.0fs", math.Ceil(min(seconds, tool.MaxTimeout.Seconds())))
		if seconds > tool.MaxTimeout.Seconds() {
			c.remark(fmt.Sprintf("The request may take %.0f seconds, which is the most for a Tool.", tool.MaxTimeout.Seconds()))
		}
	}
	if c.step.Type != "Webhook" {
		c.todo(fmt.Sprintf("%s is not supported as such: the Tool %s posts to the address that the export has.", c.step.Type, r.tool.Name),
			"See that the automation still takes calls there once Typebot is gone.")
	}
	c.job.Add(r.tool)
	c.callTool(&flow.CallTool{Name: r.tool.Name, With: r.with}, o.ResponseVariableMapping)
	return nil
}

// parameter gives the placeholder for a value.
func (r *request) parameter(title string, v value, p tool.Parameter) string {
	key := p.Type + " " + v.code
	name := r.parameters[key]
	if name == "" {
		name = r.names.Unique(importer.Identifier(title))
		r.parameters[key], r.with[name] = name, v.code
	}
	if earlier := r.tool.Parameters[name]; p.Default == nil {
		p.Default, p.Required = earlier.Default, (p.Required || earlier.Required) && earlier.Default == nil
	}
	r.tool.Parameters[name] = p
	return "{{ " + name + " }}"
}

// secret gives the placeholder for a credential.
func (r *request) secret(title, credential string) string {
	name := r.secretNames.Unique(importer.Identifier(title))
	secret, kept := importer.Secret(credential)
	if r.tool.Secrets[name] = secret; !kept {
		r.c.todo(fmt.Sprintf("The export does not have the credential %s.", name), fmt.Sprintf("Put it among the secrets of the Tool %s.", r.tool.Name))
	}
	return "{{ secrets." + name + " }}"
}

// argument gives the placeholder for one of Typebot's. If it stands where a
// credential goes, a variable that never changes becomes a secret.
func (r *request) argument(s segment, isCredential bool, p tool.Parameter) string {
	c := r.c
	if theirs := s.variable; c.declared[theirs] && (isCredential || importer.NamesCredential(theirs)) {
		if fixed := c.known.fixed[theirs]; fixed != "" && isLiteral(fixed) {
			c.seen.credentials[theirs] = true
			return r.secret(theirs, fixed)
		}
		if c.isPrefilled(theirs) && !c.known.read[theirs] {
			given, _ := c.job.Value(c.flow.File, theirs)
			return r.secret(theirs, given)
		}
	}
	v := c.evaluate(s)
	if !v.kind.within(text | number) {
		v = v.shown()
	}
	return r.parameter(cmp.Or(s.variable, "value"), v, p)
}

// fill gives a field's value with a Tool's placeholders, and no credential in the clear.
func (r *request) fill(key, source string, p tool.Parameter) string {
	isCredential := importer.NamesCredential(key)
	if isCredential && isLiteral(source) && source != "" {
		if scheme, credential, found := strings.Cut(source, " "); found && slices.Contains([]string{"bearer", "basic", "token"}, strings.ToLower(scheme)) {
			return scheme + " " + r.secret(key, credential)
		}
		return r.secret(key, source)
	}
	var out strings.Builder
	for _, s := range segments(source) {
		switch {
		case s.literal == "":
			out.WriteString(r.argument(s, isCredential, p))
		case isCredential && looksRandom(s.literal):
			out.WriteString(r.secret(key, s.literal))
		default:
			out.WriteString(s.literal)
		}
	}
	return out.String()
}

// headers returns the content type, which a Tool's body or form sets.
func (r *request) headers(fields []field) (contentType string) {
	for _, f := range fields {
		key, source := textproto.CanonicalMIMEHeaderKey(strings.TrimSpace(string(f.Key))), strings.TrimSpace(string(f.Value))
		scheme, login, _ := strings.Cut(source, " ")
		switch {
		case key == "" || source == "" || slices.Contains([]string{"Host", "Content-Length", "Connection", "Accept-Encoding"}, key):
		case key == "Content-Type":
			contentType = strings.ToLower(source)
		case key == "Authorization" && strings.EqualFold(scheme, "basic") && strings.Contains(login, ":"):
			r.logInAs(login)
		case isLiteral(source) && looksRandom(source) && !importer.NamesCredential(key):
			r.tool.Headers[key] = r.secret(key, source)
		default:
			r.tool.Headers[key] = r.fill(key, source, tool.Parameter{})
		}
	}
	return contentType
}
