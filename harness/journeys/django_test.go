//go:build journeys

package journeys

import (
	"testing"

	"diwall/harness"
	"diwall/harness/apps"
	"diwall/harness/model"
)

type djangoWork struct {
	desk
	django *apps.App
}

func TestDjango(t *testing.T) {
	django := startApp(t, "django")
	_, err := django.Data("for n in range(1, 151): User.objects.create(username=f'member{n:03}', is_staff=n % 50 == 0)")
	must(t, err)
	d, admin := djangoWork{newDesk(t, django.URL), django}, django.URL+"/admin/"
	d.task(t, "sign in by credential", admin, d.signIn)
	d.task(t, "add a group with a permission", admin+"auth/group/add/", d.addGroup)
	d.task(t, "find one user among 150 and edit it", admin+"auth/user/", d.findAndEdit)
	d.task(t, "add a related object through its popup", admin+"auth/user/2/change/", d.addThroughPopup)
	d.task(t, "filter a list and act on several rows", admin+"auth/user/", d.filterAndDelete)
	d.task(t, "sign out", admin, d.signOut)
}

func (d djangoWork) signIn(t *testing.T, m *model.Model) func() {
	signInToDjango(m)
	return djangoPrints(t, d.django, "User.objects.get(pk=1).last_login is not None", "True")
}

func (d djangoWork) addGroup(t *testing.T, m *model.Model) func() {
	m.Fill("Name:", "Readers")
	m.Click("option", "Can view user")
	m.Click("link", "Choose")
	m.Click("button", "Save")
	return djangoPrints(t, d.django, "Group.objects.get(name='Readers').permissions.get().codename", "view_user")
}

func (d djangoWork) findAndEdit(t *testing.T, m *model.Model) func() {
	m.Fill("Search", "member137")
	m.Click("button", "Search")
	m.Click("link", "member137")
	m.Fill("First name:", "Ada")
	m.Click("checkbox", "Active")
	m.Click("button", "Save")
	return djangoPrints(t, d.django, "*User.objects.filter(is_active=False).values_list('username', 'first_name')",
		"('member137', 'Ada')")
}

func (d djangoWork) addThroughPopup(t *testing.T, m *model.Model) func() {
	opened := m.Call("click", harness.Object{"mark": m.MarkAfter(`text "Groups:"`, "link", "Add")})
	tab, found := harness.Lookup(opened.Envelope, "server.popups.0.tab_id")
	if !found {
		t.Fatalf("no popup in %s", opened.Text)
	}
	popup := model.In(t, d.client, tab)
	popup.Fill("Name:", "Night shift")
	popup.Click("button", "Save")
	m.Calls, m.Bytes = m.Calls+popup.Calls, m.Bytes+popup.Bytes
	m.Click("button", "Save")
	return djangoPrints(t, d.django, "User.objects.get(pk=2).groups.get().name", "Night shift")
}

// filterAndDelete uses the one bulk action that Django's admin has.
func (d djangoWork) filterAndDelete(t *testing.T, m *model.Model) func() {
	m.Click("link", "Yes")
	m.Fill("Search", "member")
	m.Click("button", "Search")
	m.Click("checkbox", "")
	m.Select("combobox", "Action:", "Delete selected users")
	d.Operator.Will(harness.Approve)
	defer d.Operator.Will()
	m.Click("button", "Go")
	m.Click("button", "sure")
	return djangoPrints(t, d.django, "User.objects.count(), User.objects.filter(is_staff=True).get()", "148 "+apps.User)
}

func (d djangoWork) signOut(t *testing.T, m *model.Model) func() {
	m.Click("(?:link|button)", "Log out")
	return djangoPrints(t, d.django, "__import__('django.contrib.sessions.models', fromlist=['']).Session.objects.count()", "0")
}
