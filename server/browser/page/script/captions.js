// The words by which a label, a caption or a heading names a secret, in the languages of the locks.

import { collapse } from './dom.js';

/** Stands for \b, which takes an accented letter for the end of a word. */
const WORD_EDGE = '(?:(?<![\\wÀ-ɏḀ-ỿ])|(?![\\wÀ-ɏḀ-ỿ]))';

const RECOVERY_CODE_WORDS = `(recovery|backup|scratch|emergency|one time|single use) (codes?|keys?|tokens?)|codes? de (secours|récupération|sauvegarde)
  (wiederherstellungs|back ?up ?|herstel|notfall|sicherungs|ersatz|reserve)codes?|c[óo]digos? de (recupera|respaldo|backup|reserva|segurança|cópia|copia)|codic[ei] di (recupero|backup|riserva|ripristino)
  (återställnings|gendannelses|gjenopprettings|reserve? ?|backup ?|s[äi]k+erhe[dt]s ?kopi\\S* ?)kod|s[äi]k+erhe[dt]skoder|(palautus|vara|varmuus)kood|kod\\S* (odzysk|zapas|awaryjn|kopii)|(záložn|záchrann|obnovovac)\\S+ kód
  kód\\S* (pro|na) obnov|(helyreállít\\S+|tartalék) ?kód|cod\\S* de (recuperare|rezervă)|(kurtarma|yedek(leme)?) kod|kode (pemulihan|cadangan)|mã (khôi phục|dự phòng|sao lưu|phục hồi)
  (резерв|запасн)\\S+ код|код\\S* (восстановления|відновлення|за възстановяване)|κωδικ\\S+ ανάκτησης|εφεδρικ\\S+ κωδικ|קודי? ה?(שחזור|גיבוי)|(رمز|رموز) (ال)?(استرداد|[اأ]حتياطي|نسخ)|کد(های)? (بازیابی|پشتیبان)
  (रिकवरी|बैकअप) कोड|รหัส(การ)?(กู้คืน|สำรอง)|(リカバリー?|バックアップ|回復)コード|(복구|백업) ?코드|(恢复|恢復|备用|備用|备份|備份|復原)代?[码碼]`;

export const FIELD_WORDS = {
  password:
    anyOf(`pass ?(word|wd|phrase)|\\b(pwd?|pin)\\b|\\bpass ?\\d?$|mot de passe|\\bmdp\\b|passwort|kennwort|contraseña|clave de acceso|\\bsenha|palavra.passe
    wachtwoord|hasł[oa]|\\bhesl[oa]|пароль?|парол[аяі]|lösenord|adgangskode|kodeord|passord|salasan|jelsz[oóa]|\\bparol[aăe](\\b|n[ıi]|yı|sı)|şifre|kata sandi|mật khẩu
    κωδικ\\S+ πρόσβασης|συνθηματικ|סיסמ|كلمة (ال)?(مرور|سر)|رمز ?عبور|گذرواژه|पासवर्ड|รหัสผ่าน|パスワード|暗証番号|비밀 ?번호|암호(?!화)|密码|密碼|口令
    (recovery|seed|secret) phrase|code (secret|confidentiel)|geheimzahl`),
  aboutPassword: anyOf(
    `hint|reminder|indice|hinweis|length|policy|strength|boarding|season|\\btitle|description|\\bname\\b|user ?name|e ?mail|search|forgot|\\be g\\b|example|zip|location|\\bmap\\b`,
  ),
  setting: anyOf(
    'lifetime|grace|issuer|timeout|\\bttl\\b|expires after|max\\w* attempts|\\bpnr\\b|booking (ref|code|number)|record locator',
  ),
  address: anyOf('\\b(city|street|district|locality|landmark)\\b'),
  fresh:
    anyOf(`\\bnew|confirm|repeat|retype|re ?enter|again|choose|create|nouve|\\bneue|wiederhol|bestätig|\\bnuev|\\bnuov|\\bnov[aáéoý]|nieuw|\\bnow[ey]|нов|\\bny(tt)?\\b|uusi|új |\\bnouă
    yeni|\\bbaru|mới|νέο|חדש|جديد|جدید|नया|ใหม่|新|새 `),
  cardNumber:
    anyOf(`\\b(credit |debit )?card ?(number|num|no|nr|#)(?![a-z])|\\b(cc|c) ?(number|num|no)\\b|\\b(credit|debit) ?card$|^([\\dx•]{4} ){3}[\\dx•]{4}$|\\bpan\\b(?! card)|num[ée]ro (de (la )?)?carte|n° de carte|karten ?(nummer|nr)
    n[úu]mero d[eo] (la )?(tarjeta|cart[ãa]o)|numero (di |della )?carta|kaartnummer|kortnummer|kortin numero|korttinumero|numer karty|číslo (platební |platobnej )?karty|kártyaszám
    număr(ul)? (de )?card|kart numaras|nomor kartu|số thẻ|номер (на )?(банковской )?карт|αριθμός κάρτας|מספר (ה)?כרטיס|رقم البطاقة|شماره کارت|कार्ड (नंबर|संख्या)|หมายเลขบัตร|カード番号|카드 ?번호|卡号|卡號`),
  otherCard: anyOf(
    'gift|loyalty|library|member|reward|\\bid card|identi[td]|vitale|sanitaria|ポイント|会員|cadeau|fidélité|geschenk|kunden|regalo|holder|description|nickname',
  ),
  cardCheck: anyOf(
    `\\b(cvv|cvc|csc|cvn|ccv|cvd)|\\b(card|cc) ?(code|cid|verification|security)|cryptogramme|prüf(nummer|ziffer)|kontrol+(cifre|sifre)|セキュリティコード|卡校验`,
  ),
  expiry:
    anyOf(`expir|\\bexp\\b|\\bexp? ?(date|month|year|mm|yy)|valid (thru|through|until)|\\bmm ?[/ ]? ?(yy|aa|jj|rr|åå)|gültig|ablauf|verfall|caducidad|vencimi?ento|validade|validité|scadenza|verval|ważnoś|wygaśni
    platnos|lejárat|giltig|utgång|udløb|utløp|voimassa|vanhen|päättymis|son kullanma|sona erme|срок действия|окончания|термін дії|закінчення|валидн|λήξη|תוקף|انتهاء|انقضا|समाप्ति|หมดอายุ|hết hạn
    berlaku|kedaluwarsa|有効期限|유효 ?기간|만료|有效期|到期`),
  code: anyOf(`\\b([th]?otp|2 ?fa|mfa|passcode)|\\b(m|sms|push|photo|chip)?tan\\b|one ?time ?(pass|code|pin|token|key)|two ?(factor|step)|authenticator|(\\d|six|four|eight) ?digit (\\w+ )?code
    (verif\\w*|confirm\\w*|auth\\w*|security|sec|login|sign in|access|identification|activation) ?(code|token)|sms ?(code|token|ko+d|kód|код|コード|कोड)|(código|codice|mã|kod) sms
    code (de |d.)(vérification|confirmation|sécurité|validation|authentification|accès)|code (à usage unique|à \\d chiffres|reçu)|einmal
    (bestätigungs|sicherheits|verifizierungs|authentifizierungs|verificatie|beveiligings|bevestigings)code|eenmalige code
    c[óo]digo (único|de (verifica|confirma|segur|autentica|acces|aces|un solo|uso único))|codice (monouso|(di )?(verifica|conferma|sicurezza|autenticazione))
    (engångs|engangs|verifi(s|c)?erings|bekræftelses|bekreftelses|säkerhets|sikkerheds|sikkerhets)kod|(vahvistus|turva|todennus|kerta)koodi|kod (weryfik|jednoraz|bezpiecz|potwierdz)|jednorazowy kod
    (ověřovací|overovací|bezpečnostn.|jednor[áa]z\\S+|ellenőrző|biztonsági|megerősítő|visszaigazoló) ?kód|cod(ul)? de (verificare|securitate|confirmare)|(doğrulama|güvenlik|onay|tek kullanımlık) kod|kode (verifikasi|keamanan)
    mã (xác (minh|thực|nhận)|bảo mật)|код (подтверждения|из смс|из sms|безопасности|підтвердження|перевірки|безпеки|за (потвърждение|сигурност|верификация))|(проверочный|верифи?і?к\\S+|одноразов\\S+) (код|пароль)
    κωδικός (επαλήθευσης|ασφαλείας|μίας χρήσης)|קוד (אימות|אבטחה|חד)|رمز (التحقق|الأمان|التأكيد|لمرة)|کد (تأیید|تایید|امنیتی|یک)|(सत्यापन|सुरक्षा) कोड|ओटीपी|รหัส(ยืนยัน|ความปลอดภัย|ครั้งเดียว)
    (認証|確認|検証)(コード|番号)|ワンタイム|인증 ?(번호|코드)|(보안|일회용) ?코드|(验证|驗證|一次性)代?[码碼]|安全码|安全碼|动态码
    ${RECOVERY_CODE_WORDS}`),
  bareCode: anyOf(
    '\\b(code|kode?|kodu|koodi|codice|cod|codul|token|digit)\\b|c[óo]digo|kód|код|κωδικ|קוד|رمز|کد|कोड|รหัส|コード|코드|mã',
  ),
  otherCode:
    anyOf(`zip|(?<!\\be )post|prom[oó]|coupon|discount|voucher|gift|referr|invit|country|area|dial|source|product|sort code|bank|swift|tax|captcha|\\bname\\b|(phone|mobile)(?! (verif|confirm|otp))|e ?mail address|amount|donation|search
    po[şșš]t(al|ov)|pocztow|\\bpos\\b|почтовый|пощенски|поштовий|ταχυδρομικ|מיקוד|رمز (ال)?بريدي|پستی|ไปรษณีย์|bưu|कूपन|डाक|kupon|kupón|cup[oó][nm]|rabat|descuento|desconto|sconto|slev|промо|купон|προώθ|קופון|מבצע|كوبون|ترويج|تخفیف|โปรโมช
    khuyến mãi|クーポン|プロモ|쿠폰|프로모|país|code pays|paese|kraju|země|ország|ülke|negara|țară|страны|країн|държав|χώρας|מדינה|الدولة|کشور|ประเทศ|quốc gia|国コード|국가
    fiscal|impuesto|podatk|daňov|adókód|vergi|pajak|налог|податк|данъч|φορολ|ضريب|مالیات|ภาษี|thuế|税|세금`),
  codeWasSent:
    anyOf(`\\bsent\\b|texted|verif|vérif|weryfik|envoy|gesendet|geschickt|enviad|enviamos|inviato|verzonden|gestuurd|skickat|sendt|lähet\\S+ (koodi|sinulle)|wysłan|wysłali|odeslal|zaslal|küldt|trimis|gönderil|gönderdi
    dikirim|đã gửi|отправ|надісл|изпрат|στείλαμε|נשלח|أرسلنا|ارسال شد|भेजा|\\bsms\\b|送信|发送|發送|전송`),
};

export const PRESENTED_WORDS = {
  key: anyOf(`tokens?\\b|\\bsecrets?\\b|\\b(api|access|private|setup|secret|license|licence|recovery|your|this|new|manual) ?keys?\\b|^key\\b|credential|\\bseed\\b|\\bjeton|\\bclé
    schlüssel|geheim|\\bclave|\\bchave|\\bchiave|segre[dt]o|secret[oa]|sleutel|nyckel|nøgle|nøkkel|avain|klucz|sekret|klíč|kľúč|kulcs|\\bchei[ae]|anahtar|belirte[cç]|\\bkunci|rahasia|khóa|bí mật|ключ|токен|секрет
    κλειδί|μυστικ|מפתח|אסימון|مفتاح|رمز الوصول|کلید|توکن|कुंजी|टोकन|คีย์|โทเค็?น|トークン|キー|シークレット|토큰|키|시크릿|令牌|[密秘金][钥鑰]|權杖`),
  codes: anyOf(RECOVERY_CODE_WORDS),
  factor:
    anyOf(`aut(h)?enti[cfksz]\\S*(or|eur|rice| ?app)|(app\\S*|apli[ck]a\\S+) (d[ei] |d.)?(aut(h)?ent|uwierzyteln|pro ověř)|\\b(2 ?fa|mfa|t?otp)|double authentification|hitelesítő alkalmazás|todennussovel|doğrulama uygulama
    \\b(two|2|multi|second|segundo|deux|zwei|dos|dois|duas|due|doi|dua|två|twee|dvou|dvoj|iki|hai|két) ?(fa[ck]?t+[oeö]|step|étap|etap|schritt|stufi|pass?os|passaggi|pași|trin|steg|stap|trap|fáz|stupň|adım|aşama|langkah|yếu tố|nhân tố|bước|lép)
    \\bto ?(faktor|trin)|приложени\\S+ (для )?аутентиф|додаток (для )?а[ву]тентиф
    kaksivaihe|dwu(składnik|etap|stopni)|ověřovací aplikac|ứng dụng xác thực|дв(ух|о|у)х?(фактор|этап|етап|степен)|а[ву]тентифика?тор|а[ву]тентифікатор|δύο (παραγόντων|βημάτων|βήματα)|εφαρμογή (αυθεντ|ελέγχου ταυτ)
    דו.(שלבי|גורמי)|אפליקציית (אימות|מאמת)|المصادقة الثنائية|خطوتين|تطبيق المصادقة|دو ?(مرحله|عامل)|برنامه احراز|दो (चरण|कारक)|प्रमाणक|(สอง|2 )ขั้นตอน|แอป\\S*ยืนยันตัวตน
    [二2] ?(段階|要素)|認証アプリ|2 ?(단계|요소)|이중 인증|인증기? 앱|[两兩]步|[双雙](重|因素)|(验证|驗證)(器|应用|應用)`),
  reveals: anyOf(
    'show|hide|reveal|copy|afficher|masquer|copier|anzeigen|kopieren|mostra|oculta|copia|показать|скрыть|表示|显示|顯示|표시',
  ),
  phrase: anyOf('(recovery|seed|secret|mnemonic|backup) (phrase|words)|phrase (de récupération|secrète)'),
  shownOnce: anyOf(
    `(not|n.t|never) be (shown|displayed|able to see)|(shown|displayed) (only )?once|(make|be) sure (to|you) (copy|save|store)|copy (it|them) now|ne sera plus affich|nicht (mehr|erneut) angezeigt`,
  ),
  public: anyOf(
    'fingerprint|public|publishable|\\bsha ?(1|256)|checksum|commit|client id|key id|token id|empreinte|fingerabdruck',
  ),
};

/** @param {string} alternatives Patterns, separated by bars or line ends. @returns {RegExp} For what asWords gives. */
function anyOf(alternatives) {
  return new RegExp(alternatives.normalize('NFKC').replace(/\n\s*/g, '|').replaceAll('\\b', WORD_EDGE));
}

/** @param {string} text @returns {string} Lower-case words: "user[cardNo]" gives "user card no". */
export function asWords(text) {
  const plain = text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replaceAll('İ', 'I');
  return collapse(plain.replace(/([a-z])([A-Z\d])/g, '$1 $2').replace(/[-_.:*[\]]/g, ' ')).toLowerCase();
}
