package core

func (c Core) forms() feature { return feature{} }
