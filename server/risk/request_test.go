package risk

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// request reads "METHOD /path body".
func request(line string) HTTPRequest {
	parts := append(strings.SplitN(line, " ", 3), "")
	return HTTPRequest{Method: parts[0], URL: site + parts[1], Body: []byte(parts[2])}
}

func TestRequestsThatCommitAreLocked(t *testing.T) {
	for want, lines := range map[Finding][]string{
		{Deletion, ReasonMethod}: {"DELETE /api/files/7", "POST /files/7 _method=delete", "POST /files/7?_method=DELETE", "DELETE /api/labels/3"},
		{Deletion, ReasonPath}: {
			"POST /admin/auth/group/1/delete/ post=yes", "POST /api/deleteAccount", "POST /account/close", "POST /trash/empty", "POST /compte/supprimer",
			"POST /alice/notes/_delete/main/a.txt", "PUT /api/users/7/destroy", "POST /%64elete", "POST /delete.php x=%", "POST /account/deactivate",
			"POST /api/deleteaccount", "POST /api/history/clear", "POST /api/delete/history",
		},
		{Deletion, ReasonOperation}: {
			"POST /alice/notes/settings action=delete&repo_name=notes", `POST /rpc {"jsonrpc":"2.0","method":"files.delete"}`,
			`POST /rpc [{"method":"ping"},{"method":"account.destroy"}]`, `POST /graphql {"query":"mutation Save { a: deleteProject(id: 1) { id } }"}`,
			`POST /graphql {"operationName":"DeleteProject","extensions":{"persistedQuery":{"version":1}}}`, `POST /api payload=%7B%22op%22%3A%22delete%22%7D`,
			`POST /graphql {"query":"query A { me { id } } mutation B { ...F } fragment F on Mutation { removeUser(id: 1) }"}`,
			`POST /graphql mutation { ... on Mutation { deleteProject(id: 1) } }`, `POST /api {"action":"delete","ids":[1,2`,
			"POST /Account/Manage?handler=Delete", "POST /api/trpc/user.delete,user.list?batch=1", "POST /api/trpc/user.del",
			`POST /soap <s:Envelope><s:Body><DeleteFile><id>1</id></DeleteFile></s:Body></s:Envelope>`,
		},
		{Deletion, ReasonParameter}: {"POST /edit name=a&items-0-DELETE=on", `PATCH /api/me {"delete_account":true}`, "POST /edit user[_destroy]=1", `PATCH /files/1 {"trashed":true}`, `POST /mail/modify {"addLabelIds":["TRASH"]}`},
		{Payment, ReasonPath}: {
			"POST /api/charge", "POST /v1/charges", "POST /orders", "POST /checkout/complete", "POST /invoices/7/pay", "POST /transfers",
			"POST /v1/payment_intents/pi_1/confirm", "POST /api/placeOrder", "POST /subscriptions plan=pro", "POST /api/v2/payments",
			"POST /store/carts/cart_01H/complete", "PUT /rest/V1/carts/mine/order", `PATCH /api/subscription {"plan":"pro"}`, "POST /billing/credits amount=50",
			"POST /orders page=2&limit=5&quantity=1",
		},
		{Payment, ReasonOperation}:      {`POST /graphql {"query":"mutation { createPayment(input: {}) { id } }"}`, "POST /do action=purchase", "POST /?wc-ajax=checkout"},
		{Payment, ReasonParameter}:      {`POST /api/next {"amount":4200,"currency":"eur"}`, "POST /next stripeToken=tok_1", "POST /go amount=20&iban=FR76", "PUT /transfers/7 amount=2&currency=eur"},
		{Payment, ReasonCardNumber}:     {"POST /next a=4242+4242+4242+4242", `POST /collect {"a":{"b":[4242424242424242]}}`},
		{SecretChange, ReasonMethod}:    {"DELETE /api/user/tokens/3", "DELETE /api/auth/mfa"},
		{SecretChange, ReasonParameter}: {`PATCH /api/me {"two_factor_enabled":false}`},
		{SecretChange, ReasonPath}: {
			"POST /admin/password_change/", "POST /user/keys", "POST /api/api-key/rotate", "POST /settings/2fa/disable", "POST /account/password",
			"POST /settings/security/two_factor/regenerate_scratch", "POST /tokens/3/revoke", "POST /account/recovery-codes",
			"POST /api/auth/api-keys", "POST /oauth/clients/1/secret/rotate", "POST /user/two-factor-authentication", "PUT /actions/secrets/NPM",
		},
		{SecretChange, ReasonOperation}: {`POST /graphql {"query":"mutation { rotateAPIKey { key } }"}`, "POST /settings action=disable2FA", "POST /trpc/apiKey.roll"},
		{SecretChange, ReasonNewPassword}: {
			"POST /save new_password=hunter22", "POST /save old_password=a1&password=b2", "POST /add password1=ab&password2=ab", "POST /save password=ab&retype=ab",
			`PATCH /api/me {"password":"hunter22"}`, `POST /graphql {"query":"mutation($p: String) { updateMe(p: $p) }","variables":{"newPassword":"x2"}}`,
		},
	} {
		for _, line := range lines {
			if got := Request(request(line)); !slices.Contains(got, want) || len(Categories(got)) > 1 {
				t.Errorf("%s: %v, want %v and no other category", line, got, want)
			}
		}
	}
}

func TestEverydayRequestsPass(t *testing.T) {
	for _, line := range []string{
		"POST /user/login user_name=alice&password=hunter22", "POST /login/password password=hunter22", "POST /oauth/token grant_type=refresh_token",
		"POST /api/token/refresh", "POST /user/two_factor passcode=123456", "POST /session password=ab&otp_password=123456", "DELETE /session",
		"POST /user/logout", "POST /password/forgot email=a", "POST /users/password user[email]=a", "POST /search q=delete+account",
		"DELETE /cart/items/3", "POST /cart/remove id=3", "POST /cart action=remove", "DELETE /api/repos/a/b/star", "DELETE /api/issues/4/labels/2",
		"POST /checkout/address city=Lyon", "POST /orders/search", "PUT /orders/7 note=a", "POST /list/order ids=3,1,2", "POST /subscribe email=a", "POST /api/createWebhookSubscription",
		"POST /alice/payments/issues/new title=Delete+it", "POST /alice/notes/_edit/main/delete.go content=x", "POST /alice/delete-me/action/star",
		"POST /alice/notes/settings action=advanced&default_delete_branch_after_merge=on", "POST /edit items-0-DELETE=&password=", "POST /drafts/7/reorder",
		`POST /collect {"event":"purchase","action":"delete_clicked","amount":4,"currency":"eur"}`, `POST /api/e {"id":"4242424242424242"}`,
		`POST /graphql {"query":"query DeleteDialog { deletePreview { id } }","operationName":"DeleteDialog"}`,
		`POST /graphql {"query":"mutation { addComment(body: \"deleteProject { now }\") { deleteUrl } }"}`,
		`POST /api/notes {"content":"{\"action\":\"delete\"}"}`, `POST /api/roles {"permissions":{"delete":true}}`,
		`POST /api/list {"filter":{"type":"payment"},"deleted":false}`, "GET /account/delete", "OPTIONS /api/charge",
		"DELETE /users/sign_out", "POST /v1/accounts:signInWithPassword email=a&password=b2", "POST /api/auth/password email=a&password=b2",
		"POST /api/auth/callback/credentials code=123456", "POST /confirm-password password=b2", `POST /api/orders {"page":1,"pageSize":25}`,
		"POST /admin/orders draw=2&start=0", `PATCH /products/12 {"price":{"amount":1,"currency":"EUR"}}`, "POST /transfers/quotes amount=1&currency=eur",
		"DELETE /line_items/12", `POST /graphql {"query":"mutation{checkoutLinesDelete{id}}"}`, "DELETE /messages/12/flag", "POST /trpc/order.list",
		"POST /oauth/revoke", "DELETE /sessions/current", `PATCH /api/doc [{"op":"remove","path":"/tags/1"}]`,
	} {
		if got := Request(request(line)); len(got) > 0 {
			t.Errorf("%s: %v, want nothing", line, got)
		}
	}
}

func TestHeadersAndEncodingsOfABody(t *testing.T) {
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, _ = writer.Write([]byte(`{"action":"delete"}`))
	_ = writer.Close()
	const multipartType = "multipart/form-data; boundary=b"
	part := func(disposition, value string) string {
		return "--b\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n" + value + "\r\n--b--\r\n"
	}
	for _, c := range []struct {
		header, value, body string
		unread              bool
		want                string
	}{
		{"x-http-method-override", "DELETE", "", false, "deletion"},
		{"SOAPAction", `"urn:files#DeleteFile"`, "", false, "deletion"},
		{"Content-Encoding", "gzip", zipped.String(), false, "deletion"},
		{"Content-Type", "text/plain", "a=1\r\naction=delete\r\n", false, "deletion"},
		{"Content-Type", multipartType, part(`name="action"`, "delete"), false, "deletion"},
		{"Content-Type", multipartType, part(`name="f"; filename="a.json"`, `{"action":"delete"}`), false, ""},
		{"Content-Type", "application/json", "", true, "payment,deletion,secret_change"},
		{"Content-Type", "image/png", "", true, ""},
		{"Content-Type", "application/json", `{"a":"` + strings.Repeat("x", maxBodyBytes) + `","action":"delete"}`, false, ""},
		{"Content-Type", "application/json", `{"action":"delete","a":"` + strings.Repeat("x", maxBodyBytes) + `"}`, false, "deletion"},
	} {
		got := joined(Request(HTTPRequest{"POST", site + "/api", map[string]string{c.header: c.value}, []byte(c.body), c.unread, Entered{}}))
		if got != c.want {
			t.Errorf("%s: %s with %.40q: %q, want %q", c.header, c.value, c.body, got, c.want)
		}
	}
}

func TestFreeTextNeitherLocksNorUnlocks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.SampledFrom(strings.Fields(`delete pay cart mutation { } " & = action new_password query event analytics €5`)), 1, 12)
		text := strings.Join(words.Draw(t, "words"), " ")
		for action, want := range map[string]string{"save": "", "delete": "deletion"} {
			inJSON, _ := json.Marshal(map[string]string{"action": action, "comment": text})
			for _, body := range []string{string(inJSON), url.Values{"action": {action}, "comment": {text}}.Encode()} {
				if got := joined(Request(request("POST /api " + body))); got != want {
					t.Fatalf("%s: %q, want %q", body, got, want)
				}
			}
		}
	})
}

func TestRequestAmounts(t *testing.T) {
	got := RequestAmounts(request(`POST /pay {"amount":"42.00","currency":"eur","quantity":2,"total":"call me"}`))
	if diff := cmp.Diff([]string{"42.00 EUR"}, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzRequest(f *testing.F) {
	for _, body := range []string{`{"query":"mutation { a(b: \"c\") { d } }"}`, "a=%7B%22b%22%3A1%7D", "<a b='c'>d</a>", "--b\r\n\r\nx\r\n--b--"} {
		f.Add("/api/x?y=1", "multipart/form-data; boundary=b", []byte(body))
		f.Add("/delete", "", []byte(body))
	}
	f.Fuzz(func(t *testing.T, path, contentType string, body []byte) {
		headers := map[string]string{"Content-Type": contentType}
		Request(HTTPRequest{Method: "POST", URL: site + path, Headers: headers, Body: body})
		if got := Request(HTTPRequest{Method: "DELETE", URL: site + "/files/7", Headers: headers, Body: body}); len(got) == 0 {
			t.Errorf("the body %q unlocked a DELETE", body)
		}
	})
}

func BenchmarkRequest(b *testing.B) {
	r := request(`POST /alice/notes/issues/4/comments {"content":"Looks good","_csrf":"9f8e7d","status":"","files":[]}`)
	for b.Loop() {
		Request(r)
	}
}
