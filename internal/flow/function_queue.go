package flow

import (
	"errors"
	"slices"
)

// aboutQueue asks the Library about the queue that the first argument names.
func aboutQueue[T any](a *arguments, ask func(name string) (T, error)) (answer T) {
	name := a.text(0)
	if a.err != nil {
		return answer
	}
	answer, err := ask(name)
	if errors.Is(err, ErrMissing) {
		// The name may be made of what the customer wrote.
		a.fail(errors.New("there is no queue of that name"))
	} else if err != nil {
		a.fail(a.r.fromLibrary(kindQueue, name, err))
	}
	return answer
}

// remembering makes one run ask once, so that its conditions and its texts agree.
func remembering[T any](known *map[string]T, ask func(string) (T, error)) func(string) (T, error) {
	return func(name string) (T, error) {
		if answer, asked := (*known)[name]; asked {
			return answer, nil
		}
		answer, err := ask(name)
		if err == nil {
			if *known == nil {
				*known = map[string]T{}
			}
			(*known)[name] = answer
		}
		return answer, err
	}
}

func callQueueOpen(a *arguments) any {
	return aboutQueue(a, func(name string) (bool, error) { return a.r.env.Library.QueueOpen(name, a.r.env.Now) })
}

func callQueueOnline(a *arguments) any {
	names := []any{}
	for _, name := range slices.Sorted(slices.Values(aboutQueue(a, remembering(&a.r.online, a.r.env.Library.QueueOnline)))) {
		names = append(names, name)
	}
	return names
}

func callQueueWaiting(a *arguments) any {
	return aboutQueue(a, remembering(&a.r.inLine, a.r.env.Library.QueueWaiting))
}
