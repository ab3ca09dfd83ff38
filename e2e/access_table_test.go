//go:build unix

package e2e

// A permit is who may call a route: the least role, and the scope that a key with scopes needs.
type permit struct{ role, scope string }

const (
	anybody    = "anybody"
	attendant  = "attendant"
	supervisor = "supervisor"
	admin      = "admin"
	// noKey is the scope of a route that is only for users.
	noKey = ""
)

// permits has every route under /api/v1. It is written by hand, so that opening a route to somebody is a decision.
var permits = map[string]permit{
	"GET /auth/status":         {anybody, noKey},
	"POST /auth/login":         {anybody, noKey},
	"POST /auth/setup":         {anybody, noKey},
	"POST /auth/link":          {anybody, noKey},
	"POST /auth/logout":        {attendant, noKey},
	"GET /me":                  {attendant, noKey},
	"PUT /me/password":         {attendant, noKey},
	"GET /me/sessions":         {attendant, noKey},
	"DELETE /me/sessions/{id}": {attendant, noKey},

	"GET /users":                  {admin, "users:read"},
	"POST /users":                 {admin, "users:write"},
	"PATCH /users/{id}":           {admin, "users:write"},
	"DELETE /users/{id}/sessions": {admin, "users:write"},
	"GET /api-keys":               {admin, "api-keys:read"},
	"GET /api-keys/scopes":        {admin, "api-keys:read"},
	"POST /api-keys":              {admin, "api-keys:write"},
	"DELETE /api-keys/{id}":       {admin, "api-keys:write"},
	"GET /audit":                  {admin, "audit:read"},

	"GET /notices":        {supervisor, "notices:read"},
	"GET /notices/{id}":   {supervisor, "notices:read"},
	"POST /notices":       {supervisor, "notices:write"},
	"POST /notices/retry": {supervisor, "notices:write"},

	"GET /chats":                    {attendant, "chats:read"},
	"GET /chats/{id}":               {attendant, "chats:read"},
	"GET /chats/{id}/messages":      {attendant, "chats:read"},
	"GET /chats/{id}/ticket-events": {attendant, "chats:read"},
	"GET /chats/{id}/turns":         {supervisor, "chats:read"},
	"POST /chats/{id}/takeover":     {attendant, "chats:write"},
	"GET /contacts/{id}":            {attendant, "contacts:read"},
	"PATCH /contacts/{id}":          {attendant, "contacts:write"},
	"GET /search":                   {attendant, "search:read"},
	"POST /files":                   {attendant, "files:write"},
	"GET /files/{id}":               {attendant, "files:read"},
	"GET /files/{id}/content":       {attendant, "files:read"},

	"GET /contacts":                 {supervisor, "contacts:read"},
	"GET /contacts/count":           {supervisor, "contacts:read"},
	"GET /contacts/vocabulary":      {supervisor, "contacts:read"},
	"POST /contacts":                {supervisor, "contacts:write"},
	"POST /contacts/{id}/merge":     {supervisor, "contacts:write"},
	"PUT /contacts/{id}/consent":    {supervisor, "contacts:write"},
	"DELETE /contacts/{id}/consent": {supervisor, "contacts:write"},
	"PUT /contacts/{id}/opt-out":    {supervisor, "contacts:write"},
	"DELETE /contacts/{id}/opt-out": {supervisor, "contacts:write"},
	"GET /segments":                 {supervisor, "segments:read"},
	"POST /segments":                {supervisor, "segments:write"},
	"PUT /segments/{id}":            {supervisor, "segments:write"},
	"DELETE /segments/{id}":         {supervisor, "segments:write"},
	"POST /contacts/{id}/export":    {admin, "contacts:write"},
	"DELETE /contacts/{id}":         {admin, "contacts:write"},
	"GET /privacy":                  {admin, "privacy:read"},

	"GET /tickets":                {attendant, "tickets:read"},
	"GET /tickets/counts":         {attendant, "tickets:read"},
	"GET /tickets/{id}":           {attendant, "tickets:read"},
	"POST /tickets":               {attendant, "tickets:write"},
	"POST /tickets/close":         {attendant, "tickets:write"},
	"POST /tickets/transfer":      {attendant, "tickets:write"},
	"POST /tickets/{id}/take":     {attendant, "tickets:write"},
	"POST /tickets/{id}/messages": {attendant, "tickets:write"},
	"POST /tickets/{id}/notes":    {attendant, "tickets:write"},
	"POST /tickets/{id}/read":     {attendant, "tickets:write"},
	"POST /tickets/{id}/transfer": {attendant, "tickets:write"},
	"POST /tickets/{id}/hold":     {attendant, "tickets:write"},
	"POST /tickets/{id}/resume":   {attendant, "tickets:write"},
	"POST /tickets/{id}/close":    {attendant, "tickets:write"},

	"GET /ai":                       {attendant, "ai:read"},
	"POST /ai/playground":           {admin, "ai:write"},
	"GET /agent-turns":              {supervisor, "agent-turns:read"},
	"GET /agent-turns/{id}":         {supervisor, "agent-turns:read"},
	"GET /llm-usage":                {supervisor, "llm-usage:read"},
	"POST /tickets/{id}/suggestion": {attendant, "tickets:write"},

	"GET /desk":                          {attendant, "desk:read"},
	"GET /desk/figures":                  {supervisor, "desk:read"},
	"POST /desk/heartbeat":               {attendant, "desk:write"},
	"PUT /desk/attendants/{id}/presence": {attendant, "desk:write"},
	"GET /canned-replies":                {attendant, "canned-replies:read"},

	"GET /sessions/{id}":            {attendant, "sessions:read"},
	"POST /sessions":                {supervisor, "sessions:write"},
	"POST /sessions/{id}/variables": {supervisor, "sessions:write"},
	"POST /sessions/{id}/jump":      {supervisor, "sessions:write"},
	"POST /sessions/{id}/return":    {supervisor, "sessions:write"},
	"POST /sessions/{id}/reset":     {attendant, "sessions:write"},
	"POST /events":                  {supervisor, "events:write"},

	"POST /tools/trial": {admin, "tools:write"},

	// Most kinds need an admin.
	"GET /resources/{kind}":           {supervisor, "resources:read"},
	"GET /resources/{kind}/{name}":    {supervisor, "resources:read"},
	"PUT /resources/{kind}/{name}":    {supervisor, "resources:write"},
	"DELETE /resources/{kind}/{name}": {supervisor, "resources:write"},

	"GET /flows":                           {admin, "flows:read"},
	"GET /flows/{name}":                    {admin, "flows:read"},
	"GET /flows/{name}/versions":           {admin, "flows:read"},
	"GET /flows/{name}/versions/{version}": {admin, "flows:read"},
	"GET /flows/{name}/draft":              {admin, "flows:read"},
	"PUT /flows/{name}/draft":              {admin, "flows:write"},
	"DELETE /flows/{name}/draft":           {admin, "flows:write"},
	"POST /flows/{name}/publish":           {admin, "flows:write"},
	"POST /flows/{name}/check":             {admin, "flows:write"},
	"POST /flows/{name}/yaml":              {admin, "flows:write"},
	"POST /flows/messages/preview":         {admin, "flows:write"},
	"POST /flows/{name}/rollback":          {admin, "flows:write"},
	"POST /flows/{name}/trial":             {admin, "flows:write"},
	"GET /flows/{name}/tests":              {admin, "flows:read"},
	"POST /flows/{name}/tests":             {admin, "flows:write"},
	"POST /flows/{name}/tests/run":         {admin, "flows:write"},
	"DELETE /flows/{name}/tests/{id}":      {admin, "flows:write"},

	"POST /lists/preview":                      {supervisor, "lists:write"},
	"POST /lists/rejections":                   {supervisor, "lists:write"},
	"POST /contacts/imports":                   {supervisor, "contacts:write"},
	"GET /contacts/imports/{id}":               {supervisor, "contacts:read"},
	"GET /contacts/export":                     {supervisor, "contacts:read"},
	"POST /channels/{name}/templates/check":    {supervisor, "channels:write"},
	"POST /channels/{name}/templates/examples": {supervisor, "channels:write"},

	"GET /knowledge/{name}/documents":               {admin, "knowledge:read"},
	"PUT /knowledge/{name}/documents/{filename}":    {admin, "knowledge:write"},
	"DELETE /knowledge/{name}/documents/{filename}": {admin, "knowledge:write"},
	"GET /knowledge/{name}/search":                  {admin, "knowledge:read"},

	"GET /channels":                                {attendant, "channels:read"},
	"GET /channels/{name}/templates":               {attendant, "channels:read"},
	"POST /channels/{name}/templates":              {supervisor, "channels:write"},
	"POST /channels/{name}/templates/sync":         {supervisor, "channels:write"},
	"DELETE /channels/{name}/templates/{template}": {supervisor, "channels:write"},
	"POST /channels/{name}/check":                  {admin, "channels:write"},
	"POST /channels/{name}/form-key":               {admin, "channels:write"},

	"GET /campaigns":                     {supervisor, "campaigns:read"},
	"POST /campaigns":                    {supervisor, "campaigns:write"},
	"GET /campaigns/flows":               {supervisor, "campaigns:read"},
	"GET /campaigns/{id}":                {supervisor, "campaigns:read"},
	"PUT /campaigns/{id}":                {supervisor, "campaigns:write"},
	"DELETE /campaigns/{id}":             {supervisor, "campaigns:write"},
	"GET /campaigns/{id}/recipients":     {supervisor, "campaigns:read"},
	"GET /campaigns/{id}/recipients.csv": {supervisor, "campaigns:read"},
	"POST /campaigns/{id}/recipients":    {supervisor, "campaigns:write"},
	"DELETE /campaigns/{id}/recipients":  {supervisor, "campaigns:write"},
	"POST /campaigns/{id}/segment":       {supervisor, "campaigns:write"},
	"POST /campaigns/{id}/preview":       {supervisor, "campaigns:write"},
	"POST /campaigns/{id}/test":          {supervisor, "campaigns:write"},
	"POST /campaigns/{id}/start":         {supervisor, "campaigns:write"},
	"POST /campaigns/{id}/pause":         {supervisor, "campaigns:write"},
	"POST /campaigns/{id}/resume":        {supervisor, "campaigns:write"},
	"POST /campaigns/{id}/cancel":        {supervisor, "campaigns:write"},
	"POST /campaigns/{id}/retry":         {supervisor, "campaigns:write"},

	"GET /alerts":                    {supervisor, "alerts:read"},
	"POST /alerts/{id}/resolve":      {supervisor, "alerts:write"},
	"GET /form-logs":                 {admin, "form-logs:read"},
	"GET /comment-activations":       {admin, "comment-activations:read"},
	"GET /dead-letters":              {admin, "dead-letters:read"},
	"GET /dead-letters/{id}":         {admin, "dead-letters:read"},
	"POST /dead-letters/{id}/replay": {admin, "dead-letters:write"},
}
