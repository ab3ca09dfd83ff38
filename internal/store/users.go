package store

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
)

// The roles of users and keys, besides RoleAdmin.
const (
	RoleSupervisor = "supervisor"
	RoleAttendant  = "attendant"
)

// The presences of a user.
const (
	Online  = "online"
	OnBreak = "break"
	Offline = "offline"
)

// DefaultCapacity is how many tickets a user is given at a time.
const DefaultCapacity = 5

// ErrEmailTaken means that another user has the address.
var ErrEmailTaken = errors.New("another user has this e-mail address")

// User is a person who logs in to the console.
type User struct {
	ID string
	// Email is in lower case.
	Email string
	Name  string
	Role  string
	// PasswordHash is empty for a user who has no password.
	PasswordHash string
	Disabled     bool
	Capacity     int

	Presence  string
	BreakName string
	// PresenceAt is when the presence last changed, and SeenAt when a console last vouched for it.
	PresenceAt, SeenAt time.Time
	Rotation           int64
	CreatedAt          time.Time
}

// CreateUser stores a user, offline, and gives them an id.
func (s *Store) CreateUser(ctx context.Context, u User) (User, error) {
	u, err := s.insertUser(s.writes.WithContext(ctx), u)
	if errors.Is(err, ErrEmailTaken) {
		return User{}, err
	}
	return u, classify(err)
}

func (s *Store) insertUser(db *gorm.DB, u User) (User, error) {
	u.ID, u.Email, u.Name, u.Presence, u.CreatedAt = ids.New(s.now()), foldEmail(u.Email), message.Clean(u.Name), Offline, s.now()
	err := db.Omit("presence_at", "seen_at").Create(&u).Error
	if isDuplicate(err) {
		err = ErrEmailTaken
	}
	return u, err
}

// User returns one user.
func (s *Store) User(ctx context.Context, id string) (u User, err error) {
	err = s.reads.WithContext(ctx).Take(&u, "id = ?", message.Clean(id)).Error
	return u, classify(err)
}

// Attendant is a user with the number of tickets that take up their capacity.
type Attendant struct {
	User
	Load int
}

const attendantsQuery = `SELECT users.*, (SELECT count(*) FROM tickets WHERE assignee_id = users.id AND status = 'assigned') AS load FROM users`

// Attendants lists the users who are not disabled, by name.
func (s *Store) Attendants(ctx context.Context) (all []Attendant, err error) {
	err = s.reads.WithContext(ctx).Raw(attendantsQuery + " WHERE NOT disabled ORDER BY name, id").Scan(&all).Error
	return all, classify(err)
}

// SeeUser notes that a user's console is open.
func (s *Store) SeeUser(ctx context.Context, id string) error {
	return classify(s.writes.WithContext(ctx).Exec("UPDATE users SET seen_at = ? WHERE id = ?", s.now(), id).Error)
}
