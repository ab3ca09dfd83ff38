package core

func (c Core) comments() feature { return feature{} }
