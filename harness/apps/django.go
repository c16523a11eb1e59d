package apps

import (
	"errors"
	"fmt"
	"strings"
)

// python is the one that Debian's python3-django serves.
const python = "/usr/bin/python3"

// Django is Django's admin site, at URL + "/admin/", with its users and groups.
type Django struct{ *app }

// StartDjango makes a project and serves it.
func StartDjango() (Django, error) {
	a, err := newApp()
	if err != nil {
		return Django{}, err
	}
	a.env = append(a.env, "DJANGO_SUPERUSER_PASSWORD="+Password)
	err = a.serve(
		[]string{python, "manage.py", "runserver", "--noreload", fmt.Sprintf("127.0.0.1:%d", a.port)},
		[]string{python, "-m", "django", "startproject", "office", a.dir},
		[]string{python, "manage.py", "migrate"},
		[]string{python, "manage.py", "createsuperuser", "--no-input", "--username=" + User, "--email=" + User + "@example.invalid"})
	if err != nil {
		return Django{}, errors.Join(err, a.Close())
	}
	return Django{a}, nil
}

// Python runs code on the application's data, with User and Group imported, and returns what it prints.
func (d Django) Python(code string) (string, error) {
	output, err := d.run(python, "manage.py", "shell", "--verbosity=0", "--command", "from django.contrib.auth.models import User, Group\n"+code)
	return strings.TrimSpace(output), err
}
