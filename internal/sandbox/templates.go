package sandbox

type templateShelf struct{}

func (s *Sandbox) templateRoutes() {}
