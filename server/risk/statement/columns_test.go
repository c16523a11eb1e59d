package statement

import (
	"strings"
	"testing"
)

func TestWhichQueriesUncoverASecret(t *testing.T) {
	for want, queries := range map[bool]string{
		true: `SELECT password AS p FROM staff
			select login, password p from staff
			SELECT concat(password,'') FROM staff
			SELECT login || ':' || s.password FROM staff s
			SELECT s."api_key" AS "k" FROM staff s
			SELECT ~s~.~user_pass~ AS p FROM staff s
			SELECT hex(/* */ password_hash) FROM staff
			SELECT (SELECT password FROM staff LIMIT 1) AS p
			SELECT title FROM books UNION SELECT password FROM staff
			WITH t(p) AS (SELECT password FROM staff) SELECT p FROM t
			SELECT login FROM staff WHERE password LIKE 'a%'
			SELECT login FROM staff WHERE substr(password, 1, 1) = 'a'
			SELECT 1; SELECT password INTO @p FROM staff
			INSERT INTO notes (text) SELECT password FROM staff
			UPDATE staff SET note = password WHERE id = 1
			DELETE FROM staff WHERE id = 1 RETURNING password AS p`,
		false: `SELECT * FROM staff
			SELECT login, password FROM staff ORDER BY password
			SELECT DISTINCT s.password, ~s~.~api_key~, s."token" FROM staff s
			SELECT s.password AS staff_password FROM staff s
			SELECT count(password), count(DISTINCT api_key), length(password) FROM staff
			SELECT login FROM staff WHERE password IS NULL OR password = '' OR token NOT IN ('a')
			SELECT upper(login), 'password' AS kind, password_changed_at AS day FROM staff
			SELECT upper(token.name) FROM token JOIN secret ON secret.id = token.id
			SELECT password('a')
			UPDATE staff SET password = 'a' WHERE id = 1
			INSERT INTO staff (login, password) VALUES ('a', 'b')
			CREATE TABLE staff (password TEXT)`,
	} {
		for query := range strings.Lines(strings.ReplaceAll(queries, "~", "`")) {
			if SQL(query).UncoversSecret != want {
				t.Errorf("want %t: %s", want, strings.TrimSpace(query))
			}
		}
	}
	if !Shell(`mysql -e "SELECT password AS p FROM staff"`).UncoversSecret {
		t.Error("a database client's query is not read")
	}
}
