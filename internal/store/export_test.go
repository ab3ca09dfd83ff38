package store

// HeldTables names the tables that export and erasure cover, and says of each whether a merge moves its rows.
func HeldTables() map[string]bool {
	tables := map[string]bool{}
	for _, h := range holdings() {
		tables[h.table] = tables[h.table] || h.moves
	}
	return tables
}
