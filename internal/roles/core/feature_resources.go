package core

func (c Core) resources() feature { return feature{} }
