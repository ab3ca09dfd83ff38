package core

func (c Core) alerts() feature { return feature{} }
