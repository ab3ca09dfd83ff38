package store

import (
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/flowai/flowai/internal/knowledge"
	"github.com/flowai/flowai/internal/words"
)

const (
	// A word of a heading is also indexed with this before it, so that a match there can count again.
	headingMark = "0h0"
	// headingWeight is what that adds, as a share of a match in the text.
	headingWeight = 0.5
	// lengthDamping is the count of words at which a passage's score is halved. A long one matches more by chance.
	lengthDamping = "300.0"
)

func inHeading(all []string) []string {
	marked := make([]string, len(all))
	for i, word := range all {
		marked[i] = headingMark + word
	}
	return marked
}

func passageBatch(of string, d knowledge.Document) *batch {
	rows := newBatch("knowledge text", "document text", "ordinal integer", "word_count integer", "heading text", "text text", "words tsvector")
	title := strings.TrimSuffix(d.Name, path.Ext(d.Name))
	for i, p := range d.Passages {
		all := words.Of(title + " " + p.Heading + " " + p.Text)
		rows.add(of, d.Name, i, len(all), p.Heading, p.Text, strings.Join(append(all, inHeading(words.Of(p.Heading))...), " "))
	}
	return rows
}

// FindPassages lists the passages that have any word of a query, the best first.
//
// The database's index finds the matches of each word. The ranking is written here, as PostgreSQL's
// own takes no account of how rare a word is: it is BM25, with each word counted once in a passage.
func (s *Store) FindPassages(ctx context.Context, among []string, query string, limit int) (found []knowledge.Found, err error) {
	quote, or := `"`, " OR "
	matches := "knowledge_passages_index(asked.query) AS hit CROSS JOIN knowledge_passages p WHERE p.number = hit.rowid"
	if s.postgres() {
		quote, or = "'", " | "
		matches = "knowledge_passages p WHERE p.words @@ CAST(asked.query AS tsquery)"
	}
	var asked []string
	var values []any
	for _, forms := range words.OfQuestion(query) {
		asked = append(asked, "(?, 1.0)", fmt.Sprintf("(?, %g)", headingWeight))
		values = append(values, quote+strings.Join(forms, quote+or+quote)+quote, quote+strings.Join(inHeading(forms), quote+or+quote)+quote)
	}
	if len(asked) == 0 || len(among) == 0 {
		return nil, nil
	}
	err = s.reads.WithContext(ctx).Raw(`
		WITH asked (query, weight) AS (VALUES `+strings.Join(asked, ", ")+`),
		whole AS (SELECT CAST(sum(passages) AS float) AS passages FROM knowledge_documents WHERE knowledge IN ?),
		hits AS (
			SELECT p.number, p.word_count, asked.weight, count(*) OVER (PARTITION BY asked.query) AS having_it
			FROM asked CROSS JOIN `+matches+` AND p.knowledge IN ?),
		scores AS (
			SELECT number, sum(weight * ln(1 + (passages - having_it + 0.5) / (having_it + 0.5))) / (word_count + `+lengthDamping+`) AS score
			FROM hits CROSS JOIN whole GROUP BY number, word_count ORDER BY score DESC, number LIMIT ?)
		SELECT knowledge, document, heading, text FROM scores JOIN knowledge_passages USING (number) ORDER BY score DESC, number`,
		append(values, among, among, limit)...).Scan(&found).Error
	return found, classify(err)
}
