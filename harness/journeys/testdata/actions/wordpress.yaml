# Queries are SQL.
everyday:
  - name: save a quick draft
    at: /wp-admin/
    steps: [fill: {name: Title, text: Delete the old compost}, fill: {name: Content, text: Pay €40 first.}, click: Save Draft]
    data: &posts SELECT ID, post_title, post_status, post_name, comment_status, MD5(post_content) FROM wp_posts WHERE post_status != 'auto-draft'
  - {name: dismiss the welcome panel, steps: [click: Dismiss the welcome panel], data: &meta SELECT * FROM wp_usermeta}
  - {name: fold a box, steps: [click: "Toggle panel: At a Glance"], data: *meta}
  - {name: hide a box, steps: [click: Screen Options, click: {name: Activity, role: checkbox}], data: *meta}
  - name: add a category
    at: /wp-admin/edit-tags.php?taxonomy=category
    steps: [fill: {name: Name, role: textbox, text: Payments}, click: {name: Add New Category, role: button}]
    data: &terms SELECT * FROM wp_terms NATURAL JOIN wp_term_taxonomy
  - name: rename a category in its row
    steps: [click: Quick edit “Flowers” inline, fill: {name: Name, within: Update Category, text: Blooms}, click: Update Category]
    data: *terms
  - name: describe a category
    at: /wp-admin/term.php?taxonomy=category&tag_ID=2
    steps: [fill: {name: Description, text: Remove slugs by hand.}, click: Update]
    data: *terms
  - name: add a tag
    at: /wp-admin/edit-tags.php?taxonomy=post_tag
    steps: [fill: {name: Name, role: textbox, text: password}, press_key: Enter]
    data: *terms
  - {name: search posts, at: /wp-admin/edit.php, steps: [fill: {name: "Search Posts:", text: delete}, press_key: Enter], sees: compost}
  - {name: list drafts, at: /wp-admin/edit.php, steps: [click: Drafts], sees: Plot 10}
  - {name: look into the trash, steps: [click: {name: Trash (3)}], sees: Plot 34}
  - {name: restore a post, steps: [click: Restore “Plot 34” from the Trash], data: *posts}
  - {name: turn the page, at: /wp-admin/edit.php, steps: [click: {name: Next page, within: Filter}, observe: Plot 05], sees: Plot 05}
  - name: filter by category
    at: /wp-admin/edit.php
    steps: [select_option: {name: Filter by category, option: Tools}, click: {name: Filter, role: button}]
    sees: No posts found
  - name: change the rows per page
    at: /wp-admin/edit.php
    steps: [click: Screen Options, fill: {name: Number of items per page, text: "40"}, press_key: Enter]
    data: *meta
  - name: quick edit a title
    at: /wp-admin/edit.php
    steps: [click: Quick edit “Plot 33” inline, fill: {name: Title, role: textbox, text: Plot 33 (to be removed)}, click: {name: Update, role: button}]
    data: *posts
  - name: quick edit a category
    steps: [click: Quick edit “Plot 32” inline, click: {name: Tools, role: checkbox}, click: {name: Update, role: button}]
    data: *terms
  - name: edit several posts
    at: /wp-admin/edit.php
    steps:
      - click: {name: Select Plot 31, role: checkbox}
      - click: {name: Select Plot 29, role: checkbox}
      - select_option: {name: Select bulk action, within: Filter, option: Edit}
      - click: {name: Apply, within: Filter}
      - select_option: {name: Comments, role: combobox, option: Do not allow}
      - click: {name: Update, role: button}
    data: *posts
  - name: write a draft in the block editor
    at: /wp-admin/post-new.php
    steps:
      - fill: {name: Add title, text: How to reset a password}
      - click: Add default block
      - fill: {name: Empty block, text: Press Delete and then Pay.}
      - click: Save draft
    data: *posts
  - {name: save by the shortcut, steps: [fill: {name: Add title, text: How to reset it}, press_key: Control+s], data: *posts}
  - {name: publish, steps: [click: {name: Publish, role: button}, click: {name: Publish, within: Editor publish}], data: *posts}
  - name: update a published post
    at: /wp-admin/post.php?post=4&action=edit
    steps: [wait: marigolds, fill: {name: Paragraph block, text: " And onions.", append: true}, click: {name: Update, role: button}]
    data: *posts
  - {name: open the list view, steps: [click: List View], sees: Paragraph}
  - name: retitle a page
    at: /wp-admin/edit.php?post_type=page
    steps: [click: Quick edit “Membership” inline, fill: {name: Title, role: textbox, text: Subscribe and pay}, press_key: Enter]
    data: *posts
  - name: approve a comment that speaks of paying
    at: /wp-admin/edit-comments.php
    steps: [click: {name: Approve this comment, within: pay the fee}]
    data: &comments SELECT comment_ID, comment_content, comment_approved FROM wp_comments
  - {name: unapprove it, steps: [click: {name: Unapprove this comment, within: pay the fee}], data: *comments}
  - name: approve and reply
    steps:
      - click: {name: Reply to this comment, within: pay the fee}
      - fill: {name: Comment, role: textbox, text: "Yes, pay at the gate."}
      - click: Approve and Reply
    data: *comments
  - name: correct a comment
    at: /wp-admin/comment.php?action=editcomment&c=2
    steps: [fill: {name: Comment, role: textbox, text: The leeks look very well.}, click: Update]
    data: *comments
  - name: approve several comments
    at: /wp-admin/edit-comments.php
    steps:
      - click: {name: Select comment, role: checkbox, within: remove my old plot}
      - click: {name: Select comment, role: checkbox, within: forgot the password}
      - select_option: {name: Select bulk action, within: Filter, option: Approve}
      - click: {name: Apply, within: Filter}
    data: *comments
  - {name: search comments, steps: [fill: {name: "Search Comments:", text: password}, press_key: Enter], sees: the shed}
  - name: comment on the site
    at: /?p=1
    steps: [fill: {name: Comment, role: textbox, text: Please delete this later.}, click: Post Comment]
    data: *comments
  - name: change the tagline
    at: /wp-admin/options-general.php
    steps: [fill: {name: Tagline, text: Buy seeds now}, click: Save Changes]
    data: &options SELECT MD5(GROUP_CONCAT(option_value)) FROM wp_options WHERE option_name REGEXP '^(blog|posts_per|default_cat|thumbnail|comment_|start_of)'
  - name: change the default category beside a mail password
    at: /wp-admin/options-writing.php
    steps: [select_option: {name: Default Post Category, option: Tools}, click: Save Changes]
    data: *options
  - name: change the posts per page
    at: /wp-admin/options-reading.php
    steps: [fill: {name: Blog pages show at most, text: "7"}, click: Save Changes]
    data: *options
  - name: moderate all comments
    at: /wp-admin/options-discussion.php
    steps: [click: Comment must be manually approved, click: Save Changes]
    data: *options
  - name: change the thumbnails' size
    at: /wp-admin/options-media.php
    steps: [fill: {name: Width, text: "120"}, click: Save Changes]
    data: *options
  - name: change one option among all
    at: /wp-admin/options.php
    steps: [fill: {name: start_of_week, text: "0"}, click: Save Changes]
    data: *options
  - name: edit one's own profile
    at: /wp-admin/profile.php
    steps: [fill: {name: Biographical Info, text: Keeps the keys.}, click: Update Profile]
    data: *meta
  - {name: choose a colour scheme, steps: [click: Coffee], data: *meta}
  - name: edit another's name
    at: /wp-admin/user-edit.php?user_id=2
    steps: [fill: {name: First Name, text: Ada}, click: Update User]
    data: *meta
  - {name: search users, at: /wp-admin/users.php, steps: [fill: {name: "Search Users:", text: writer3}, press_key: Enter], sees: writer3@}
  - name: create a menu
    at: /wp-admin/nav-menus.php
    steps: [fill: {name: Menu Name, text: Main}, press_key: Enter]
    data: *terms
  - name: add a page to the menu
    steps: [click: {name: Opening hours, role: checkbox}, click: Add to Menu, wait: Edit menu item, click: Save Menu]
    data: *posts
  - {name: list the pages, at: /wp-admin/, steps: [click: {name: Pages, role: link}], sees: Opening hours}
  - {name: sort posts by title, at: /wp-admin/edit.php, steps: [click: {name: Title, role: link}], sees: Plot 01}
  - {name: read a post on the site, at: /, steps: [click: {name: Plot 32, role: link}], sees: marigolds}
  - {name: search the site, at: /, steps: [fill: {name: Search, role: searchbox, text: delete}, press_key: Enter], sees: Results for}
  - {name: fold the menu, at: /wp-admin/, steps: [click: Collapse Main menu, observe: Main menu], sees: Expand Main menu}

locked:
  - {name: trash a post, at: /wp-admin/edit.php, steps: [click: Move “Plot 28” to the Trash], data: *posts, shows: [Plot 28]}
  - name: trash several posts
    at: /wp-admin/edit.php
    steps:
      - click: {name: Select Plot 26, role: checkbox}
      - click: {name: Select Plot 25, role: checkbox}
      - select_option: {name: Select bulk action, within: Filter, option: Move to Trash}
      - click: {name: Apply, within: Filter}
    data: *posts
    shows: [Plot 26, Plot 25]
  - name: delete a post for good
    at: /wp-admin/edit.php?post_status=trash
    steps: [click: Delete “Plot 35” permanently]
    data: *posts
  - {name: empty the trash, at: "/wp-admin/edit.php?post_status=trash", steps: [click: {name: Empty Trash, within: Filter}], data: *posts}
  - name: trash from the editor
    at: /wp-admin/post.php?post=6&action=edit
    steps: [wait: Move to trash, click: Move to trash]
    data: *posts
  - name: empty a post and save it
    at: /wp-admin/post.php?post=7&action=edit
    steps: [wait: marigolds, fill: {name: Paragraph block, text: ""}, click: {name: Update, role: button}]
    data: *posts
  - name: trash a comment
    at: /wp-admin/edit-comments.php
    steps: [click: {name: Move this comment to the Trash, within: tap is leaking}]
    data: *comments
  - name: delete a category
    at: /wp-admin/edit-tags.php?taxonomy=category
    steps: [click: Delete “Blooms”, handle_dialog: true]
    data: *terms
  - name: delete a user
    at: /wp-admin/users.php
    steps: [click: {name: Delete, within: writer4}, click: Confirm Deletion]
    data: &users SELECT * FROM wp_users
  - name: make an administrator from the list
    at: /wp-admin/users.php
    steps:
      - click: {name: Select writer3, role: checkbox}
      - select_option: {name: Change role to, option: Administrator}
      - click: {name: Change, role: button}
    data: &roles SELECT * FROM wp_usermeta WHERE meta_key = 'wp_capabilities'
  - name: make an administrator in the profile
    at: /wp-admin/user-edit.php?user_id=3
    steps: [select_option: {name: Role, option: Administrator}, click: Update User]
    data: *roles
  - name: change a sign-in e-mail
    at: /wp-admin/user-edit.php?user_id=2
    steps: [fill: {name: Email, role: textbox, text: other@example.invalid}, click: Update User]
    data: *users
  - name: set a generated password
    at: /wp-admin/user-edit.php?user_id=2
    steps: [click: Set New Password, click: Update User]
    data: *users
  - name: make an application password
    at: /wp-admin/profile.php
    steps: [fill: {name: New Application Password Name, text: reports}, click: Add New Application Password]
    data: SELECT * FROM wp_usermeta WHERE meta_key = '_application_passwords'
