// Package web holds the built widget, so that Go alone builds flowai.
package web

// Widget is the script that a site includes.
var Widget []byte
