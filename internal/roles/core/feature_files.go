package core

func (c Core) files() feature { return feature{} }
