package apps

import (
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"strings"
)

//go:embed seeds/library.sql
var librarySeed string

const phpMyAdminSettings = `<?php
$cfg['Servers'][1]['socket'] = '%s';
$cfg['blowfish_secret'] = '%.32s';
$cfg['SendErrorReports'] = 'never';
$cfg['VersionCheck'] = false;
`

// startPHPMyAdmin serves a server with the database "library", on which Data runs SQL.
func startPHPMyAdmin(a *App) error {
	a.signIns = []signIn{{"/", User}}
	if err := errors.Join(a.startMariaDB("library"), a.copyPackage("phpmyadmin")); err != nil {
		return err
	}
	administrator := fmt.Sprintf("GRANT ALL ON *.* TO '%s'@localhost IDENTIFIED BY '%s' WITH GRANT OPTION;\n", User, Password)
	if _, err := a.Data(administrator + librarySeed); err != nil {
		return err
	}
	// Debian's build names its own directories in this file.
	const places = "site/libraries/vendor_config.php"
	text, err := os.ReadFile(a.path(places))
	err = errors.Join(err,
		a.write(places, strings.NewReplacer("/etc/phpmyadmin", a.dir, "/var/lib/phpmyadmin", a.dir).Replace(string(text))),
		a.write("config.inc.php", fmt.Sprintf(phpMyAdminSettings, a.databaseSocket(), rand.Text()+rand.Text())))
	if err != nil {
		return err
	}
	return a.servePHP()
}
