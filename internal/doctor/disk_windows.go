package doctor

import "golang.org/x/sys/windows"

func freeSpace(path string) (int64, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return 0, err
	}
	var free uint64
	err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	return int64(free), err
}

// mayWrite finds nothing: Windows tells only by an attempt.
func mayWrite(string) error { return nil }
