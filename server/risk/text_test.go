package risk

import "testing"

func TestTypedTexts(t *testing.T) {
	for language, byVerdict := range map[Language]map[string][]string{
		SQL: {
			"deletion": {
				"DROP TABLE a", "/* tidy */ delete from a", "-- it's old\nTRUNCATE a", "# it's old\nTRUNCATE a", "SELECT 1; DROP DATABASE a",
				"WITH gone AS (DELETE FROM a RETURNING *) SELECT * FROM gone", "ALTER TABLE a DROP b", "SELECT 1\nDROP TABLE a",
				`SELECT 'a\'; DROP TABLE a; --'`, "/*!50000 DROP TABLE a */", "DELETE a FROM a JOIN b", "DROP TABLE`a`",
				"UPDATE a SET b = 1",
			},
			"secret_change": {
				"SET PASSWORD = 'a'", "CREATE USER bob", "DROP USER bob", "GRANT DELETE ON a TO bob", "INSERT INTO u (name, password) VALUES (1, 2)",
				"UPDATE `users` SET `user_pass` = MD5('a') WHERE id = 1",
			},
			"unknown": {"CALL tidy()", "DO $$ BEGIN END $$", "FLUSHALL"},
			"": {
				"", "SELECT * FROM a WHERE note = 'x; DROP TABLE a'", "SELECT `delete` FROM a", `SELECT "drop table" FROM a`, "SELECT 1 -- drop table a",
				"SELECT TRUNCATE(1.5, 0), password FROM a", "# sales\nSHOW TABLES", "UPDATE a SET b = 1 WHERE password = 'c'",
				"CREATE TABLE a (b int REFERENCES c ON DELETE CASCADE)", "INSERT INTO a VALUES ('delete from a')",
			},
		},
		Shell: {
			"deletion": {
				"rm -r reports", "cd a && sudo -u bob /bin/rm b", "ls | xargs rm", "find . -delete", `find . -exec rm {} \;`, `sh -c 'rm a'`,
				"echo $(rm a)", "git clean -fd", `psql -c "DROP TABLE a"`, `\rm a`, "rm a\necho 'open", "kubectl delete pod a",
			},
			"secret_change": {"passwd", "echo a:b | sudo chpasswd"},
			"unknown":       {"ls", "echo rm -r a", "grep delete a", "docker run --rm a", "echo 'open"},
			"":              {" "},
		},
		Code: {
			"deletion": {
				"import os\nos.remove('a')", "shutil.rmtree(p)", "Path('a').unlink()", "!rm a", "%%bash\nrm a", `os.system("rm -r a")`,
				`db.execute("DROP TABLE a")`, "%%sql\nDELETE FROM a",
			},
			"secret_change": {"user.set_password('a')"},
			"unknown":       {"1 + 1", "names.remove('a')", "df.drop(columns='a')", "# os.remove('a')", `print("os.remove(a)")`},
		},
	} {
		for want, texts := range byVerdict {
			for _, text := range texts {
				got := JudgeText(language, text)
				if verdictText(got) != want || want != "" && got.Statement != text {
					t.Errorf("%s %q: %+v, want %q and the text", language, text, got, want)
				}
			}
		}
	}
}

func TestSQLIsToldFromProse(t *testing.T) {
	for text, want := range map[string]bool{
		"DROP TABLE a": true, "delete from a where b = 1": true, "-- tidy\nTRUNCATE TABLE a;": true, "SELECT 1; DROP TABLE a": true,
		"select * from a": true, "UPDATE a SET b = 1": true, "ALTER USER bob PASSWORD 'a'": true, "DELETE FROM `a`": true,
		"Delete from the list what is done": false, "Drop table tennis from the plan": false, "Please run; DROP TABLE a": false,
		"Update the page": false, "": false,
	} {
		if IsSQL(text) != want {
			t.Errorf("IsSQL(%q) = %t", text, !want)
		}
	}
}
