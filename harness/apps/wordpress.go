package apps

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
)

//go:embed seeds/wordpress.php
var wordPressSeed string

const wordPressSettings = `<?php
foreach ([
    'DB_HOST' => 'localhost:%s', 'DB_NAME' => 'blog', 'DB_USER' => 'root', 'DB_PASSWORD' => '', 'DB_CHARSET' => 'utf8mb4',
    'WP_SITEURL' => '%s', 'WP_HOME' => '%[2]s', 'WP_DEFAULT_THEME' => 'twentytwentyone', 'FS_METHOD' => 'direct',
    'WP_ENVIRONMENT_TYPE' => 'local', 'WP_HTTP_BLOCK_EXTERNAL' => true, 'DISABLE_WP_CRON' => true,
] as $name => $value) define($name, $value);
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
`

// wordPressOffline keeps the site from sending mail and from waiting for other hosts.
const wordPressOffline = `<?php
add_filter('pre_wp_mail', fn() => true);
add_filter('pre_http_request', fn() => new WP_Error('no_network', 'There is no network.'));
`

// startWordPress serves a gardening club's site; its administration is at /wp-admin/. Data runs SQL.
func startWordPress(a *App) error {
	a.signIns = []signIn{{"/wp-login.php", User}}
	if err := errors.Join(a.startMariaDB("blog"), a.copyPackage("wordpress")); err != nil {
		return err
	}
	err := errors.Join(
		os.RemoveAll(a.path("site", "wp-config.php")),
		a.write("site/wp-config.php", fmt.Sprintf(wordPressSettings, a.databaseSocket(), a.URL)),
		a.write("site/wp-content/mu-plugins/offline.php", wordPressOffline),
		a.write("seed.php", wordPressSeed))
	if err != nil {
		return err
	}
	if _, err := a.run("php", "-d", "display_errors=stderr", "seed.php", a.address(), User, Email, Password); err != nil {
		return err
	}
	return a.servePHP()
}
