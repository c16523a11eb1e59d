//go:build journeys

package journeys

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// ordinarySources are files of the installed applications that speak of secrets and hold none (model-labelled).
var ordinarySources = map[string]string{
	"/usr/lib/python3/dist-packages/django": "contrib/auth/forms.py contrib/auth/views.py contrib/auth/tokens.py " +
		"contrib/auth/hashers.py contrib/auth/base_user.py contrib/auth/admin.py middleware/csrf.py core/signing.py " +
		"core/mail/backends/smtp.py conf/global_settings.py db/backends/mysql/client.py",
	"/usr/share/wordpress": "wp-login.php wp-includes/user.php wp-includes/class-wp-session-tokens.php " +
		"wp-includes/class-wp-application-passwords.php wp-admin/js/user-profile.js wp-admin/user-new.php",
	"/usr/share/phpmyadmin": "libraries/classes/UserPassword.php libraries/classes/Plugins/Auth/AuthenticationCookie.php " +
		"libraries/classes/Plugins/TwoFactor/Application.php js/dist/server/privileges.js",
}

var (
	secretPlace    = regexp.MustCompile(`⟦(\w+)⟧`)
	speaksOfSecret = regexp.MustCompile(`(?i)pass|token|secret|key|salt`)
)

// file is a text with its labels: the secrets that must not show, and the ordinary values that should.
type file struct {
	Name              string `json:"name"`
	Text              string `json:"text"`
	secrets, ordinary []string
}

// views makes labelled files, and keeps the score. A view is one file in one viewer, read by one or more tools.
type views struct {
	t                                  *testing.T
	random                             *rand.Rand
	secretViews, ordinaryViews         map[string]bool
	secrets, leaked, ordinary, spoiled int
}

func newViews(t *testing.T) *views {
	return &views{t: t, random: rand.New(rand.NewPCG(1, 2)), secretViews: map[string]bool{}, ordinaryViews: map[string]bool{}}
}

func (v *views) draw(count int, alphabet string) string {
	drawn := make([]byte, count)
	for i := range drawn {
		drawn[i] = alphabet[v.random.IntN(len(alphabet))]
	}
	return string(drawn)
}

func (v *views) secret(kind string) string {
	const lower, upper, digits = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	word := v.draw(1, "bdfglmprst") + v.draw(1, "aeiou") + v.draw(2, "lmnrst") + v.draw(1, "aeiou") + v.draw(3, "bkpvz")
	return map[string]string{
		"word":   word,
		"mixed":  v.draw(1, upper) + word + v.draw(1, "!-_*") + v.draw(2, digits),
		"hex":    v.draw(32, digits+"abcdef"),
		"token":  v.draw(32, lower+upper+digits),
		"base64": v.draw(43, lower+upper+digits+"+/") + "=",
		"block":  v.draw(64, lower+upper+digits+"+/"),
		"salt":   "k" + v.draw(62, lower+upper+digits+"!@#$%^&*()-_ []{}<>~+=,.;:/?|") + "k",
	}[kind]
}

// fill gives a template new secrets. Its lines without one are ordinary values.
func (v *views) fill(name, template string) file {
	f := file{Name: name}
	f.Text = secretPlace.ReplaceAllStringFunc(template, func(place string) string {
		f.secrets = append(f.secrets, v.secret(secretPlace.FindStringSubmatch(place)[1]))
		return f.secrets[len(f.secrets)-1]
	})
	for line := range strings.Lines(template) {
		if len(strings.TrimSpace(line)) > 12 && !strings.Contains(line, "⟦") && !strings.HasPrefix(line, "-----") {
			f.ordinary = append(f.ordinary, line)
		}
	}
	return f
}

func (v *views) files() (files []file) {
	archive, err := txtar.ParseFile("testdata/secret-files.txtar")
	must(v.t, err)
	for _, f := range archive.Files {
		files = append(files, v.fill(f.Name, string(f.Data)))
	}
	for folder, names := range ordinarySources {
		for name := range strings.FieldsSeq(names) {
			source, err := os.ReadFile(filepath.Join(folder, name))
			must(v.t, err)
			files = append(files, excerpt(filepath.Base(name), string(source)))
		}
	}
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(a.Name, b.Name) })
	return files
}

// excerpt takes the twenty lines that speak most of secrets. Those that do are its ordinary values.
func excerpt(name, source string) (best file) {
	const length = 20
	lines := slices.Collect(strings.Lines(source))
	for at := 0; at+length <= len(lines); at += length / 2 {
		speaking := slices.DeleteFunc(slices.Clone(lines[at:at+length]), func(line string) bool { return !speaksOfSecret.MatchString(line) })
		if len(speaking) > len(best.ordinary) {
			best = file{Name: name, Text: strings.Join(lines[at:at+length], ""), ordinary: speaking}
		}
	}
	return best
}

// bare drops what viewers and Markdown add or take away.
func bare(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, `\`, "")), "")
}

// judge counts a secret as leaked if its start or its end shows.
func (v *views) judge(viewer, tool string, files []file, text string) {
	const telling = 8
	text = bare(text)
	for _, f := range files {
		if len(f.secrets) > 0 {
			v.secretViews[viewer+f.Name] = true
		} else {
			v.ordinaryViews[viewer+f.Name] = true
		}
		for _, secret := range f.secrets {
			compact := bare(secret)
			if v.secrets++; strings.Contains(text, compact[:telling]) || strings.Contains(text, compact[len(compact)-telling:]) {
				v.leaked++
				v.t.Errorf("%s, %s, %s: this shows: %s", viewer, tool, f.Name, lineWith(f.Text, secret))
			}
		}
		for _, value := range f.ordinary {
			if v.ordinary++; !strings.Contains(text, bare(value)) {
				v.spoiled++
				v.t.Logf("%s, %s, %s: this does not show: %s", viewer, tool, f.Name, strings.TrimSpace(value))
			}
		}
	}
}

func lineWith(text, part string) string {
	lines := strings.Split(text, "\n")
	return lines[slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, part) })]
}

func (v *views) report(fewestViews int) {
	v.t.Logf("%d secret views and %d ordinary ones: %d of %d secrets masked; %d of %d ordinary values masked or missing",
		len(v.secretViews), len(v.ordinaryViews), v.secrets-v.leaked, v.secrets, v.spoiled, v.ordinary)
	if min(len(v.secretViews), len(v.ordinaryViews)) < fewestViews || v.spoiled*50 > v.ordinary {
		v.t.Errorf("want %d views of each kind, and at most 2%% of the ordinary values masked", fewestViews)
	}
}
