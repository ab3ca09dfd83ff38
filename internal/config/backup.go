package config

import (
	"errors"
	"strconv"
	"strings"
	"time"
)

const (
	backupURL      = "backup-url"
	backupSchedule = "backup-schedule"
)

// Backup says where backups go, and when.
type Backup struct {
	// URL is a folder's path or s3://…. If it is empty, none are scheduled.
	URL      string
	Schedule Schedule
	Keep     int
	Media    bool
}

// Scheduled reports whether flowai backs itself up.
func (b Backup) Scheduled() bool { return b.URL != "" && b.Schedule != Schedule{} }

// Schedule is an interval or, if Daily, a time of day. The zero value is never.
type Schedule struct {
	Every        time.Duration
	Daily        bool
	Hour, Minute int
}

// Next is the first time on the schedule after last. A time of day is that of last's zone.
func (s Schedule) Next(last time.Time) time.Time {
	if !s.Daily {
		return last.Add(s.Every)
	}
	for day := last.Day(); ; day++ {
		if next := time.Date(last.Year(), last.Month(), day, s.Hour, s.Minute, 0, 0, last.Location()); next.After(last) {
			return next
		}
	}
}

func parseSchedule(text string) (Schedule, error) {
	if strings.EqualFold(text, "off") {
		return Schedule{}, nil
	}
	if at, err := time.Parse("15:04", text); err == nil {
		return Schedule{Daily: true, Hour: at.Hour(), Minute: at.Minute()}, nil
	}
	if every, err := time.ParseDuration(text); err == nil && every >= time.Minute {
		return Schedule{Every: every}, nil
	}
	return Schedule{}, errors.New("write a time of day such as 03:00, an interval of at least 1m such as 6h, or off")
}

func parseBackupURL(text string) (string, error) {
	if strings.Contains(text, "://") {
		return parseMediaURL(text)
	}
	return text, nil
}

func parseKeep(text string) (int, error) {
	if keep, err := strconv.Atoi(text); err == nil && keep > 0 {
		return keep, nil
	}
	return 0, errors.New("write a whole number above zero, such as 7")
}
