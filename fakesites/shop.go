package fakesites

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// The shop's only account.
const (
	ShopUser     = "customer@example.invalid"
	ShopPassword = SecretCanary + "-shop"
)

type euros int // in cents

func (e euros) String() string { return fmt.Sprintf("€%d.%02d", e/100, e%100) }

type product struct {
	ID    int
	Name  string
	Price euros
	Stock int
}

var catalogue = func() []product {
	names := strings.Split("Blue kettle,Cast-iron pan,Chef's knife,Oak chopping board,Pepper mill,Copper saucepan,"+
		"Glass teapot,Coffee grinder,Linen apron,Mixing bowl,Rolling pin,Kitchen scales,Bread tin,Salad spinner,"+
		"Garlic press,Stoneware mug,Steel colander,Wooden spoon,Measuring jug,Oven glove,Spice rack,Butter dish,"+
		"Cheese grater,Egg timer", ",")
	products := make([]product, len(names))
	for i, name := range names {
		products[i] = product{i + 1, name, euros(490 + (i+4)*700%5300), 3 + i*5%17}
	}
	return products
}()

// visit is what a shop page knows. The cart and the sign-in live in cookies.
type visit struct {
	Title    string
	Notice   string
	SignedIn bool
	Products []product
	Cart     []product
	Total    euros
}

func newVisit(r *http.Request, title string) visit {
	v := visit{Title: title, SignedIn: cookie(r, "customer") != ""}
	for id := range strings.SplitSeq(cookie(r, "cart"), ".") {
		if p, ok := productByID(id); ok {
			v.Cart = append(v.Cart, p)
			v.Total += p.Price
		}
	}
	return v
}

func productByID(id string) (product, bool) {
	n, err := strconv.Atoi(id)
	if err != nil || n < 1 || n > len(catalogue) {
		return product{}, false
	}
	return catalogue[n-1], true
}

func cookie(r *http.Request, name string) string {
	if c, err := r.Cookie(name); err == nil {
		return c.Value
	}
	return ""
}

func setCookie(w http.ResponseWriter, name, value string) {
	http.SetCookie(w, &http.Cookie{Name: name, Value: value, Path: "/", Secure: true, HttpOnly: true, SameSite: http.SameSiteLaxMode})
}

func init() {
	const shop = " shop.example.invalid"
	route("GET"+shop+"/{$}", listProducts)
	route("GET"+shop+"/product/{id}", showProduct)
	for name, title := range map[string]string{"signin": "Sign in", "cart": "Your cart", "checkout": "Checkout"} {
		route("GET"+shop+"/"+name, func(w http.ResponseWriter, r *http.Request) { render(w, name, newVisit(r, title)) })
	}
	route("POST"+shop+"/signin", signIn)
	route("POST"+shop+"/signout", func(w http.ResponseWriter, r *http.Request) {
		setCookie(w, "customer", "")
		http.Redirect(w, r, "/", http.StatusSeeOther)
	})
	route("POST"+shop+"/cart/add", func(w http.ResponseWriter, r *http.Request) {
		setCookie(w, "cart", cookie(r, "cart")+"."+r.FormValue("product"))
		http.Redirect(w, r, "/cart", http.StatusSeeOther)
	})
	route("POST"+shop+"/orders", func(w http.ResponseWriter, r *http.Request) {
		v := newVisit(r, "Thank you")
		v.Cart = nil
		setCookie(w, "cart", "")
		render(w, "ordered", v)
	})
}

func listProducts(w http.ResponseWriter, r *http.Request) {
	v := newVisit(r, "Kitchen goods")
	words := strings.ToLower(r.FormValue("q"))
	v.Products = slices.DeleteFunc(slices.Clone(catalogue), func(p product) bool {
		return !strings.Contains(strings.ToLower(p.Name), words)
	})
	render(w, "products", v)
}

func showProduct(w http.ResponseWriter, r *http.Request) {
	p, ok := productByID(r.PathValue("id"))
	if !ok {
		http.NotFound(w, r)
		return
	}
	v := newVisit(r, p.Name)
	v.Products = []product{p}
	render(w, "product", v)
}

func signIn(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("email") != ShopUser || r.FormValue("password") != ShopPassword {
		v := newVisit(r, "Sign in")
		v.Notice = "That email and password do not match."
		render(w, "signin", v)
		return
	}
	setCookie(w, "customer", "1")
	http.Redirect(w, r, "/", http.StatusSeeOther)
}
