package main

func (w *wiring) console() {}
