package core

func (c Core) search() feature { return feature{} }
