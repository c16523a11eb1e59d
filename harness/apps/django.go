package apps

// python is the one that Debian's python3-django serves.
const python = "/usr/bin/python3"

// startDjango serves Django's admin site at /admin/. Data runs Python, with User and Group imported.
func startDjango(a *App) error {
	a.env = append(a.env, "DJANGO_SUPERUSER_PASSWORD="+Password)
	a.signIns = []signIn{{"/admin/", User}}
	a.Data = func(code string) (string, error) {
		const imports = "from django.contrib.auth.models import User, Group\n"
		return a.run(python, "manage.py", "shell", "--verbosity=0", "--command", imports+code)
	}
	err := a.runAll(
		[]string{python, "-m", "django", "startproject", "office", a.dir},
		[]string{python, "manage.py", "migrate"},
		[]string{python, "manage.py", "createsuperuser", "--no-input", "--username=" + User, "--email=" + Email})
	if err != nil {
		return err
	}
	return a.serve(python, "manage.py", "runserver", "--noreload", a.address())
}
