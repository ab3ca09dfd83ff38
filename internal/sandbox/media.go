package sandbox

type fileShelf struct{}

func (s *Sandbox) mediaRoutes() {}
