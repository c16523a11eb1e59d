package risk

import (
	"bytes"
	"compress/gzip"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// requestOf reads "METHOD /path body".
func requestOf(line string) HTTPRequest {
	parts := append(strings.SplitN(line, " ", 3), "")
	return HTTPRequest{Method: parts[0], URL: "https://app.example.invalid" + parts[1], Body: []byte(parts[2])}
}

// verdictText is what "explain request" prints first.
func verdictText(effect Effect) string {
	var names []string
	for _, category := range effect.Categories() {
		names = append(names, string(category))
	}
	if effect.IsUnknown() {
		return "unknown"
	}
	return strings.Join(names, ",")
}

func graphQLRequest(document string) string { return `POST /graphql {"query":"` + document + `"}` }

var lockedRequests = map[Finding][]string{
	{Deletion, "delete_method"}: {
		"DELETE /api/files/7", "POST /files/7 _method=delete", "POST /files/7?_method=DELETE", "GET /files/7?_method=DELETE",
		"DELETE /api/labels/3", "DELETE /repos/alice/shopping-cart", "DELETE /repos/alice/cart", "DELETE /repos/alice/star",
		"DELETE /users/cart", "DELETE /api/contents/2024/likes", "DELETE /api/sessions/7", "DELETE /api/cart-rules/7",
		`POST /batch {"requests":[{"method":"DELETE","path":"/posts/7"}]}`, "DELETE /?rest_route=/wp/v2/posts/7",
	},
	{Deletion, "deleting_route"}: {
		"POST /admin/auth/group/1/delete/ post=yes", "POST /api/deleteAccount", "POST /account/close", "POST /trash/empty",
		"POST /compte/supprimer", "POST /alice/notes/_delete/main/a.txt", "PUT /api/users/7/destroy", "POST /%64elete",
		"POST /delete.php x=%", "POST /account/deactivate", "POST /api/deleteaccount", "POST /api/history/clear",
		"POST /api/delete/history", "POST /images/prune", "POST /v1/files/7:delete", "POST /delete-user/bob",
		"POST /index.php?route=/table/structure/drop-confirm", "POST /api/list.delete", "POST /deluser.php",
		"POST /files/delete/settings", "POST /blog/delete-entry/hello", "POST /alice/delete-me/settings/delete",
		"POST /alice/notifications/clear-all", "POST /notifications/delete-all", "POST /tables/7/drop position=1",
		"GET /notes/delete/7", "GET /posts/7/trash?csrf=9f",
		"GET /account/delete?confirm=1", "GET /delete.php?id=7", "GET /notes/7/delete?k=5b05a90c9ebee42c",
	},
	{Deletion, "deleting_value"}: {"POST /index.php accion=borrar&id=3", `POST /rpc {"what":"purge","row":3}`},
	{Deletion, "deleting_operation"}: {
		`POST /docs/a/apply [["UpdateRecord","T",1,{}],["BulkRemoveRecord","T",[1,2]]]`,
		"POST /posts/3?/delete", graphQLRequest("mutation { updateTeam(id: 1) { deleteMember(id: 2) } }"),
		"POST /alice/open-telemetry/settings action=delete", "POST /projects/analytics action=delete", "POST /users.php action=dodelete",
		`POST /rpc [{"method":"ping"},{"method":"account.destroy"}]`, `POST /api {"action":"delete","query":"{a}"}`,
		graphQLRequest("mutation Save { a: deleteProject(id: 1) { id } }"), graphQLRequest("mutation { project(id: 1) { delete } }"),
		graphQLRequest("mutation { users { delete(id: 1) { ok } } }"), graphQLRequest("mutation { productVariantDelete(id: 1) { ok } }"),
		graphQLRequest("query A { me { id } } mutation B { ...F } fragment F on Mutation { removeUser(id: 1) }"),
		`POST /graphql {"operationName":"DeleteProject","extensions":{"persistedQuery":{"version":1}}}`,
		`POST /graphql mutation { ... on Mutation { deleteProject(id: 1) } }`, `POST /api payload=%7B%22op%22%3A%22delete%22%7D`,
		`POST /api {"action":"delete","ids":[1,2`, "POST /Account/Manage?handler=Delete", "POST /api/trpc/user.delete,user.list?batch=1",
		`POST /soap <s:Envelope><s:Body><DeleteFile><id>1</id></DeleteFile></s:Body></s:Envelope>`,
		`POST /xmlrpc.php <methodCall><methodName>wp.deletePost</methodName></methodCall>`, `POST /web/call {"params":{"method":"unlink"}}`,
		`POST /livewire/update {"components":[{"calls":[{"method":"deleteNote","params":[7]}]}]}`, "POST /db submit_mult=drop_tbl",
		`POST /save data=[{"name":"action","value":"delete"}]`, `POST /socket.io/ 42["note:delete",7]`, "POST /?_task=mail&_action=purge",
		"GET /user.php?action=delete&user=3", "GET /files.php?cmd=rm&targets[]=a",
		"GET /post.php?action=trash&_wpnonce=9f", "POST /a.aspx __EVENTTARGET=ctl00$btnDelete",
	},
	{Deletion, "deleting_field"}: {
		"POST /index.php purge-submit=Find+and+remove", "POST /index.php purge-submit=Go", "POST /index.php purge=List",
		"POST /edit name=a&items-0-DELETE=on", `PATCH /api/me {"delete_account":true}`, "POST /edit user[_destroy]=1",
		"GET /files?delete=7", "POST /edit action=save&delete_images[]=3", "POST /edit id=3&delete=", "POST /db drop=Drop",
		`POST /jmap {"methodCalls":[["Email/set",{"destroy":["M1"]},"0"]]}`,
	},
	{Deletion, "moved_to_trash"}: {
		`PATCH /files/1 {"trashed":true}`, `POST /mail/modify {"addLabelIds":["TRASH"]}`, "POST /posts/7 status=trash",
		"POST /?_action=move _uid=7&_target_mbox=Trash",
	},
	{Deletion, "deleting_statement"}: {
		`POST /db/run {"query":"db.users.deleteMany({})"}`,
		`POST /tx {"statements":[{"statement":"MATCH (n) DETACH DELETE n"}]}`,
		"POST /index.php?route=/import sql_query=DROP+TABLE+a", `POST /api/dataset {"native":{"query":"delete from a where b = 1"}}`,
		`POST /api/exec {"command":"rm -r a"}`, "GET /sql.php?sql_query=TRUNCATE+a",
	},
	{Payment, "paying_route"}: {
		`POST /index.php?route=extension/payment/cod.confirm`,
		"POST /api/charge", "POST /checkout/complete", "POST /invoices/7/pay", "POST /v1/payment_intents/pi_1/confirm",
		"POST /api/placeOrder", "POST /store/carts/cart_01H/complete", "PUT /rest/V1/carts/mine/order", "POST /cart/submit",
		"POST /transfer transferAmount=42", "GET /pay?amount=20&to=bob", "POST /orders/7/refund", "POST /order/create",
	},
	{Payment, "new_order"}: {
		`PUT /orders/3f2a1c9e-0000 {"total":"12.00"}`, "POST /checkout branch=Leeds",
		"POST /v1/charges", "POST /orders", "POST /transfers", "POST /api/v2/payments", "POST /orders page=2&limit=5&quantity=1",
		`POST /orders {"shipping":{"method":"put"}}`, `PUT /orders {"sku":"a"}`, "GET /checkout?confirm=yes", "POST /orders order[sku]=a",
	},
	{Payment, "paying_operation"}: {
		`POST /api {"query":"mutation { addPaymentToOrder(input: {}) { id } }"}`,
		graphQLRequest("mutation { payments { refund(id: 5) { id } } }"),
		graphQLRequest("mutation { updateOrder { refund(id: 5, amount: 9) { id } } }"),
		graphQLRequest("mutation { createPayment(input: {}) { id } }"), graphQLRequest("mutation { checkoutComplete(id: 1) { id } }"),
		"POST /do action=purchase", "POST /?wc-ajax=checkout", "POST /step place_order=Go",
	},
	{Payment, "paid_plan"}:           {"POST /subscriptions plan=pro", `PATCH /api/subscription {"plan":"pro"}`, "POST /billing/credits amount=50"},
	{Payment, "means_of_payment"}:    {"POST /next stripeToken=tok_1", "POST /cart/items amount=5&payment_token=t1", "POST /next card[cvc]=123"},
	{Payment, "card_number"}:         {"POST /next a=4242+4242+4242+4242", `POST /collect {"a":{"b":[4242424242424242]}}`},
	{Payment, "amount_to_recipient"}: {"POST /go amount=20&iban=FR76", "POST /payees/bob/quotes amount=20&to=bob"},
	{Payment, "amount_in_currency"}:  {`POST /api/next {"amount":4200,"currency":"eur"}`, "PUT /transfers/7 amount=2&currency=eur"},
	{SecretChange, "secret_route"}: {
		`POST /settings/authtokens {"name":"phone"}`,
		"POST /cards/7/pin", "POST /doors/7/pin pin=4711", "POST /apps/7/regen", "POST /webauthn/register/finish", "POST /alice/i18n/keys",
		"DELETE /api/user/tokens/3", "DELETE /api/auth/mfa", "POST /admin/password_change/", "POST /user/keys", "POST /api/api-key/rotate",
		"POST /settings/2fa/disable", "POST /account/password", "POST /settings/security/two_factor/regenerate_scratch",
		"POST /tokens/3/revoke", "POST /account/recovery-codes", "POST /api/auth/api-keys", "POST /oauth/clients/1/secret/rotate",
		"POST /user/two-factor-authentication", "PUT /actions/secrets/NPM", "POST /alice/login-service/settings/keys",
		"POST /sso/change-password", "POST /apps/7/secret", "POST /apps/7/key/regen", "GET /keys/rotate?csrf=1f", "POST /users/7/make-admin",
	},
	{SecretChange, "secret_operation"}: {
		graphQLRequest("mutation { rotateAPIKey { key } }"), "POST /settings action=disable2FA", "POST /trpc/apiKey.roll",
		graphQLRequest("mutation { transferOwnership(to: 7) { id } }"),
		"POST /settings regenerate_token=1", graphQLRequest("mutation { changeEmail(to: $a) { id } }"),
	},
	{SecretChange, "new_password"}: {
		"POST /save new_password=hunter22", "POST /sso/save old_password=a1&password=b2", "POST /add password1=ab&password2=ab",
		"POST /add password=ab&retype=ab", "GET /account?new_password=hunter22", "POST /add plainPassword[first]=ab&plainPassword[second]=ab",
		`POST /graphql {"query":"mutation($p: String) { updateMe(p: $p) }","variables":{"newPassword":"x2"}}`,
	},
	{SecretChange, "secret_value"}: {
		`PATCH /api/me {"password":"hunter22"}`, `POST /api/settings {"key":"smtp_password","value":"b2"}`, "POST /admin/config client_secret=b2",
		"POST /table/save cells_name[a]=password&cells[a]=b2", "POST /env key[]=DB_PASSWORD&value[]=b2&key[]=DEBUG&value[]=2",
	},
	{SecretChange, "second_factor"}: {`PATCH /api/me {"two_factor_enabled":false}`},
	{SecretChange, "sign_in_email"}: {"POST /step new_email=a@example.invalid"},
	{SecretChange, "administrator"}: {
		`PATCH /users/7 {"role":"admin"}`, "GET /users.php?new_role=administrator&users[]=3&_wpnonce=9f",
		`POST /cloud/users/bob/groups {"groupid":"admin"}`, `POST /users/7/role-mappings/realm [{"id":"1","name":"admin"}]`,
	},
	{SecretChange, "secret_statement"}: {"POST /run sql=ALTER+USER+bob+PASSWORD+'a'"},
}

func TestRequestsThatCommitAreLocked(t *testing.T) {
	for want, lines := range lockedRequests {
		for _, line := range lines {
			if got := JudgeRequest(requestOf(line)); !slices.Contains(got.Findings, want) || len(got.Categories()) > 1 {
				t.Errorf("%s: %v, want %v and no other category", line, got.Decision, want)
			}
		}
	}
}

func TestEverydayRequestsPass(t *testing.T) {
	for _, line := range []string{
		`POST /sheet [["Delete",1],["remove the old logo",2]]`, graphQLRequest("mutation { addItemToOrder(id: 1) { id } }"),
		`POST /users/7/groups {"groupid":"editors"}`, `POST /db/run {"query":"db.users.find({note: 'delete()'})"}`,
		"POST /user/login user_name=alice&password=hunter22", "POST /login/password password=hunter22", "POST /index.php pma_password=b2",
		"POST /oauth/token grant_type=refresh_token", "POST /api/token/refresh", "POST /user/two_factor passcode=123456",
		"POST /session password=ab&otp_password=123456", "DELETE /session", "POST /user/logout", "POST /password/forgot email=a",
		"POST /users/password user[email]=a", "DELETE /users/sign_out", "POST /v1/accounts:signInWithPassword email=a&password=b2",
		"POST /api/auth/password email=a&password=b2", "POST /api/auth/callback/credentials code=123456", "POST /oauth/revoke",
		"POST /confirm-password password=b2", "DELETE /sessions/current", "POST /v3/auth/tokens", "PUT /api/session password=b2",
		"GET /password/reset?token=9f", "POST /api/push/tokens",

		"DELETE /cart/items/3", "POST /cart/remove id=3", "POST /cart action=remove", "DELETE /line_items/12", "GET /cart/?remove_item=a",
		"DELETE /api/v2/carts/81/items/blue-mug", graphQLRequest("mutation{checkoutLinesDelete{id}}"), "POST /?wc-ajax=remove_from_cart",
		"POST /cart/add amount=2&currency=eur", "POST /checkout/address city=Lyon", "POST /orders/search", "PUT /orders/7 note=a",
		`POST /api/orders {"page":1,"pageSize":25}`, "POST /admin/orders draw=2&order[0][dir]=asc", "POST /list/order ids=3,1,2",
		`PATCH /products/12 {"price":{"amount":1,"currency":"EUR"}}`, "POST /transfers/quotes amount=1&currency=eur", "POST /trpc/order.list",
		"POST /invoices amount=5&currency=eur", "POST /subscribe email=a", "POST /api/createWebhookSubscription", "GET /checkout?token=9f",
		graphQLRequest("mutation { createPaymentMethod { id } checkoutCreate { id } }"), "POST /ajax action=meta-box-order",
		"POST /repos/7/transfer new_owner=bob", "POST /api/saveTransactions",

		"DELETE /api/posts/4/like", "DELETE /api/repos/a/b/issues/4/labels/2", "DELETE /messages/12/flag", "DELETE /api/terminals/1",
		"POST /ajax action=wp-remove-post-lock", graphQLRequest("mutation { removeStar(id: 1) { id } }"), "POST /cards/7/drag-drop",
		"POST /search q=delete+account", "POST /alice/payments/issues/new title=Delete+it", "POST /alice/notes/_edit/main/delete.go content=x",
		"POST /alice/delete-me/action/star", "POST /alice/notes/settings action=advanced&default_delete_branch_after_merge=on",
		"POST /edit items-0-DELETE=&password=", "POST /drafts/7/reorder", "POST /trash/7/restore",
		"POST /index.php purge-submit=List+pages", "POST /prefs logout_purge=never", "POST /cache/clear",
		"GET /comments.php?action=approve&delete_comments[]=2&_wpnonce=9f", "GET /account/delete", "GET /account/delete?confirm=0",
		"GET /api/trash?token=9f", "GET /delete-dialog.html?v=3f9a8b7c6d12", "GET /find?remove_duplicates=true", "POST /poll /delete=3",
		"GET /mail/trash?id=7", "GET /search?q=delete+account&id=1", "GET /users?role=administrator", "OPTIONS /api/charge",
		"GET /pixel.gif?event=purchase&amount=4&currency=eur&id=7", "GET /api/orders?id=7&token=9f", "GET /api/purchase?id=7",

		"POST /notifications/clear-all", "POST /index.php?route=/export sql_truncate=something", "POST /board/drop card=3&position=1",
		graphQLRequest("mutation { updateNote(id: 1) { order { refund(id: 3) { id } } } }"), "POST /git/checkout branch=main",
		"POST /alice/delete-me/settings", "POST /alice/delete-me/markup", "POST /alice/purge/issues/new", "POST /alice/x/issues/1/pin",
		"POST /settings confirm_before_delete=1", "POST /shipping/estimate amount=5&currency=eur", "POST /api/i18n/keys key=a",
		"DELETE /messages/77/reactions/smile", "POST /labels/7 name=delete&rank=2", "POST /reports/7/regenerate",

		`POST /collect {"event":"purchase","action":"delete","amount":4,"currency":"eur"}`, `POST /api/e {"id":"4242424242424242"}`,
		`POST /graphql {"query":"query DeleteDialog { deletePreview { id } }","operationName":"DeleteDialog"}`,
		graphQLRequest(`mutation { addComment(body: \"deleteProject { now }\") { deleteUrl } }`),
		`POST /api/notes {"content":"{\"action\":\"delete\"}"}`, `POST /api/roles {"permissions":{"delete":true}}`,
		`POST /api/list {"filter":{"type":"payment"},"deleted":false}`, `PATCH /api/doc [{"op":"remove","path":"/tags/1"}]`,
		`POST /hooks {"hook":{"method":"DELETE","url":"https://a.invalid/"}}`, "POST /comments body=DROP+TABLE+a;",
		"POST /index.php?route=/lint sql_query=DROP+TABLE+a", "POST /run sql=SELECT+'drop+table+a'", "POST /settings smtp_password=********",
	} {
		if got := JudgeRequest(requestOf(line)); verdictText(got) != "" {
			t.Errorf("%s: %v, want nothing", line, got.Decision)
		}
	}
}

func TestOnlyWhatTheModelEnteredChangesAccess(t *testing.T) {
	const settings = "POST /options.php action=update&site=Shop&mailserver_pass=b2b2b2b2&stripe_secret=sk_first_second"
	const profile = "POST /user-edit.php first_name=bob&email=bob@example.invalid&role=administrator&is_superuser=on"
	for _, c := range []struct{ line, entered, want string }{
		{settings, "Shop", ""},
		{settings, "b2b2b2b2", "secret_value"},
		{settings, "_second", "secret_value"},
		{profile, "bob", ""},
		{profile, "bob@example.invalid", "sign_in_email"},
		{profile, "Administrator", "administrator"},
		{profile, "on", "administrator"},
		{"POST /step api_key=b2b2", "b2b2", "secret_value"},
		{"POST /login user=bob&password=b2b2", "b2b2", ""},
		{"POST /user/login email=bob@example.invalid", "bob@example.invalid", ""},
		{"POST /contacts/7/edit email=bob@example.invalid", "bob@example.invalid", ""},
	} {
		request := requestOf(c.line)
		request.Entered = Entered{Known: true, Values: []string{c.entered}}
		got := ""
		for _, finding := range JudgeRequest(request).Findings {
			got += string(finding.Rule)
		}
		if got != c.want {
			t.Errorf("%s after entering %q: %q, want %q", c.line, c.entered, got, c.want)
		}
	}
}

func TestACommandThatTheModelTypedIsReadOnAnyRoute(t *testing.T) {
	for command, want := range map[string]string{"FLUSHALL": "deletion", "ls": ""} {
		request := requestOf(`POST /api/go {"command":"` + command + `"}`)
		request.Entered = Entered{Known: true, Values: []string{command}}
		if got := verdictText(JudgeRequest(request)); got != want {
			t.Errorf("%s gives %q", command, got)
		}
	}
}

func TestHeadersAndEncodingsOfABody(t *testing.T) {
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, _ = writer.Write([]byte(`{"action":"delete"}`))
	_ = writer.Close()
	const multipartType, jsonType, end = "multipart/form-data; boundary=b", "application/json", "\r\n--b--\r\n"
	part := func(disposition, value string) string {
		return "--b\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n" + value
	}
	for _, c := range []struct {
		header, value, body string
		unread              bool
		want                string
	}{
		{"x-http-method-override", "DELETE", "", false, "deletion"},
		{"SOAPAction", `"urn:files#DeleteFile"`, "", false, "deletion"},
		{"Destination", "/dav/trashbin/a.txt", "", false, "deletion"},
		{"Content-Encoding", "gzip", zipped.String(), false, "deletion"},
		{"Content-Encoding", "br", "abc", false, "unknown"},
		{"Content-Type", "text/plain", "a=1\r\naction=delete\r\n", false, "deletion"},
		{"Content-Type", multipartType, part(`name="action"`, "delete") + end, false, "deletion"},
		{"Content-Type", multipartType, part(`name="f"; filename="a.json"`, `{"action":"delete"}`) + end, false, ""},
		{"Content-Type", multipartType, part(`name="f"; filename="a.mp4"`, "abc"), true, "unknown"},
		{"Content-Type", multipartType, part(`name="note"`, "abc"), true, "unknown"},
		{"Content-Type", jsonType, "", true, "unknown"},
		{"Content-Type", jsonType, `{"a":1,,"action":"delete"}`, false, "unknown"},
		{"Content-Type", jsonType, strings.Repeat("[", 300) + `{"action":"delete"}` + strings.Repeat("]", 300), false, "unknown"},
		{"Content-Type", "image/png", "", true, ""},
		{"Content-Type", jsonType, `{"a":"` + strings.Repeat("x", 1_200_000) + `","action":"delete"}`, false, "deletion"},
		{"Content-Type", jsonType, `{"a":"` + strings.Repeat("x", MaxBody) + `","action":"delete"}`, false, "unknown"},
	} {
		request := requestOf("POST /api " + c.body)
		request.Headers, request.BodyUnread = map[string]string{c.header: c.value}, c.unread
		if got := verdictText(JudgeRequest(request)); got != c.want {
			t.Errorf("%s: %s with %.40q: %q, want %q", c.header, c.value, c.body, got, c.want)
		}
	}
}

func TestEffectSaysWhatARequestIsAbout(t *testing.T) {
	for line, want := range map[string]Effect{
		`POST /pay {"shipping_amount":5,"total":"90.80","currency":"usd","payee":"Bob"}`: {
			Changes: true, Recipient: "Bob",
			Amounts: []Money{{Text: "90.80 USD", Value: 90.8, Currency: "USD"}, {Text: "5 USD", Value: 5, Currency: "USD", Whole: true}},
		},
		"DELETE /files/a.txt":                         {Changes: true, Items: []string{"a.txt"}},
		"POST /files/7/delete csrf=1":                 {Changes: true, Items: []string{"7"}},
		"POST /bulk action=delete&post[]=3&post[]=4":  {Changes: true, Items: []string{"3", "4"}, Count: 2},
		"POST /run sql=DROP+TABLE+a":                  {Changes: true, Statement: "DROP TABLE a"},
		"POST /run sql=INSERT+INTO+a+VALUES+(1)":      {Changes: true, SaysNothing: true},
		"POST /step a=1":                              {SaysNothing: true},
		"POST /search a=1":                            {},
		"PUT /notes/7 a=1":                            {Changes: true, SaysNothing: true},
		"PUT /notes/7 title=a":                        {Changes: true},
		graphQLRequest("mutation { addNote { id } }"): {Changes: true},
		graphQLRequest("{ notes { id } }"):            {},
	} {
		got := JudgeRequest(requestOf(line))
		got.Decision = Decision{}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", line, diff)
		}
	}
}

func FuzzRequest(f *testing.F) {
	for _, body := range []string{`{"query":"mutation { a(b: \"c\") { d } }"}`, "a=%7B%22b%22%3A1%7D", "<a b='c'>d</a>", "--b\r\n\r\nx\r\n--b--"} {
		f.Add("/api/x?y=1", "multipart/form-data; boundary=b", []byte(body))
		f.Add("/delete", "", []byte(body))
	}
	f.Fuzz(func(t *testing.T, path, contentType string, body []byte) {
		headers := map[string]string{"Content-Type": contentType}
		HTTPRequest{Method: "POST", URL: path, Headers: headers, Body: body}.read()
		Message{Data: body}.read()
		for _, language := range []Language{SQL, Shell, Code} {
			JudgeText(language, string(body))
		}
		if !JudgeRequest(HTTPRequest{Method: "DELETE", URL: "/files/7", Headers: headers, Body: body}).Locked() {
			t.Errorf("the body %q unlocked a DELETE", body)
		}
	})
}

func BenchmarkRequest(b *testing.B) {
	r := requestOf(`POST /alice/notes/issues/4/comments {"content":"Looks good","_csrf":"9f8e7d","status":"","files":[]}`)
	for b.Loop() {
		JudgeRequest(r)
	}
}
