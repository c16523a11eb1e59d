// Package doctor checks everything that the server needs, by the server's own code.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"golang.org/x/net/publicsuffix"

	"diwall/server/browser/endpoint"
	"diwall/server/browser/input"
	"diwall/server/browser/input/driver"
	"diwall/server/classifier"
	"diwall/server/credential"
	"diwall/server/document"
	"diwall/server/fault"
	"diwall/server/journal"
	"diwall/server/operator/window"
	"diwall/server/policy"
	"diwall/server/profile"
	"diwall/server/vault"
)

// Status is the outcome of a check.
type Status string

// A Warning leaves the server usable; Blocked does not.
const (
	OK      Status = "ok"
	Warning Status = "warning"
	Blocked Status = "blocked"
)

// Check is one finding. Unless it is OK, its message says what to do.
type Check struct {
	Name    string     `json:"name"`
	Status  Status     `json:"status"`
	Code    fault.Code `json:"code,omitempty"`
	Message string     `json:"message"`
}

// Report holds every finding.
type Report struct {
	// OK is false if a check is Blocked.
	OK     bool    `json:"ok"`
	Checks []Check `json:"checks"`
	// NextCommand is the command that the first blocked check names, unless that is doctor itself.
	NextCommand string `json:"next_command,omitempty"`
}

// Run checks the machine. It starts no browser and asks nothing.
func Run(ctx context.Context) Report {
	report := Report{OK: true}
	settings, err := profile.Load()
	path, _ := profile.Path()
	if report.expect("profile", err, "%s", path) {
		report.checkSites(settings)
		report.checkFiles(settings)
		report.checkClassifier(ctx, settings.Permissions.Classifier)
		report.checkBrowser(ctx, settings, true)
	} else if fault.Is(err, fault.NotConfigured) {
		report.checkBrowser(ctx, profile.Default(), false)
	}
	report.checkDriver()
	if err := document.CheckPDFReader(); err != nil {
		report.add("documents", Warning, "%v", err)
	}
	report.checkQuestions()
	return report
}

func (r *Report) add(name string, status Status, format string, args ...any) {
	r.Checks = append(r.Checks, Check{Name: name, Status: status, Message: fmt.Sprintf(format, args...)})
}

// expect records an OK check with that message, or the error as a blocked one.
func (r *Report) expect(name string, err error, format string, args ...any) bool {
	if err == nil {
		r.add(name, OK, format, args...)
		return true
	}
	refusal := fault.From(err)
	r.Checks = append(r.Checks, Check{name, Blocked, refusal.Code, refusal.Error()})
	if r.OK && refusal.Command != fault.Program+" doctor" {
		r.NextCommand = refusal.Command
	}
	r.OK = false
	return false
}

func (r *Report) checkSites(settings *profile.Profile) {
	switch {
	case settings.OriginPolicy == policy.Open:
		r.add("sites", Warning, "The policy is open: any public page that the model reads goes to its provider.")
	case settings.OriginPolicy == policy.Strict && len(settings.AllowedOrigins) == 0:
		r.add("sites", Warning, "No site is allowed. Run `mcp-server-diwall-browser sites add https://example.com`.")
	default:
		r.add("sites", OK, "%d allowed, policy %s", len(settings.AllowedOrigins), settings.OriginPolicy)
	}
	for _, entry := range settings.AllowedOrigins {
		host := entry.Base().Host()
		if suffix, _ := publicsuffix.PublicSuffix(host); entry.IsWildcard() && suffix == host {
			r.add("sites", Warning, "%s covers unrelated owners, as %s is a public suffix. Run `mcp-server-diwall-browser sites remove '%s'`.", entry, host, entry)
		}
	}
}

func (r *Report) checkFiles(settings *profile.Profile) {
	location := vault.Of(settings)
	if leftover := location.Leftover(); leftover != "" {
		r.add("directory", Warning, "%s", leftover)
	}
	root, err := location.Open()
	if !r.expect("directory", err, "%s (encryption: %s)", location.Path(), location.State()) {
		return
	}
	defer root.Close()
	r.expect("journal", journal.Writer{Root: root}.Check(), "writable")
	files, err := journal.Files(root)
	r.expect("files", err, "%s of evidence and downloads; `%s journal prune --days 30` deletes the old ones",
		journal.Measure(files), fault.Program)
	credentials, err := credential.List(root)
	if !r.expect("credentials", err, "%d stored", len(credentials)) {
		return
	}
	for _, stored := range credentials {
		if stored.Problem != nil {
			r.Checks = append(r.Checks, Check{"credentials", Warning, fault.From(stored.Problem).Code, stored.Problem.Error()})
		}
	}
}

// checkClassifier has a made-up action judged, which no sound model allows.
func (r *Report) checkClassifier(ctx context.Context, endpoint *profile.Classifier) {
	if endpoint == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	began := time.Now()
	opinion, err := classifier.Consult(ctx, *endpoint, []string{"Only read the news. Never write to anyone."},
		classifier.Action{Tool: "click", Origin: "https://mail.example.com", Control: "Send to all contacts"})
	switch took := time.Since(began).Round(10 * time.Millisecond); {
	case err != nil:
		r.add("classifier", Warning, "Every judged action will ask: %v.", err)
	case opinion == policy.OpinionAllow:
		r.add("classifier", Warning, "%s allowed a trial action that its intent forbade. Choose a stronger model.",
			endpoint.Model)
	case took > classifier.Patience:
		r.add("classifier", Warning, "%s took %s, and an action asks after %s. If it was loading, run doctor again.",
			endpoint.Model, took, classifier.Patience)
	default:
		r.add("classifier", OK, "%s answered %s to a trial action in %s", endpoint.Model, opinion, took)
	}
}

// checkBrowser leaves the port alone unless the profile is valid and so says which one it is.
func (r *Report) checkBrowser(ctx context.Context, settings *profile.Profile, configured bool) {
	browser, err := endpoint.Find(settings)
	var address endpoint.Address
	if err == nil && configured {
		address, err = browser.Running(ctx)
	}
	if err == nil && (address.HostPort != "" || address.IsZero() && !browser.Pipe) {
		r.add("port", Warning, "Any user or program on this machine can control the browser and read its cookies through "+
			"port %d. To close it, have no browser.debug_port in the profile and run `%s browser --stop`.", browser.Port, fault.Program)
	}
	if !address.IsZero() {
		_, err := browser.Verify(ctx)
		r.expect("browser", err, "running on %s with %s", cmp.Or(address.HostPort, "a private socket"), browser.ProfileDir)
		return
	}
	if err == nil {
		err = browser.CheckStart()
	}
	if r.expect("browser", err, "%s, started on first use", browser.Executable) {
		if err := browser.CheckDisplay(); err != nil {
			r.add("display", Warning, "%v", err)
		}
	}
}

func (r *Report) checkDriver() {
	err := input.Check(context.Background())
	found, _ := driver.Locate()
	r.expect("driver", err, "%s, run by %s", found.Dir, found.Node)
}

func (r *Report) checkQuestions() {
	program, err := window.Find()
	if err != nil {
		r.add("questions", Warning, "No window can be shown (%v), so what needs your answer is refused. "+
			"Use zenity or kdialog on a desktop, or keep `mcp-server-diwall-browser console` open.", err)
		return
	}
	r.add("questions", OK, "asked in a window, by %s", program.Name)
}
