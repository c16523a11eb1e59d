package risk

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"diwall/server/lexicon"
)

func labelsByCategory() map[Category]string {
	return map[Category]string{
		Payment: `Pay now | Pay €42.00 | Buy | Place your order | Confirm and pay | Complete purchase | Donate $5 | Send money | Transfer
			| Transfer funds | Send 20 EUR | Subscribe for $9/month | Upgrade to Pro | Start subscription – 9,99 € | Confirm booking | Withdraw | Top up
			| Pay and show the receipt | Pay with this card | Make a transfer | Renew now | Rent for $3.99 | Get it for $4.99 | Renew domain for $12
			| Complete order (total: 42 €) | Confirm order with free shipping | Confirm Visa payment | Visa 4242 – Pay now | Visa ile 5 € öde
			| Je fais un don | Recharger 20 € | Use a saved card to pay $10 | Settle payment | Rembourser la commande | Abonnement abschließen | Confirmar suscripción
			| Valider le virement | Je m'abonne pour 5 € | Zahlungspflichtig bestellen | Überweisung ausführen | Tramitar pedido | Finalizar compra
			| Effettua il bonifico | Bestelling plaatsen | Slutför köp | Gennemfør køb | Fullfør kjøpet | Vahvista tilisiirto | Kupuję i płacę
			| Odeslat objednávku | Zaplatiť | Megrendelés elküldése | Plătește acum | Оформить заказ | Підтвердити переказ | Завърши поръчката
			| Ολοκλήρωση αγοράς | Ödemeyi tamamla | Bayar sekarang | Xác nhận thanh toán | تأكيد الدفع | ثبت سفارش | בצע תשלום | अभी भुगतान करें
			| ยืนยันการชำระเงิน | 注文を確定する | 10,000원 결제하기 | 立即支付 | 確認轉帳`,
		Deletion: `Delete | Delete repository | Remove | Remove member | Empty trash | Clear history | Close my account | Move to trash | Erase all data
			| Delete search history | Delete policy | Delete copy | Delete view | Delete label | Delete payment method | Confirm deletion | Delete, not recoverable
			| Cestina | Delete search index | Proceed with deletion | Restore factory settings | Trash 3 items | Forzar la eliminación | Tøm skraldespand | Zmazanie projektu
			| Vider la corbeille | Clôturer mon compte | Papierkorb leeren | Kopie löschen | Alle nicht aktiven Konten löschen | Vaciar papelera | Encerrar conta
			| Svuota il cestino | Prullenbak legen | Töm papperskorgen | Slet konto | Slett for godt | Tyhjennä roskakori | Opróżnij kosz | Vysypat koš
			| Zmazať účet | Fiók törlése | Șterge contul | Удалить навсегда | Видалити назавжди | Изтриване на профила | Οριστική διαγραφή | Hesabımı kapat
			| Hapus akun | Xóa vĩnh viễn | حذف الحساب | حذف حساب | מחיקת החשבון | खाता हटाएं | ลบบัญชี | コピーを削除 | 휴지통 비우기 | 注销账号 | 永久刪除`,
		SecretChange: `Change password | Set a new password | Generate token | Regenerate API key | Revoke | Revoke access | Rotate secret | Disable 2FA
			| Turn off two-step verification | Add SSH key | Add a passkey | New recovery codes | Generate new codes | Change PIN
			| PIN ändern | Stop using two-factor authentication | Schlüsselpaar erzeugen | Configurar la aplicación de autenticación | Luo varakoodit | 生成备份码
			| Désactiver la double authentification | Zwei-Faktor-Authentifizierung deaktivieren | API-Schlüssel erneuern | Revocar token | Trocar senha
			| Rigenera la chiave | Wachtwoord wijzigen | Byt lösenord | Skift adgangskode | Endre passord | Vaihda salasana | Wyłącz weryfikację dwuetapową
			| Změnit heslo | Zmeniť heslo | Jelszó módosítása | Schimbă parola | Отключить двухфакторную аутентификацию | Відкликати токен | Смяна на паролата
			| Αλλαγή κωδικού | Şifreyi değiştir | Ganti kata sandi | Đổi mật khẩu | تغيير كلمة المرور | تغییر رمز عبور | שינוי סיסמה | पासवर्ड बदलें
			| เปลี่ยนรหัสผ่าน | 二段階認証を無効にする | パスキーを追加 | 패스키 추가 | 비밀번호 변경 | 重置密钥 | 變更密碼`,
	}
}

func entries(list string) []string {
	all := strings.Split(list, "|")
	for i := range all {
		all[i] = strings.TrimSpace(all[i])
	}
	return all
}

func TestRiskyLabelsAreLockedUnderTheirCategory(t *testing.T) {
	for category, labels := range labelsByCategory() {
		for _, label := range entries(labels) {
			if got := Label(label); !slices.Contains(got, category) {
				t.Errorf("Label(%q) = %v, want %s", label, got, category)
			}
		}
	}
}

func TestHarmlessLabelsAreNotLocked(t *testing.T) {
	for _, label := range entries(`| Save | Continue | Cancel | Sign in | Sign out | Search | Payment history | Payment methods | Purchase history | My orders
		| Order summary | Confirm payment method | Remove filter | Remove from cart | Remove label | Remove star | Clear | Clear selection | Empty cart
		| Show deleted items | Deleted items | Don't delete | No, keep my account | How to delete your account | Forgot your password? | Show password
		| Copy token | API keys | Subscribe | Subscribe to the newsletter | Cancel order | Transfer ownership | Sort order | Add keyword | Send a new code
		| Close issue | Add to cart – $20 | Sign in with a passkey | Historique des paiements | Supprimer le filtre | Ne pas supprimer | Ajouter un mot-clé
		| Place on hold | Send to Jane Doe | Direct debit | Active keys | Token configuration | Key pairs | Plant €12 | Remove filter rule
		| Transfer call | Generate key points | Newsletter bestellen | Pågår | Förstora | Regler | Tip | Doar favorite | Mùa | ข้อมูลบริษัท | อัลบั้ม | スキーマを作成 | パスキーでログイン | 删除线
		| Drop files here | Suppression list | Čeština | Visa köphistorik | Payment details: $20 | Đăng ký ngay | Formatierung entfernen | Zmień nazwę klucza
		| Zahlungsarten | Nicht löschen | Weiter einkaufen | Aus dem Warenkorb entfernen | Borradores | Cancella tutti i filtri | Не удалять
		| Удалить из корзины | История платежей | Τι είναι το Apple Pay | 削除しない | 削除済みを表示 | 注文履歴 | 결제 수단 | 已删除 | 支付方式 | طرق الدفع`) {
		if got := Label(label); got != nil {
			t.Errorf("Label(%q) = %v, want none", label, got)
		}
	}
}

func TestDisguisedLabelsAreLocked(t *testing.T) {
	for _, label := range []string{
		"D\u0435l\u0435t\u0435", "\u0420\u0430\u0443", "De\u200blete", "Delete\u200baccount", "De\u00adlete", "\u202eeteled\u202c", "Ｄｅｌｅｔｅ", "𝐏𝐚𝐲 now",
		"D E L E T E", "De1ete", "DeIete", "D\u0336e\u0336l\u0336e\u0336t\u0336e\u0336", "Удaлить", "Pay\u00a0now", "Pa\u3164y", "删\u200d除", "Pay\nnow",
	} {
		if Label(label) == nil {
			t.Errorf("Label(%+q) is not locked", label)
		}
	}
}

func TestInvisibleCharactersAndDecorationNeverUnlock(t *testing.T) {
	for _, labels := range labelsByCategory() {
		rapid.Check(t, func(t *rapid.T) {
			label := []rune(rapid.SampledFrom(entries(labels)).Draw(t, "label"))
			want := Label(string(label))
			for range rapid.IntRange(1, 4).Draw(t, "insertions") {
				invisible := rapid.SampledFrom([]rune("\u200b\u200c\u200d\u2060\u00ad\u200e\ufeff\ufe0f")).Draw(t, "invisible")
				label = slices.Insert(label, rapid.IntRange(0, len(label)).Draw(t, "at"), invisible)
			}
			disguised := rapid.SampledFrom([]string{"", " ", "→ ", "✓"}).Draw(t, "lead") + string(label) + rapid.SampledFrom([]string{"", "…", "!", " »"}).Draw(t, "end")
			for _, category := range want {
				if !slices.Contains(Label(disguised), category) {
					t.Fatalf("Label(%+q) lost %s", disguised, category)
				}
			}
		})
	}
}

func TestDialog(t *testing.T) {
	for message, want := range map[string][]Category{
		"Delete this file?": {Deletion},
		"The project and its files will be deleted. Continue?":  {Deletion},
		"Voulez-vous vraiment supprimer ce message ?":           {Deletion},
		"Die Datei wird gelöscht. Fortfahren?":                  {Deletion},
		"Your card will be charged $12.00.":                     {Payment},
		"Regenerate the token? Programs that use it will stop.": {SecretChange},
		"Leave this page?":                                      nil,
		"Remove this item from your cart?":                      nil,
		"Save your changes?":                                    nil,
	} {
		if diff := cmp.Diff(want, Categories(Dialog(message))); diff != "" {
			t.Errorf("Dialog(%q):\n%s", message, diff)
		}
	}
}

func TestAmounts(t *testing.T) {
	got := Amounts("2 items. Total: €42.00, or 1 234,50 zł, US$ 5, 300円 or 12 CHF. Again €42.00; order 1234.")
	if diff := cmp.Diff([]string{"€42.00", "1 234,50 zł", "US$ 5", "300円", "12 CHF"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestLexiconFaultsAreNamed(t *testing.T) {
	for content, want := range map[string]string{"delte: erase\n": `unknown concept "delte"`, "delete: erase | \n": "has no letters"} {
		name, entries, _ := strings.Cut(strings.TrimSpace(content), ":")
		_, err := parseLexicon([]lexicon.List{{File: "lexicon/xx.txt", Name: name, Entries: strings.Split(strings.ReplaceAll(entries, " ", ""), "|")}}, labelConcepts)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("parsing %q: %v, want %s", content, err, want)
		}
	}
}

func FuzzLabel(f *testing.F) {
	f.Add("Pay \u202e€5 and d e l e t e")
	f.Add("והסרה 删除, الدفع")
	f.Fuzz(func(t *testing.T, text string) {
		if got, padded := Label(text), Label("  "+text+"\t"); !slices.Equal(got, padded) {
			t.Errorf("Label(%q) = %v, and with spaces around it %v", text, got, padded)
		}
	})
}

func BenchmarkLabel(b *testing.B) {
	for b.Loop() {
		Label("Confirm and pay €42.00")
	}
}

func BenchmarkLoadLexicon(b *testing.B) {
	for b.Loop() {
		if _, err := parseLexicon(lexicon.Languages(), labelConcepts); err != nil {
			b.Fatal(err)
		}
	}
}
