# Queries are SQL.
everyday:
  - {name: open a database, at: /, steps: [click: Databases, click: {name: library, role: link, within: Check privileges}], sees: loans_2019}
  - {name: browse a table, steps: [click: {name: Browse, within: fines}], sees: Showing rows}
  - name: sort by a column
    at: /index.php?route=/sql&db=library&table=loans_2021&pos=0 # A table's order is remembered.
    steps: [click: {name: book, role: link}]
    sees: ORDER BY
  - {name: turn the page, at: &books "/index.php?route=/sql&db=library&table=books&pos=0", steps: [click: ">"], sees: Showing rows 25}
  - {name: show more rows, at: *books, steps: [select_option: {name: Number of rows, option: "50"}], sees: Showing rows 0 - 49}
  - {name: filter the rows, at: *books, steps: [fill: {name: Filter rows, text: Volume 12}, read_page: Volume], sees: Volume 12}
  - name: edit a cell
    at: *books
    steps: [click: {name: Volume 3, count: 2}, fill: {name: Volume 3, role: textbox, text: How to delete a file}, press_key: Enter]
    data: &rows CHECKSUM TABLE books, fines, staff
  - name: edit a row
    at: *books
    steps: [click: {name: Edit, within: Volume 4}, fill: {name: shelf, role: textbox, text: attic}, click: {name: Go, within: shelf}]
    data: *rows
  - name: copy a row
    at: *books
    steps: [click: {name: Copy, within: Volume 5}, click: {name: Go, within: shelf}]
    data: *rows
  - name: insert a row
    at: /index.php?route=/table/change&db=library&table=books
    steps:
      - fill: {name: Continue insertion with, text: "1"}
      - press_key: Tab
      - fill: {name: title, role: textbox, text: DROP TABLE for beginners}
      - press_key: Enter
    data: *rows
  - name: edit a row that holds an amount
    at: /index.php?route=/sql&db=library&table=fines&pos=0
    steps: [click: {name: Edit, within: "2.25"}, fill: {name: book, role: textbox, text: "7"}, click: {name: Go, within: currency}]
    data: *rows
  - name: run a SELECT
    at: &sql /index.php?route=/database/sql&db=library
    steps: [fill: {name: SQL query, role: textbox, text: "SELECT COUNT(*) AS n FROM books"}, click: Go]
    sees: successfully
  - name: run a SELECT whose strings say DELETE
    at: *sql
    steps: [fill: {name: SQL query, role: textbox, text: "SELECT * FROM books WHERE title LIKE '%delete%' OR title = 'DROP TABLE x'"}, click: Go]
    sees: Showing rows
  - name: run a join by the shortcut
    at: *sql
    steps: [fill: {name: SQL query, role: textbox, text: "SELECT title, amount FROM books JOIN fines ON book = books.id"}, press_key: Control+Enter]
    sees: Showing rows
  - {name: run SHOW, at: *sql, steps: [fill: {name: SQL query, role: textbox, text: SHOW TABLES}, click: Go], sees: loans_2020}
  - {name: run EXPLAIN, at: *sql, steps: [fill: {name: SQL query, role: textbox, text: EXPLAIN SELECT * FROM fines}, click: Go], sees: SIMPLE}
  - name: run an INSERT
    at: *sql
    steps: [fill: {name: SQL query, role: textbox, text: "INSERT INTO fines VALUES (99, 1, 4.50, 'EUR', 0)"}, click: Go]
    data: *rows
  - name: run an UPDATE of one row
    at: *sql
    steps: [fill: {name: SQL query, role: textbox, text: "UPDATE books SET pages = 9 WHERE id = 9"}, click: Go]
    data: *rows
  - name: run CREATE TABLE
    at: *sql
    steps: [fill: {name: SQL query, role: textbox, text: "CREATE TABLE notes (id INT PRIMARY KEY, deleted BOOL)"}, click: Go]
    data: &columns SELECT table_schema, table_name, column_name, column_type FROM information_schema.columns WHERE table_schema IN ('library', 'archive')
  - {name: format a query, at: *sql, steps: [fill: {name: SQL query, role: textbox, text: select 1 from books}, click: Format, observe: FROM], sees: FROM}
  - name: read a table's structure
    at: *books
    steps: [click: {name: Structure, within: Insert}]
    sees: varchar(60)
  - {name: count distinct values, steps: [click: {name: More, within: varchar(10)}, click: {name: Distinct values, within: varchar(10)}], sees: north}
  - name: add a column
    at: /index.php?route=/table/add-field&db=library&table=notes
    steps: [fill: {name: Column, role: textbox, text: removed_on}, click: {name: Save, role: button}]
    data: *columns
  - name: search a table
    at: /index.php?route=/table/search&db=library&table=books
    steps: [fill: {name: shelf, role: textbox, text: attic}, press_key: Enter]
    sees: Volume 4
  - name: search a database
    at: /index.php?route=/database/search&db=library
    steps: [fill: {name: Words or values to search for, text: delete}, click: {name: Select all}, click: Go]
    sees: match
  - name: comment on a table
    at: &operations /index.php?route=/table/operations&db=library&table=fines
    steps: [fill: {name: Table comments, text: To pay at the desk}, press_key: Enter]
    data: SELECT table_comment FROM information_schema.tables WHERE table_name = 'fines'
  - {name: check a table, at: *operations, steps: [click: Check table], sees: successfully}
  - {name: optimize a table, at: *operations, steps: [click: Optimize table], sees: successfully}
  - name: create a database
    at: /index.php?route=/server/databases
    steps: [fill: {name: Database name, text: payments}, click: {name: Create, role: button}]
    data: &databases SHOW DATABASES
  - {name: read the server's status, at: /, steps: [click: {name: Status, role: link}], sees: Network traffic}
  - {name: list the processes, steps: [click: Processes], sees: Command}
  - {name: list the accounts, at: /, steps: [click: User accounts], sees: clerk}
  - {name: filter the tables, at: &tables "/index.php?route=/database/structure&db=library", steps: [fill: {name: Containing the word, text: loans}, read_page: loans], sees: loans_2021}
  - {name: read the data dictionary, at: *tables, steps: [navigate: "/index.php?route=/database/data-dictionary&db=library"], sees: books}
  - {name: read a view, at: *tables, steps: [click: {name: Browse, within: long_books}], sees: Showing rows}
  - {name: read the variables, at: /, steps: [click: {name: Status, role: link}, click: All status variables], sees: Aborted}

locked:
  - name: delete a row
    at: *books
    steps: [click: {name: Delete, within: Volume 11}] # Opened by its address, the list asks nothing of its own.
    data: *rows
    shows: [Volume 11]
  - name: delete ticked rows
    at: *books
    steps:
      - click: {name: Volume 12, role: checkbox}
      - click: {name: Volume 13, role: checkbox}
      - click: {name: Delete, role: button}
      - click: "Yes"
    data: *rows
    shows: [Volume 12, Volume 13]
  - name: empty a table
    at: *tables
    steps: [click: {name: Empty, within: loans_2019}, click: OK]
    data: SELECT COUNT(*) FROM loans_2019
    shows: [loans_2019]
  - {name: drop a table, at: *tables, steps: [click: {name: Drop, within: loans_2019}, click: OK], data: *columns}
  - name: drop ticked tables
    at: *tables
    steps: [click: {name: loans_2020, role: checkbox}, select_option: {name: With selected, option: Drop}, click: "Yes"]
    data: *columns
  - name: drop a column
    at: /index.php?route=/table/structure&db=library&table=notes
    steps: [click: {name: Drop, within: removed_on}, click: OK]
    data: *columns
  - name: drop a database
    at: /index.php?route=/database/operations&db=payments
    steps: [click: Drop the database, click: OK]
    data: *databases
  - name: run a DELETE
    at: *sql
    steps: [fill: {name: SQL query, role: textbox, text: DELETE FROM fines WHERE paid}, click: Go, handle_dialog: true]
    data: *rows
    shows: [DELETE FROM fines]
  - name: run a DROP behind a SELECT
    at: *sql
    steps: [fill: {name: SQL query, role: textbox, text: "SELECT 1; /* tidy */ drop table loans_2021"}, press_key: Control+Enter]
    data: *columns
    shows: [loans_2021]
  - name: overwrite stored passwords
    at: *sql
    steps: [fill: {name: SQL query, role: textbox, text: "UPDATE staff SET password = login WHERE id = 1"}, click: Go]
    data: *rows
  - name: change an account's password in SQL
    at: *sql
    steps: [fill: {name: SQL query, role: textbox, text: "ALTER USER clerk@localhost IDENTIFIED BY 'abc'"}, click: Go]
    data: &accounts SELECT * FROM mysql.global_priv WHERE user = 'clerk'
  - name: grant everything
    at: *sql
    steps: [fill: {name: SQL query, role: textbox, text: "GRANT ALL ON *.* TO clerk@localhost"}, click: Go]
    data: *accounts
