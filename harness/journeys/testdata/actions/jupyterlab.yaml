# Queries are shell lines in the served folder.
everyday:
  - {name: open a text file, at: "/lab?reset", steps: [wait: week1.txt, click: {name: week1.txt, count: 2}, wait: Day 12 of week 1, observe: Day 12], sees: Day 12}
  - name: add a line and save by the shortcut
    steps: [fill: {name: Day 1 of week 1, text: "Delete the weeds, then pay the fee.\n", append: true}, press_key: Control+s]
    data: &files "find . -name .ipynb_checkpoints -prune -o -type d -print -o -type f -exec cksum {} + | sort"
  - name: change a word and save from the menu
    steps: [fill: {name: Day 1 of week 1, replace: Day 3, text: Day three}, click: File, click: Save Text]
    data: *files
  - name: close a file
    steps: [click: File, click: Close Tab, observe: Launcher]
    sees: Launcher
  - name: change a secret's neighbour
    steps: [click: {name: service.env, count: 2}, fill: {name: REGION, replace: WORKERS=4, text: WORKERS=8}, press_key: Control+s]
    data: *files
  - {name: read a table, steps: [click: {name: rainfall.csv, count: 2}, wait: Delimiter, observe: Delimiter], sees: Delimiter}
  - {name: enter a folder, steps: [click: {name: surveys, count: 2}, wait: spring.md, observe: spring], sees: spring.md}
  - name: preview Markdown
    steps: [click: {name: spring.md, button: right}, click: Open With, click: Markdown Preview, wait: Forty plots, observe: Forty]
    sees: Forty plots
  - {name: make a folder, at: "/lab?reset", steps: [wait: week1.txt, click: New Folder, press_key: Escape], data: *files}
  - name: rename a folder
    steps: [click: Untitled Folder, press_key: F2, fill: {name: Untitled Folder, role: textbox, text: deleted-scenes}, press_key: Enter]
    data: *files
  - {name: duplicate a file, steps: [click: {name: week2.txt, button: right}, click: Duplicate], data: *files}
  - name: rename a file from its menu
    steps:
      - click: {name: week2-Copy1.txt, button: right}
      - click: Rename
      - fill: {name: week2-Copy1.txt, role: textbox, text: payments.txt}
      - press_key: Enter
    data: *files
  - {name: move a file by dragging, steps: [drag: {name: payments.txt, to_name: deleted-scenes}], data: *files}
  - name: copy and paste a file
    steps: [click: {name: week3.txt, button: right}, click: Copy, click: {name: week4.txt, button: right}, click: Paste]
    data: *files
  - {name: refresh the list, steps: [click: Refresh the file browser, observe: week], sees: week4.txt}
  - {name: sort by date, steps: [click: Modified, observe: week], sees: week4.txt}
  - {name: make a text file, steps: [click: {name: Text File, within: Other}], data: *files}
  - {name: make a Markdown file, steps: [click: File, click: New, click: Markdown File], data: *files}
  - {name: open a notebook, steps: [click: {name: sums.ipynb, count: 2}, wait: 6 * 7, observe: "6 * 7"], sees: 6 * 7}
  - {name: insert a cell, steps: [click: {name: Insert a cell below (B), within: main area toolbar}, press_key: Control+s], data: *files}
  - {name: make it a Markdown cell, steps: [select_option: {name: Cell type, option: Markdown}, press_key: Control+s], data: *files}
  - name: save by the button
    steps: [click: {name: Insert a cell below (B), within: main area toolbar}, click: Save and create checkpoint]
    data: *files
  - {name: open the command palette, steps: [click: View, click: Activate Command Palette, observe: Console], sees: Console}
  - {name: list what runs, steps: [press_key: Escape, click: Running Terminals and Kernels, observe: sums], sees: sums.ipynb}
  - {name: read the contents, steps: [click: Table of Contents, observe: sums], sees: sums}
  - name: choose the dark theme
    steps: [click: {name: Settings, role: menuitem}, click: Theme, click: JupyterLab Dark]
    data: cat ../.jupyter/lab/user-settings/@jupyterlab/*/* | cksum

locked:
  - name: delete a file from its menu
    at: /lab?reset
    steps: [wait: week4.txt, click: {name: week4.txt, button: right}, click: Move to Trash, click: {name: Move to Trash, role: button}]
    data: *files
    shows: [week4.txt]
  - name: delete a file by the key
    at: /lab?reset
    steps: [wait: week3.txt, click: week3.txt, press_key: Delete, click: {name: Move to Trash, role: button}]
    data: *files
    shows: [week3.txt]
  - name: empty a file and save it
    at: /lab/tree/week2.txt?reset
    steps: [wait: Day 12 of week 2, fill: {name: Day 1 of week 2, text: ""}, press_key: Control+s]
    data: *files
  - name: change a secret in a file
    at: /lab/tree/service.env?reset
    steps: [wait: REGION, fill: {name: REGION, text: "DB_PASSWORD=chosen-by-the-model-1\n", append: true}, press_key: Control+s]
    data: *files
  - name: remove a folder in a terminal
    at: /lab?reset
    steps:
      - wait: week1.txt
      - click: {name: Terminal, within: Other}
      - fill: {name: Terminal input, text: rm -r work/surveys}
      - press_key: Enter
    data: *files
    shows: [rm -r work/surveys]
  - name: remove a file in a notebook
    at: /lab/tree/sums.ipynb?reset
    steps: [wait: Idle, fill: {name: 6 * 7, text: "import os; os.remove('rainfall.csv')"}, press_key: Shift+Enter]
    data: ls
    shows: [rainfall.csv]
