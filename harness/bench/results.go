package main

import (
	"math"
	"slices"
	"strconv"
)

type cell struct{ row, column string }

// results holds every sample.
type results map[cell][]float64

func (r results) add(row, column string, value float64) {
	r[cell{row, column}] = append(r[cell{row, column}], value)
}

// figure is the median of a cell's samples, the mean for a share, and NaN where nothing was measured.
func (r results) figure(row, column string) float64 {
	samples := slices.Sorted(slices.Values(r[cell{row, column}]))
	if len(samples) == 0 {
		return math.NaN()
	}
	if row == rowEffectSeen {
		sum := 0.0
		for _, sample := range samples {
			sum += sample
		}
		return sum / float64(len(samples))
	}
	return (samples[(len(samples)-1)/2] + samples[len(samples)/2]) / 2
}

// least returns the column with the least figure in a row.
func (r results) least(row string, columns []string) string {
	least := columns[0]
	for _, column := range columns {
		if r.figure(row, column) < r.figure(row, least) {
			least = column
		}
	}
	return least
}

// number writes a figure with no more decimals than it deserves, and its thousands parted.
func number(value float64) string {
	switch size := math.Abs(value); {
	case math.IsNaN(value):
		return "–"
	case size < 1 && size > 0:
		return strconv.FormatFloat(value, 'g', 2, 64)
	case size < 10 && value != math.Trunc(value):
		return strconv.FormatFloat(value, 'f', 1, 64)
	}
	digits := strconv.FormatFloat(value, 'f', 0, 64)
	for end := len(digits) - 3; end > 0 && value > 0; end -= 3 {
		digits = digits[:end] + "," + digits[end:]
	}
	return digits
}
