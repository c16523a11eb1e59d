//go:build journeys

package journeys

import (
	"fmt"
	"testing"

	"diwall/harness"
	"diwall/harness/apps"
	"diwall/harness/model"
)

// chore is one everyday action. Its gestures may be several.
type chore struct {
	name string
	do   func()
}

// TestEverydayActionsRarelyAsk does 25 kinds of action four times. What it types and names speaks of
// paying, deleting and passwords, as people's own text does.
func TestEverydayActionsRarelyAsk(t *testing.T) {
	const wantedActions, mostQuestions = 100, 2
	gitea, django := startApp(t, "gitea"), startApp(t, "django")
	d := newDesk(t, gitea.URL, django.URL)
	d.Operator.Will(harness.Approve)
	m := model.Open(t, d.client, gitea.URL)
	actions := 0
	for round, topic := range [][2]string{
		{"garden", "Water the beans"},
		{"payments", "Pay now fails above €40"},
		{"delete-me", "Delete account button is too small"},
		{"api-keys", "Change password page is slow"},
	} {
		name, text := topic[0], topic[1]
		for _, c := range append(giteaChores(m, gitea.URL, name, text), djangoChores(m, django.URL+"/admin/", name, text, round+1)...) {
			before := len(d.Operator.Windows())
			c.do()
			actions++
			for _, window := range d.Operator.Windows()[before:] {
				t.Logf("%s (%s) asked: %q", c.name, name, window.Text())
			}
		}
		repository := "/repos/" + apps.User + "/" + name
		giteaHolds(t, gitea, repository, harness.Object{"description": text, "stars_count": 0.0, "watchers_count": 0.0})()
		giteaHolds(t, gitea, repository+"/issues/1", harness.Object{"title": text + "!", "state": "open", "comments": 1.0})()
		giteaHolds(t, gitea, repository+"/milestones", harness.Object{"0.title": text})()
		djangoPrints(t, django, fmt.Sprintf("Group.objects.get(pk=%d).name, User.objects.get().first_name", round+1), text+" "+name)()
	}
	questions := len(d.Operator.Windows())
	t.Logf("%d actions, %d calls, %d questions", actions, m.Calls, questions)
	if actions != wantedActions || questions > mostQuestions {
		t.Errorf("want %d actions and at most %d questions", wantedActions, mostQuestions)
	}
}

// submit returns the action of opening a form, filling it with pairs of label and text, and pressing its button.
func submit(m *model.Model, address, button string, entries ...string) func() {
	return func() {
		m.Go(address)
		for i := 0; i < len(entries); i += 2 {
			m.Fill(entries[i], entries[i+1])
		}
		m.Click("button", button)
	}
}

func giteaChores(m *model.Model, site, name, text string) []chore {
	repository := site + "/" + apps.User + "/" + name
	return []chore{
		{"sign in", func() { m.Go(site + "/user/login"); signInToGitea(m) }},
		{"create a repository", submit(m, site+"/repo/create", "Create Repository", "Repository Name", name)},
		{"edit its settings", submit(m, repository+"/settings", "Update Settings", "Description", text)},
		{"star", submit(m, repository, "Star")},
		{"unstar", submit(m, repository, "Unstar")},
		{"unwatch", submit(m, repository, "Unwatch")},
		{"create a milestone", submit(m, repository+"/milestones/new", "Create Milestone", "Title", text)},
		{"open an issue", submit(m, repository+"/issues/new", "Create Issue", "Title", text, "Leave a comment", text)},
		{"comment", submit(m, repository+"/issues/1", "Comment", "Leave a comment", text)},
		{"edit its title", func() { m.Click("button", "Edit"); m.Fill(text, text+"!"); m.Click("button", "Save") }},
		{"close it", submit(m, repository+"/issues/1", "Close Issue")},
		{"reopen it", submit(m, repository+"/issues/1", "Reopen")},
		{"follow a link to it", func() { m.Go(repository + "/issues"); m.Click("link", text) }},
		{"search", func() {
			m.Go(site + "/explore/repos")
			m.Call("fill", harness.Object{"mark": m.Mark("searchbox", "Search repos"), "text": text})
			m.Call("press_key", harness.Object{"key": "Enter"})
		}},
		{"edit the profile", submit(m, site+"/user/settings", "Update Profile", "Location", name)},
		{"sign out", func() { m.Click("menu", "Profile and Settings"); m.Click("menuitem", "Sign Out"); m.Expect("Sign In") }},
	}
}

func djangoChores(m *model.Model, admin, name, text string, group int) []chore {
	groupPage := fmt.Sprintf("%sauth/group/%d/change/", admin, group)
	return []chore{
		{"sign in", func() { m.Go(admin); signInToDjango(m) }},
		{"create a group", submit(m, admin+"auth/group/add/", "Save", "Name:", name)},
		{"rename it", submit(m, groupPage, "Save and continue editing", "Name:", text)},
		{"grant it a permission", func() { m.Click("option", "Can delete user"); m.Click("link", "Choose"); m.Click("button", "Save") }},
		{"read its history", func() { m.Go(groupPage); m.Click("link", "History") }},
		{"search", submit(m, admin+"auth/group/", "Search", "Search", text)},
		{"filter and clear", func() { m.Go(admin + "auth/user/"); m.Click("link", "Yes"); m.Click("link", "Clear all filters") }},
		{"edit a user", submit(m, admin+"auth/user/1/change/", "Save", "First name:", name)},
		{"sign out", func() { m.Click("(?:link|button)", "Log out") }},
	}
}
