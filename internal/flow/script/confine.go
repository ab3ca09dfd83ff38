package script

import (
	"strings"

	"github.com/dop251/goja"
)

// confine stops the slips by which one call to a built-in function, which
// cannot be interrupted, would take gigabytes or minutes.
func confine(vm *goja.Runtime) {
	for name := range strings.FieldsSeq(`ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array
		Int32Array Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array`) {
		_ = vm.GlobalObject().Delete(name)
	}
	length := func(v goja.Value) float64 {
		if n := v.ToObject(vm).Get("length"); n != nil {
			return n.ToFloat()
		}
		return 0
	}
	array, text := vm.Get("Array").ToObject(vm), prototype(vm, "String")
	bound(vm, text, "repeat", func(c goja.FunctionCall) float64 { return length(c.This) * c.Argument(0).ToFloat() })
	bound(vm, text, "padStart padEnd", func(c goja.FunctionCall) float64 { return c.Argument(0).ToFloat() })
	bound(vm, array, "from", func(c goja.FunctionCall) float64 { return length(c.Argument(0)) })
	bound(vm, prototype(vm, "Array"), `concat copyWithin every fill filter flat flatMap forEach includes indexOf join lastIndexOf map
		reduce reduceRight reverse shift slice some sort splice toReversed toSorted toSpliced unshift with`,
		func(c goja.FunctionCall) float64 { return length(c.This) })
}

func prototype(vm *goja.Runtime, class string) *goja.Object {
	return vm.Get(class).ToObject(vm).Get("prototype").ToObject(vm)
}

// bound makes methods throw if the size of a call is past MaxLength.
func bound(vm *goja.Runtime, owner *goja.Object, methods string, size func(goja.FunctionCall) float64) {
	for name := range strings.FieldsSeq(methods) {
		original, _ := goja.AssertFunction(owner.Get(name))
		_ = owner.Set(name, func(call goja.FunctionCall) goja.Value {
			if size(call) > MaxLength {
				tooLong, _ := vm.New(vm.Get("RangeError"))
				panic(tooLong)
			}
			result, err := original(call.This, call.Arguments...)
			if err != nil {
				panic(err) // which is how goja takes an exception from Go
			}
			return result
		})
	}
}
