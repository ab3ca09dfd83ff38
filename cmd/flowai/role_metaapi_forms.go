package main

func (w *wiring) formEndpoints() {}
