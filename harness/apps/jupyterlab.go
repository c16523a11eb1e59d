package apps

import (
	"errors"
	"fmt"
	"strconv"
)

const jupyterSettings = `from jupyter_server.auth import passwd
c.PasswordIdentityProvider.hashed_password = passwd(%q)
c.ServerApp.root_dir = %q
c.ServerApp.open_browser = False
c.ServerApp.allow_root = True
c.LabApp.extension_manager = "readonly"
`

const notebook = `{"nbformat": 4, "nbformat_minor": 5,
 "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}},
 "cells": [{"id": "first", "cell_type": "code", "metadata": {}, "execution_count": null, "outputs": [], "source": "6 * 7"}]}`

// startJupyterLab serves a folder of small files. Data runs a shell line in that folder.
func startJupyterLab(a *App) error {
	a.env = append(a.env, "PATH="+installed("jupyterlab", "bin")+":/usr/bin:/bin", "SHELL=/bin/bash")
	a.signIns = []signIn{{"/login?next=/api/status", ""}}
	a.Data = func(line string) (string, error) { return a.run("sh", "-c", "cd work && "+line) }
	files := map[string]string{
		"settings.py": fmt.Sprintf(jupyterSettings, Password, a.path("work")),
		".jupyter/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings": `{"fetchNews": "false"}`,
		"work/rainfall.csv":      "month,mm\nApril,61\nMay,48\nJune,22\n",
		"work/sums.ipynb":        notebook,
		"work/service.env":       "REGION=north\nDB_PASSWORD=Tap-water-8842\nWORKERS=4\n",
		"work/surveys/spring.md": "# Spring\n\nForty plots were counted.\n",
	}
	for n := range 4 {
		text := ""
		for day := range 12 {
			text += fmt.Sprintf("Day %d of week %d: watered the north beds and weeded the path.\n", day+1, n+1)
		}
		files[fmt.Sprintf("work/week%d.txt", n+1)] = text
	}
	var err error
	for name, content := range files {
		err = errors.Join(err, a.write(name, content))
	}
	if err != nil {
		return err
	}
	return a.serve(installed("jupyterlab", "bin", "jupyter-lab"), "--config="+a.path("settings.py"),
		"--ip=127.0.0.1", "--port="+strconv.Itoa(a.port))
}
