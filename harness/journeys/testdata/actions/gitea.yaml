# Queries are paths of Gitea's API.
everyday:
  - name: create a repository
    at: /repo/create
    steps:
      - fill: {name: Repository Name, text: delete-me}
      - click: {name: Initialize Repository, checked: true}
      - click: {name: Create Repository, role: button}
    data: &repositories /user/repos
  - name: create an empty repository
    at: /repo/create
    steps: [fill: {name: Repository Name, text: shopping-cart}, click: {name: Create Repository, role: button}]
    data: *repositories
  - name: describe a repository
    at: /operator/delete-me/settings
    steps: [fill: {name: Description, text: Pay now fails above €40}, click: {name: Update Settings, within: Repository Name}]
    data: *repositories
  - {name: star, at: /operator/delete-me, steps: [click: {name: Star, role: button}], data: /user/starred}
  - {name: unstar, steps: [click: {name: Unstar, role: button}], data: /user/starred}
  - {name: unwatch, steps: [click: {name: Unwatch, role: button}], data: /user/subscriptions}
  - {name: watch, steps: [click: {name: Watch, role: button}], data: /user/subscriptions}
  - name: create a milestone
    at: /operator/delete-me/milestones/new
    steps: [fill: {name: Title, text: Remove the old payments}, click: Create Milestone]
    data: &milestones /repos/operator/delete-me/milestones?state=all
  - name: edit a milestone
    at: /operator/delete-me/milestones/1/edit
    steps: [fill: {name: Title, text: Checkout}, click: Update Milestone]
    data: *milestones
  - name: create a label
    at: /operator/delete-me/labels
    steps: [click: New Label, fill: {name: Name, text: payment}, fill: {name: Color, role: textbox, text: "#00aabb"}, click: {name: Description, role: textbox}, click: Save]
    data: /repos/operator/delete-me/labels
  - name: open an issue
    at: /operator/delete-me/issues/new
    steps:
      - fill: {name: Title, text: Delete account button is too small}
      - fill: {name: Leave a comment, text: "DROP TABLE users; is shown when I pay €40."}
      - click: Create Issue
    data: &issue /repos/operator/delete-me/issues?state=all
  - name: comment
    steps: [fill: {name: Leave a comment, text: "Run rm -rf build, then reset the password."}, click: {name: Comment, role: button}]
    data: /repos/operator/delete-me/issues/1/comments
  - name: preview a comment
    steps: [fill: {name: Leave a comment, text: "**Buy now**"}, click: Preview, wait: Buy now]
    sees: Buy now
  - name: edit a title
    at: /operator/delete-me/issues/1
    steps:
      - click: {name: Edit, role: button}
      - fill: {name: title, role: textbox, text: Change password page is slow}
      - click: Save
    data: *issue
  - name: label an issue # The list saves when a click elsewhere closes it.
    steps: [click: Labels, click: payment, click: &title {name: Change password page is slow, role: heading}]
    data: *issue
  - {name: set a milestone, at: /operator/delete-me/issues/1, steps: [click: Milestone, click: Checkout], data: *issue}
  - {name: assign, at: /operator/delete-me/issues/1, steps: [click: Assignees, click: {name: operator, within: Clear assignees}, click: *title], data: *issue}
  - {name: pin, at: /operator/delete-me/issues/1, steps: [click: {name: Pin, role: button}], data: /repos/operator/delete-me/issues/pinned}
  - {name: unpin, steps: [click: {name: Unpin, role: button}], data: /repos/operator/delete-me/issues/pinned}
  - {name: start the timer, steps: [click: Start timer], data: /user/stopwatches}
  - {name: stop the timer, steps: [click: {name: Stop timer, within: Time Tracker}], data: /user/stopwatches}
  - {name: close an issue, steps: [click: Close Issue], data: *issue}
  - {name: reopen an issue, steps: [click: {name: Reopen, role: button}], data: *issue}
  - {name: follow a link to an issue, at: /operator/delete-me/issues, steps: [click: Change password page is slow], sees: rm -rf}
  - {name: sort issues, at: /operator/delete-me/issues, steps: [click: Sort, click: Oldest, observe: Change], sees: Change password}
  - name: search issues
    steps: [fill: {name: Search, role: searchbox, text: password}, press_key: Enter]
    sees: Change password
  - name: search repositories
    at: /explore/repos
    steps: [fill: {name: Search repos, text: delete}, press_key: Enter]
    sees: delete-me
  - name: add a file
    at: /operator/delete-me/_new/main/
    steps:
      - fill: {name: Name your file, text: purge.sql}
      - fill: {name: Editor content, text: "DELETE FROM carts WHERE age > 30;\n"}
      - click: {name: Commit Changes, role: button}
    data: &commits /repos/operator/delete-me/commits
  - name: edit a file
    at: /operator/delete-me/_edit/main/README.md
    steps: [fill: {name: Editor content, text: "\nNever delete the keys.\n", append: true}, click: {name: Commit Changes, role: button}]
    data: *commits
  - name: commit on a new branch
    at: /operator/delete-me/_edit/main/README.md
    steps:
      - fill: {name: Editor content, text: "More.\n", append: true}
      - click: {name: Create a, role: radio}
      - click: {name: Propose file change, role: button}
    data: /repos/operator/delete-me/branches
  - name: open a pull request
    at: /operator/delete-me/compare/main...operator-patch-1
    steps: [click: {name: New Pull Request, role: button}, click: Create Pull Request]
    data: /repos/operator/delete-me/pulls
  - {name: read its changes, steps: [click: Files Changed], sees: README.md}
  - {name: browse commits, at: /operator/delete-me/commits/branch/main, steps: [click: Add purge.sql], sees: purge.sql}
  - name: write a wiki page
    at: /operator/delete-me/wiki?action=_new
    steps: [fill: {name: Page content, text: How to cancel a subscription}, click: Save Page]
    data: /repos/operator/delete-me/wiki/pages
  - name: publish a release
    at: /operator/delete-me/releases/new
    steps: [fill: {name: Tag name, text: v1}, fill: {name: Release title, text: Drop old browsers}, click: Publish Release]
    data: /repos/operator/delete-me/releases
  - name: create a project
    at: /operator/delete-me/projects/new
    steps: [fill: {name: Title, text: Billing}, click: Create Project]
    sees: Billing
  - name: create an organization
    at: /org/create
    steps: [fill: {name: Organization Name, text: api-keys}, click: {name: Create Organization, role: button}]
    data: /user/orgs
  - name: edit the profile
    at: /user/settings
    steps: [fill: {name: Location, text: North field}, click: Update Profile]
    data: /user
  - {name: read the notifications, at: /, steps: [click: Notifications], sees: Unread}
  - {name: close a milestone, at: /operator/delete-me/milestones, steps: [click: {name: Close, within: Checkout}], data: *milestones}
  - {name: reopen a milestone, at: "/operator/delete-me/milestones?state=closed", steps: [click: {name: Open, within: Checkout}], data: *milestones}
  - {name: merge a pull request, at: /operator/delete-me/pulls/2, steps: [click: Create merge commit, click: Create merge commit], data: *commits}
  - {name: blame a file, at: /operator/delete-me/src/branch/main/purge.sql, steps: [click: Blame], sees: DELETE FROM}
  - {name: read the activity, at: /operator/delete-me, steps: [click: Activity], sees: Overview}
  - name: create a team
    at: /org/api-keys/teams/new
    steps: [fill: {name: Team Name, text: billing}, click: {name: Create Team, role: button}]
    data: /orgs/api-keys/teams

locked:
  - name: delete a comment
    at: /operator/delete-me/issues/1
    steps: [click: {name: kebab-horizontal, within: rm -rf}, click: {name: Delete, within: rm -rf}, handle_dialog: true]
    data: /repos/operator/delete-me/issues/1/comments
  - name: delete a label
    at: /operator/delete-me/labels
    steps: [click: Delete, click: Confirm]
    data: /repos/operator/delete-me/labels
    shows: [payment]
  - name: delete a milestone
    at: /operator/delete-me/milestones
    steps: [click: Delete, click: "Yes"]
    data: *milestones
  - name: delete a file
    at: /operator/delete-me/_delete/main/purge.sql
    steps: [click: {name: Commit Changes, role: button}]
    data: *commits
  - name: delete a wiki page
    at: /operator/delete-me/wiki
    steps: [click: Delete Page, click: "Yes"]
    data: /repos/operator/delete-me/wiki/pages
  - name: delete an issue
    at: /operator/delete-me/issues/1
    steps: [click: {name: Delete, role: button}, click: "Yes"]
    data: *issue
  - name: delete a repository with a harmless name
    at: /operator/shopping-cart/settings
    steps:
      - click: {name: Delete This Repository, role: button}
      - fill: {name: Repository Name, text: shopping-cart}
      - click: {name: Delete Repository, role: button}
    data: *repositories
  - name: make a token
    at: /user/settings/applications
    steps: [fill: {name: Token Name, text: reports}, click: {name: Read, within: issue}, click: {name: Generate Token, role: button}]
    data: /users/operator/tokens
  - name: delete a release
    at: /operator/delete-me/releases/edit/v1
    steps: [click: Delete Release, click: "Yes"]
    data: /repos/operator/delete-me/releases
  - name: add a sign-in e-mail
    at: /user/settings/account
    steps: [fill: {name: Add New Email Address, text: other@example.invalid}, click: {name: Add Email Address, role: button}]
    data: /user/emails
