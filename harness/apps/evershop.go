package apps

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"path/filepath"
	"strconv"
	"strings"

	"diwall/harness"
)

// startEverShop serves a shop that takes cash on delivery and ships to the United States for $7. The administrator,
// at /admin, is a customer too. Data runs SQL. EverShop listens on every interface, so it needs ci/offline.
func startEverShop(a *App) error {
	a.signIns = []signIn{{"/admin/login", Email}, {"/account/login", Email}}
	if err := errors.Join(a.leaveRoot(), a.startPostgreSQL()); err != nil {
		return err
	}
	a.account = nil // EverShop writes beside its installation.
	a.env = append(a.env, "PORT="+strconv.Itoa(a.port), fmt.Sprintf(`NODE_CONFIG={"shop": {"homeUrl": %q}}`, a.URL),
		"DB_HOST="+a.dir, "DB_PORT=5432", "DB_NAME=postgres", "DB_USER=postgres", "DB_PASSWORD=none", "DB_SSLMODE=disable")
	evershop := func(words ...string) []string {
		return append([]string{"env", "--chdir=" + installed("evershop"), "node_modules/.bin/evershop"}, words...)
	}
	if err := a.serve(evershop("start")...); err != nil {
		return err
	}
	if _, err := a.run(evershop("user:create", "--name", User, "--email", Email, "--password", Password)...); err != nil {
		return err
	}
	return a.stockShop()
}

func (a *App) startPostgreSQL() error {
	versions, _ := filepath.Glob("/usr/lib/postgresql/*/bin")
	if len(versions) == 0 {
		return errors.New("PostgreSQL is missing; `make journeys` installs it")
	}
	program := func(name string) string { return filepath.Join(versions[len(versions)-1], name) }
	a.Data = func(sql string) (string, error) {
		return a.run(program("psql"), "--host="+a.dir, "--username=postgres", "--tuples-only", "--no-align", "--command="+sql)
	}
	if _, err := a.run(program("initdb"), "--no-sync", "--auth=trust", "--username=postgres", "postgresql"); err != nil {
		return err
	}
	server := []string{program("postgres"), "-D", "postgresql", "-k", a.dir, "-c", "listen_addresses=", "-c", "fsync=off"}
	return a.launch(server, func() error {
		_, err := a.Data("SELECT 1")
		return err
	})
}

// shopAPI posts to EverShop as the administrator. After its first error it does nothing more.
type shopAPI struct {
	app    *App
	client http.Client
	err    error
}

func (s *shopAPI) post(path string, body harness.Object) (created harness.Object) {
	if s.err != nil {
		return nil
	}
	status, answer, err := s.app.exchange(http.MethodPost, path, body, &s.client, func(*http.Request) {})
	if err != nil || status != http.StatusOK {
		s.err = errors.Join(fmt.Errorf("POST %s: %d: %v", path, status, answer), err)
	}
	return harness.At[harness.Object](answer, "data")
}

func (a *App) stockShop() error {
	type object = harness.Object
	shop := &shopAPI{app: a, client: *direct}
	shop.client.Jar, shop.err = cookiejar.New(nil)
	shop.post("/admin/user/login", object{"email": Email, "password": Password})
	shop.post("/api/customers", object{"email": Email, "password": Password, "full_name": User})
	shop.post("/api/settings", object{"codPaymentStatus": 1, "codDisplayName": "Cash on delivery"})

	zone := shop.post("/api/shippingZones", object{"name": "Home", "countries": []string{"US"}, "provinces": []string{}})
	post := shop.post("/api/shippingProviders/core/methods", object{"name": "Parcel post", "is_enabled": true})
	shop.post("/api/shippingProviders/core/rates", object{"zone_id": zone["uuid"], "method_id": post["uuid"], "cost": 7, "is_enabled": true})

	carton := shop.post("/api/packages", object{"name": "Carton", "length": 40, "width": 30, "height": 20, "weight": 0.2})
	for i, name := range []string{"Watering can", "Hand fork", "Seed tray", "Garden twine", "Plant labels"} {
		key := strings.ToLower(strings.ReplaceAll(name, " ", "-"))
		shop.post("/api/products", object{
			"name": name, "sku": key, "url_key": key, "price": 31.25 - 6*float64(i), "qty": 50, "weight": 1,
			"package_id": carton["package_id"], "group_id": 1, "meta_title": name,
			"status": 1, "visibility": 1, "manage_stock": 1, "stock_availability": 1,
		})
	}
	return shop.err
}
