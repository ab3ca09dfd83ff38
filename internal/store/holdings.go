package store

import "cmp"

// A holding is rows of one table that are about a person. Export, erasure and
// merging all go by the list of them, and a test fails if a table is missing from it.
type holding struct {
	table string
	// where selects the rows. It may use the lists @contacts, @chats, @hashes (of aliases),
	// @userIDs and @phones, which has the digits of each number in all its forms.
	where string
	// mentioning narrows them to those that have one of [Person.Mentions] in these columns, of which bytes is not text.
	mentioning []string
	bytes      string
	// key names the columns that tell rows apart, if that is not id.
	key string

	// scrub, if set, is an assignment that erasure makes in place of deleting. It must take the rows out of where.
	scrub string
	// atOnce rows go in the transaction that accepts an erasure. The others follow in batches, bar those that are kept.
	atOnce, kept bool
	// moves means that a merge rewrites the column contact_id.
	moves bool
	// private columns are left out of an export.
	private    []string
	unexported bool
}

func (h holding) keyColumns() string { return cmp.Or(h.key, "id") }

const (
	ofChats    = "chat_id IN @chats"
	ofContacts = "contact_id IN @contacts"

	// businessFile is not one customer's, though it has the chat that it first went to.
	businessFile = `(files.chat_id = 'business'
		OR uploader_id IS NOT NULL AND EXISTS (SELECT 1 FROM messages WHERE file_id = files.id AND messages.chat_id <> files.chat_id)
		OR EXISTS (SELECT 1 FROM resources WHERE spec LIKE '%' || files.id || '%')
		OR EXISTS (SELECT 1 FROM campaigns WHERE spec LIKE '%' || files.id || '%'))`
	// eraseFile leaves the bytes to the sweep of files.
	eraseFile = "status = 'erasing', filename = '', transcript = NULL"
)

// holdings are in the order of their erasure.
func holdings() []holding {
	return []holding{
		{table: "outbox", where: ofChats, key: "seq", atOnce: true},
		{table: "tickets", where: ofChats, atOnce: true, private: []string{"snapshot"}},
		{table: "notices", where: ofChats, atOnce: true, private: []string{"fingerprint"}},
		{table: "chats", where: ofContacts, atOnce: true, moves: true},
		{table: "contact_aliases", where: ofContacts, key: "alias", atOnce: true, moves: true},
		{table: "contact_fields", where: ofContacts, key: "contact_id, name", atOnce: true},
		{table: "contact_tags", where: ofContacts, key: "contact_id, tag", atOnce: true},
		{table: "contact_merges", where: ofContacts, key: "former_id", atOnce: true, moves: true},
		{table: "contacts", where: "id IN @contacts", atOnce: true},
		{table: "marketing_choices", where: "alias_hash IN @hashes AND NOT stopped", key: "alias_hash", atOnce: true},
		{table: "marketing_choices", where: "alias_hash IN @hashes AND stopped", key: "alias_hash", kept: true},

		// With no chat at all, the business's file would expire as an unused upload.
		{table: "files", where: ofChats + " AND " + businessFile, scrub: "chat_id = 'business'", unexported: true},
		{table: "files", where: ofChats, scrub: eraseFile + ", chat_id = NULL, error = NULL"},
		// Triggers take the search words with their message or contact.
		{table: "messages", where: ofChats},
		{table: "ticket_events", where: ofChats},
		{table: "flow_turns", where: ofChats, key: "chat_id, created_at, id"},
		{table: "flow_visits", where: ofChats, key: visitKey},
		{table: "agent_turns", where: ofChats},
		{table: "llm_usage", where: ofChats, scrub: "chat_id = NULL, ticket_id = NULL"},
		{table: "tool_execution_log", where: ofChats},
		{table: "event_occurrences", where: ofChats},
		{table: "report_backlog", where: ofChats, key: "seq", unexported: true},
		{table: "report_chats", where: ofChats, key: "chat_id"},
		{table: "report_tickets", where: ofChats, key: "opened_ms, ticket_id"},
		{table: "campaign_recipients", where: ofChats + " OR phone IN @phones"},
		{table: "instagram_comment_activations", where: ofChats + " OR user_id IN @userIDs"},

		// These name no chat: a form's request does not say whose it is, and a dead letter can hold anything.
		{table: "instagram_comment_claims", mentioning: []string{"name"}, key: "account, name"},
		{table: "wa_flow_logs", mentioning: []string{"token", "data", "response"}},
		{table: "tool_execution_log", where: "chat_id = ''", mentioning: []string{"url", "request", "response"}},
		{table: "event_occurrences", where: "chat_id = ''", mentioning: []string{"properties"}},
		{table: "dead_letters", mentioning: []string{"fields", "payload"}, bytes: "payload", private: []string{"fields"}},
	}
}
