package store

import (
	"slices"
	"strings"
	"unicode/utf8"

	"gorm.io/gorm"
)

// maxTerms bounds the work of one search. Of more words, the longest count.
const maxTerms = 12

// A term holds only letters and digits, so nothing in it is an operator of either database.
type term struct {
	word   string
	prefix bool
}

// terms must all match.
type terms []term

// termsOf takes words of at least minPrefix letters for beginnings, and shorter ones as they are.
func termsOf(typed []string, minPrefix int) (all terms) {
	slices.SortStableFunc(typed, func(a, b string) int { return len(b) - len(a) })
	for _, word := range typed[:min(len(typed), maxTerms)] {
		all = append(all, term{word, utf8.RuneCountInString(word) >= minPrefix})
	}
	return all
}

func (all terms) allIn(words []string) bool {
	for _, t := range all {
		if !slices.ContainsFunc(words, func(word string) bool { return word == t.word || t.prefix && strings.HasPrefix(word, t.word) }) {
			return false
		}
	}
	return true
}

// written is the terms in a database's language of queries.
func (all terms) written(quote, prefixMark, and string) string {
	parts := make([]string, len(all))
	for i, t := range all {
		if parts[i] = quote + t.word + quote; t.prefix {
			parts[i] += prefixMark
		}
	}
	return strings.Join(parts, and)
}

// lookUp keeps the matching rows of a table of words, through its index.
func (all terms) lookUp(db *gorm.DB, table string) *gorm.DB {
	if db.Name() == "postgres" {
		return all.scan(db, table)
	}
	return db.Where(table+".number IN (SELECT rowid FROM "+table+"_index(?))", all.written(`"`, "*", " "))
}

// scan keeps the matching rows by reading each.
func (all terms) scan(db *gorm.DB, table string) *gorm.DB {
	if db.Name() == "postgres" {
		return db.Where(table+".words @@ CAST(? AS tsquery)", all.written("'", ":*", " & "))
	}
	for _, t := range all {
		sought := " " + t.word
		if !t.prefix {
			sought += " "
		}
		db = db.Where("instr(' ' || "+table+".words || ' ', ?) > 0", sought)
	}
	return db
}
