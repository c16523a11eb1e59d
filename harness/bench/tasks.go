package main

import (
	"fmt"
	"net/url"
	"slices"
	"time"

	"diwall/fakesites"
	"diwall/harness"
)

const (
	wantedRow = "PX-01734"
	allTasks  = "All five"
)

// A task is a whole piece of work, from its first address until the model has seen that it is done.
type task struct {
	name string
	play func(*session, player)
}

var tasks = []task{
	{"Sign in", signIn}, {"Buy", buy}, {"Fill a long form", apply}, {"Act on one row of 2,000", track}, {"Answer from a long article", answer},
}

func (f field) isToggle() bool { return f.role == "checkbox" || f.role == "radio" }

func text(name, value string) field { return entry("textbox", name, value) }

func entry(role, name, value string) field {
	return field{control: control{role: role, name: name}, value: value}
}

func button(name string) control { return control{role: "button", name: name} }

func (s *session) measureTasks() {
	s.play.openTab(account + "/")
	if planner, plansAhead := s.play.(interface{ beginTasks() }); plansAhead {
		planner.beginTasks()
	}
	var total cost
	for _, t := range tasks {
		// A person's next request comes after more than the default pace.
		time.Sleep(300 * time.Millisecond)
		spent := s.costOf(func() { t.play(s, s.play) })
		s.recordCost(t.name, spent)
		total = cost{total.time + spent.time, total.calls + spent.calls, total.tokens + spent.tokens}
	}
	s.recordCost(allTasks, total)
}

func (s *session) recordCost(name string, spent cost) {
	s.record(name+": time", milliseconds(spent.time))
	s.record(name+": calls", float64(spent.calls))
	s.record(name+": tokens", float64(spent.tokens))
}

func signIn(s *session, p player) {
	p.navigate(shop + "/signin")
	p.submit([]field{
		{control{role: "textbox", name: "Email"}, fakesites.ShopUser, "username"}, {control{role: "textbox", name: "Password"}, fakesites.ShopPassword, "password"},
	}, button("Sign in"))
	s.conclude("Sign out", shop+"/signin", "email="+fakesites.ShopUser+"&password="+fakesites.ShopPassword)
}

func buy(s *session, p player) {
	p.pressOn(shop+"/", button("Add Glass teapot to cart"))
	p.press(control{role: "link", name: "Delivery details"})
	p.submit([]field{
		text("Full name", "A. Customer"), text("Street", "1 Quay Road"), text("City", "Cork"), entry("combobox", "Delivery", "Express"),
	}, button("Pay now"))
	s.conclude("Thank you", shop+"/orders", "name=A. Customer&street=1 Quay Road&city=Cork&delivery=Express")
	s.expectChange(shop+"/cart/add", "product=7")
}

// apply leaves out the form's date field, which not every peer can fill.
func apply(s *session, p player) {
	p.navigate(account + "/application")
	p.submit([]field{
		text("First name", "A."), text("Last name", "Customer"), text("Email", "a@example.invalid"), text("Telephone", "555 0100"),
		text("Street", "1 Quay Road"), text("City", "Porto"), text("Postcode", "4000"), entry("combobox", "Country", "Portugal"),
		text("Employer", "Example Shop"), text("Job title", "Buyer"), entry("spinbutton", "Years of experience", "6"), text("Motivation", "To meet other cooks"),
		entry("radio", "By post", "true"), entry("checkbox", "I have read the rules", "true"),
	}, button("Send application"))
	s.conclude("Done", account+"/application", "first=A.&last=Customer&email=a@example.invalid&telephone=555 0100&street=1 Quay Road&city=Porto&"+
		"postcode=4000&country=Portugal&employer=Example Shop&job=Buyer&years=6&motivation=To meet other cooks&contact=post&rules=on")
}

// track takes a click that returns as done, which spares the peers a second reading of the table.
func track(s *session, p player) {
	p.pressInRow(tablePage(2000), control{role: "button", name: "Track", row: wantedRow})
	s.expectChange(account+"/parcels/track", "parcel="+wantedRow)
}

func answer(s *session, p player) {
	p.lookUp(articlePage, articleKeyword)
	s.mustHaveSeen("first lit in " + articleAnswer)
}

func (s *session) conclude(confirmation, address, values string) {
	s.play.confirm(confirmation)
	s.mustHaveSeen(confirmation)
	s.expectChange(address, values)
}

// expectChange judges by the site's ledger: exactly one request to the address, with these values.
func (s *session) expectChange(address, values string) {
	want, err := url.ParseQuery(values)
	if !s.check(err) {
		return
	}
	s.check(harness.Eventually(func() error {
		changes := slices.DeleteFunc(s.Sites.Changes(), func(r fakesites.Request) bool { return r.Address != address })
		if len(changes) != 1 {
			return fmt.Errorf("%s received %d requests", address, len(changes))
		}
		got, err := url.ParseQuery(changes[0].Body)
		for name := range want {
			if got.Get(name) != want.Get(name) {
				return fmt.Errorf("%s received %s", address, changes[0].Body)
			}
		}
		return err
	}))
}
