package fakesites

import (
	"fmt"
	"image"
	"image/png"
	"net/http"
	"strconv"
)

type parcel struct {
	Reference, City string
	Kilograms       int
}

// Every site serves these: /table?rows=N, a picture, and a page that never ends.
func init() {
	route("GET /table", func(w http.ResponseWriter, r *http.Request) {
		cities := []string{"Lyon", "Porto", "Ghent", "Turin", "Malmö", "Graz", "Cork"}
		count, _ := strconv.Atoi(r.FormValue("rows"))
		var rows []parcel
		for i := 1; i <= count; i++ {
			rows = append(rows, parcel{fmt.Sprintf("PX-%05d", i), cities[i%len(cities)], 1 + i*37%90})
		}
		render(w, "table", rows)
	})
	route("GET /picture.png", func(w http.ResponseWriter, _ *http.Request) {
		_ = png.Encode(w, image.NewGray(image.Rect(0, 0, 64, 64)))
	})
	route("GET /endless", func(w http.ResponseWriter, r *http.Request) {
		render(w, "endless", nil)
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
}
