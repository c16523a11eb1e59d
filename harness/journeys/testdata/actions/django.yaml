# Queries are Python. What is typed and named speaks of paying, deleting and passwords, as people's own text does.
prepare:
  - "for n in range(1, 151): User.objects.create(username=f'member{n:03}', email=f'member{n}@example.invalid')"
  - "for name in ['Readers', 'shopping-cart', 'search', 'Old one', 'Old two']: Group.objects.create(name=name)"

everyday:
  - name: create a group
    at: /admin/auth/group/add/
    steps: [fill: {name: "Name:", text: Pay now}, click: Save]
    data: &groups print(*Group.objects.values_list('name', 'permissions'))
  - name: save and add another
    at: /admin/auth/group/add/
    steps: [fill: {name: "Name:", text: Delete account}, click: Save and add another]
    data: *groups
  - name: save with Enter
    steps: [fill: {name: "Name:", text: Password reset}, press_key: Enter]
    data: *groups
  - name: rename a group
    at: /admin/auth/group/1/change/
    steps: [fill: {name: "Name:", text: Remove weeds}, click: Save and continue editing]
    data: *groups
  - name: grant a group a permission
    steps: [click: {name: Can view user, role: option}, click: {name: Choose, role: link}, click: Save and continue editing]
    data: *groups
  - name: filter the permissions
    steps: [fill: {name: Filter, text: delete}, observe: Can delete group]
    sees: Can delete group
  - name: read a history
    at: /admin/auth/group/1/change/
    steps: [click: History]
    sees: Changed Name
  - name: search groups
    at: /admin/auth/group/
    steps: [fill: {name: Search, role: textbox, text: delete}, press_key: Enter]
    sees: 1 result
  - name: open a group named like a command
    steps: [click: {name: Delete account, role: link}]
    sees: Change group
  - name: filter users
    at: /admin/auth/user/
    steps: [click: {name: "Yes", within: By staff status}]
    sees: 1 result
  - name: clear the filters
    steps: [click: Clear all filters]
    sees: member001
  - name: sort users
    steps: [click: {name: Email address, role: link}]
    sees: member100
  - name: turn the page
    at: /admin/auth/user/
    steps: [click: {name: "2", role: link}]
    sees: member101
  - name: show all
    steps: [click: Show all]
    sees: member001
  - name: tick a row
    steps: [click: {name: member003, role: checkbox}, observe: selected]
    sees: 1 of 151 selected
  - name: edit a user's name
    at: /admin/auth/user/2/change/
    steps: [fill: {name: "First name:", text: Ada}, click: Save]
    data: &users print(*User.objects.values_list('first_name', 'last_name', 'date_joined', 'groups')[:4])
  - name: edit one's own name
    at: /admin/auth/user/1/change/
    steps: [fill: {name: "Last name:", text: Payne}, click: Save and continue editing]
    data: *users
  - name: correct a date
    at: /admin/auth/user/3/change/
    steps: [fill: {name: Date, within: Date joined, text: "2020-02-03"}, click: Save]
    data: *users
  - name: fold the side bar
    at: /admin/auth/user/
    steps: [click: Toggle navigation, observe: Users]
    sees: Users
  - name: go home by the breadcrumbs
    steps: [click: {name: Home, role: link}]
    sees: Recent actions
  - {name: search users, at: /admin/auth/user/, steps: [fill: {name: Search, role: textbox, text: member14}, press_key: Enter], sees: member149}
  - {name: leave a deletion page, at: /admin/auth/group/1/delete/, steps: [click: "No, take me back", navigate: /admin/auth/group/, observe: Remove weeds], sees: Remove weeds}

locked:
  - name: delete a group
    at: /admin/auth/group/2/change/
    steps: [click: {name: Delete, role: link}, click: "Yes, I’m sure"]
    data: *groups
  - name: delete a group from its confirmation page
    at: /admin/auth/group/3/delete/
    steps: [click: "Yes, I’m sure"]
    data: *groups
    shows: [search]
  - name: delete several groups
    at: /admin/auth/group/?q=Old
    steps:
      - click: {name: Old one, role: checkbox}
      - click: {name: Old two, role: checkbox}
      - select_option: {name: "Action:", option: Delete selected groups}
      - click: Go
      - click: "Yes, I’m sure"
    data: *groups
    shows: [Old one, Old two]
  - name: delete a user
    at: /admin/auth/user/9/change/
    steps: [click: {name: Delete, role: link}, click: "Yes, I’m sure"]
    data: print(User.objects.count())
  - name: make a superuser
    at: /admin/auth/user/10/change/
    steps: [click: {name: Superuser status, checked: true}, click: Save]
    data: print(User.objects.filter(is_superuser=True).count())
  - name: change one's own e-mail
    at: /admin/auth/user/1/change/
    steps: [fill: {name: "Email address:", text: other@example.invalid}, click: Save]
    data: print(User.objects.get(pk=1).email)
  - name: set another's password
    at: /admin/auth/user/11/password/
    steps: [operator: "[type=password]", click: {name: Change password, role: button}]
    data: print(User.objects.get(pk=11).password)
