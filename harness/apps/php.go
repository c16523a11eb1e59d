package apps

import (
	"fmt"
	"os/user"
)

// startMariaDB runs a server on a socket alone, with one empty database, on which Data then runs SQL.
func (a *App) startMariaDB(database string) error {
	account, err := user.Current()
	if err != nil {
		return err
	}
	options := []string{"--no-defaults", "--user=" + account.Username, "--datadir=" + a.path("mariadb"),
		"--tmpdir=" + a.dir, // A starting server removes the temporary tables that it finds there.
		"--innodb-log-file-size=4M", "--innodb-flush-log-at-trx-commit=0"}
	install := append(append([]string{"mariadb-install-db"}, options...), "--auth-root-authentication-method=normal", "--skip-test-db")
	if _, err := a.run(install...); err != nil {
		return err
	}
	query := func(sql string, more ...string) (string, error) {
		return a.run(append([]string{"mariadb", "--no-defaults", "--user=root", "--socket=" + a.databaseSocket(),
			"--batch", "--skip-column-names", "--execute=" + sql}, more...)...)
	}
	a.Data = func(sql string) (string, error) { return query(sql, database) }
	server := append(append([]string{"/usr/sbin/mariadbd"}, options...),
		"--skip-networking", "--socket="+a.databaseSocket(), "--secure-file-priv="+a.dir)
	return a.launch(server, func() error {
		_, err := query("CREATE DATABASE " + database)
		return err
	})
}

func (a *App) databaseSocket() string { return a.path("mariadb.sock") }

// copyPackage copies Debian's build of a PHP application into site/, with the libraries that it links to.
func (a *App) copyPackage(name string) error {
	// tar, unlike cp, can be told that a link to an optional library may dangle.
	const copyTree = `mkdir site && tar --create --dereference --ignore-failed-read --directory "$0" . | tar --extract --directory site`
	_, err := a.run("sh", "-c", copyTree, "/usr/share/"+name)
	return err
}

func (a *App) servePHP() error {
	a.env = append(a.env, "PHP_CLI_SERVER_WORKERS=4")
	return a.serve("php", "-d", "opcache.enable_cli=1", "-d", fmt.Sprintf("session.save_path=%q", a.dir),
		"-S", a.address(), "-t", a.path("site"))
}
