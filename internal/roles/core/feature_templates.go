package core

func (c Core) templates() feature { return feature{} }
