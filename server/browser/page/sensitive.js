// Tells whether a field holds a password, a card's data or a one-time code, by its attributes, label and context.

const FIELD_WORDS = {
  password: anyOf(`pass ?(word|wd|phrase)|\\b(pwd?|pin)\\b|\\bpass ?\\d?$|mot de passe|\\bmdp\\b|passwort|kennwort|contraseña|clave de acceso|\\bsenha|palavra.passe
    wachtwoord|hasł[oa]|\\bhesl[oa]|пароль?|парол[аяі]|lösenord|adgangskode|kodeord|passord|salasan|jelsz[oóa]|\\bparol[aăe]\\b|şifre|kata sandi|mật khẩu
    κωδικ\\S+ πρόσβασης|συνθηματικ|סיסמ|كلمة (ال)?(مرور|سر)|رمز عبور|گذرواژه|पासवर्ड|รหัสผ่าน|パスワード|暗証番号|비밀번호|密码|密碼|口令
    (recovery|seed|secret) phrase|code secret|geheimzahl`),
  aboutPassword: anyOf(`hint|reminder|indice|hinweis|length|policy|strength|boarding|season|\\bname\\b|user ?name|e ?mail|search|forgot|\\be g\\b|example|zip|location|\\bmap\\b`),
  fresh: anyOf(`\\bnew|confirm|repeat|retype|re ?enter|again|choose|create|nouve|\\bneue|wiederhol|bestätig|\\bnuev|\\bnuov|\\bnov[aáéoý]|nieuw|\\bnow[ey]|нов|\\bny(tt)?\\b|uusi|új |\\bnouă
    yeni|\\bbaru|mới|νέο|חדש|جديد|جدید|नया|ใหม่|新|새 `),
  cardNumber: anyOf(`\\b(credit |debit )?card ?(number|num|no|nr|#)(?![a-z])|\\b(cc|c) ?(number|num|no)\\b|\\b(credit|debit) ?card$|^([\\dx•]{4} ){3}[\\dx•]{4}$|\\bpan\\b(?! card)|num[ée]ro (de (la )?)?carte|n° de carte|karten ?(nummer|nr)
    n[úu]mero d[eo] (la )?(tarjeta|cart[ãa]o)|numero (di |della )?carta|kaartnummer|kortnummer|kortin numero|korttinumero|numer karty|číslo (platební |platobnej )?karty|kártyaszám
    număr(ul)? (de )?card|kart numaras|nomor kartu|số thẻ|номер (на )?(банковской )?карт|αριθμός κάρτας|מספר (ה)?כרטיס|رقم البطاقة|شماره کارت|कार्ड (नंबर|संख्या)|หมายเลขบัตร|カード番号|카드 ?번호|卡号|卡號`),
  otherCard: anyOf('gift|loyalty|library|member|reward|\\bid card|identity|cadeau|fidélité|geschenk|kunden|regalo|holder|description|nickname'),
  cardCheck: anyOf(`\\b(cvv|cvc|csc|cvn|ccv|cvd)|\\b(card|cc) ?(code|cid|verification|security)|cryptogramme|prüf(nummer|ziffer)|セキュリティコード`),
  expiry: anyOf(`expir|\\bexp\\b|\\bexp? ?(date|month|year|mm|yy)|valid (thru|through|until)|\\bmm ?[/ ]? ?(yy|aa|jj|rr|åå)|gültig|ablauf|caducidad|vencimiento|validade|validité|scadenza|verval|ważnoś|platnos
    lejárat|giltig|udløb|utløp|voimassa|son kullanma|срок действия|термін дії|валидн|λήξη|תוקף|انتهاء|انقضا|समाप्ति|หมดอายุ|hết hạn|berlaku|有効期限|유효 ?기간|有效期|到期`),
  code: anyOf(`\\b([th]?otp|2 ?fa|mfa|m?tan|passcode)|one ?time|two ?(factor|step)|authenticator|(\\d|six|four|eight) ?digit (\\w+ )?code
    (verif\\w*|confirm\\w*|auth\\w*|security|sec|sms|login|sign in|access|recovery|backup|scratch|identification|activation) ?(code|token)
    code (de |d.)(vérification|confirmation|sécurité|validation|authentification|secours|récupération|accès)|code (à usage unique|à \\d chiffres|reçu)|einmal
    (bestätigungs|sicherheits|verifizierungs|authentifizierungs|wiederherstellungs|verificatie|beveiligings|bevestigings|herstel)code
    c[óo]digo de (verifica|confirma|segur|autentica|recupera|acces|aces|un solo)|codice (di )?(verifica|conferma|sicurezza|autenticazione|recupero)
    (engångs|engangs|verifierings|bekræftelses|bekreftelses|säkerhets|sikkerheds|sikkerhets)kod|(vahvistus|turva|todennus)koodi|kod (weryfik|jednoraz|bezpiecz|potwierdz|sms)
    (ověřovací|overovací|bezpečnostn.|jednoráz\\S+|ellenőrző|biztonsági|megerősítő) ?kód|cod(ul)? de (verificare|securitate|confirmare)|(doğrulama|güvenlik|onay) kodu|kode (verifikasi|keamanan)
    mã (xác (minh|thực|nhận)|bảo mật)|код (подтверждения|из смс|из sms|безопасности|підтвердження|безпеки|за (потвърждение|сигурност))|(проверочный|одноразов\\S+) (код|пароль)
    κωδικός (επαλήθευσης|ασφαλείας|μίας χρήσης)|קוד (אימות|אבטחה|חד)|رمز (التحقق|الأمان|التأكيد)|کد (تأیید|تایید|امنیتی|یک)|(सत्यापन|सुरक्षा) कोड|ओटीपी|รหัส(ยืนยัน|ความปลอดภัย)
    (認証|確認)(コード|番号)|ワンタイム|인증 ?(번호|코드)|보안 ?코드|验证码|驗證碼|安全码|安全碼|动态码`),
  bareCode: anyOf('\\b(code|kode?|koodi|codice|cod|token|digit)\\b|c[óo]digo|kód|код|κωδικ|קוד|رمز|کد|कोड|รหัส|コード|코드|mã'),
  otherCode: anyOf(`zip|post|promo|coupon|discount|voucher|gift|referr|invit|country|area|dial|source|product|sort code|bank|swift|tax|captcha|\\bname\\b|phone|mobile|e ?mail address|amount|donation|search`),
  codeWasSent: anyOf(`\\bsent\\b|texted|verif|vérif|envoy|gesendet|geschickt|enviad|enviamos|inviato|verzonden|отправ|\\bsms\\b|送信|发送|전송`),
};

const NOT_TYPED = 'input:is([type=hidden],[type=checkbox],[type=radio],[type=submit],[type=button],[type=reset],[type=image],[type=file],[type=range],[type=color])';
/** Fields whose own markup says what they hold, whatever the sentence before them mentions. */
const ORDINARY_FIELDS = `[type=email],[type=search],[type=url],[name=email i],[name=phone i],[name=username i],[name=title i],[name=q],
  [autocomplete$=name],[autocomplete$=email],[autocomplete=tel],[autocomplete$=postal-code]`;
const LONGEST_CAPTION = 160;

/** @param {string} alternatives Patterns, separated by bars or line ends. @returns {RegExp} */
function anyOf(alternatives) {
  return new RegExp(alternatives.replace(/\n\s*/g, '|'));
}

/** @param {string} text @returns {string} Lower-case words: "user[cardNo]" gives "user card no". */
function asWords(text) {
  return collapse(text.normalize('NFKC').replace(/\p{Cf}/gu, '').replace(/([a-z])([A-Z\d])/g, '$1 $2').replace(/[-_.:*[\]]/g, ' ')).toLowerCase();
}

/** @param {Element} field @returns {'' | 'password' | 'new_password' | 'card' | 'code'} */
function fieldSecrecy(field) {
  if (field.matches(NOT_TYPED)) return '';
  const autocomplete = (field.getAttribute('autocomplete') ?? '').toLowerCase();
  const names = fieldNames(field);
  if (/\bcc-(number|csc|exp)/.test(autocomplete) || holdsCardData(field, names)) return 'card';
  if (field.localName === 'select') return '';
  if (autocomplete.includes('one-time-code') || holdsCode(field, names)) return 'code';
  if (!holdsPassword(field, names, autocomplete)) return '';
  const isAutofillDecoy = !field.checkVisibility() || field.closest('[aria-hidden=true]') !== null;
  if (isAutofillDecoy || autocomplete.includes('current-password')) return 'password';
  return autocomplete.includes('new-password') || says(names, FIELD_WORDS.fresh) || followsPassword(field) ? 'new_password' : 'password';
}

/** @param {string[]} names @param {RegExp} words @param {RegExp} [unless] @returns {boolean} */
function says(names, words, unless) {
  return names.some((name) => words.test(name) && !unless?.test(name));
}

/** @param {Element} field @returns {string[]} What its markup and its label call it. */
function fieldNames(field) {
  const labels = [...(Reflect.get(field, 'labels') ?? []), ...referenced(field, 'aria-labelledby')].map(captionText);
  const shown = [...labels, field.getAttribute('aria-label') ?? ''].filter((text) => text.trim() !== '');
  const marked = ['name', 'id', 'placeholder', 'title', 'data-testid', 'data-stripe', 'formcontrolname'].map((name) => field.getAttribute(name) ?? '');
  return [...(shown.length > 0 ? shown : [captionBefore(field)]), ...marked].filter((text) => text !== '' && text.length <= LONGEST_CAPTION).map(asWords);
}

/** @param {Node} node @returns {string} Its text without that of the fields inside. */
function captionText(node) {
  if (!isElement(node)) return node instanceof Text ? node.data : '';
  if (is(node, 'select,textarea,script,style,[hidden]') || node.childElementCount > 20) return '';
  return collapse([...node.childNodes].map(captionText).join(' '));
}

/** @param {Element} element @returns {string} The text just before it, which a person takes for its label. */
function captionBefore(element) {
  for (const box of lineage(element).slice(0, 4)) {
    for (let before = box.previousSibling, tries = 12; before && tries > 0; before = before.previousSibling, tries--) {
      const isOtherField = isElement(before) && (is(before, FIELDS) || before.querySelector(FIELDS)) && !is(before, NOT_TYPED);
      if (isOtherField && !isPartOfSplitField(element)) return '';
      const text = isOtherField ? '' : collapse(captionText(before));
      if (/\p{L}/u.test(text)) return isElement(before) && is(before, HEADINGS) && text.split(' ').length > 3 ? '' : text;
    }
  }
  return '';
}

/** @param {Element} field @returns {boolean} Whether it is one of the short boxes that share a label. */
function isPartOfSplitField(field) {
  return field.matches('select') || (field instanceof HTMLInputElement && field.maxLength > 0 && field.maxLength <= 4);
}

/** @param {Element} field @returns {Element} Its form, or else the nearest box with several fields. */
function fieldGroup(field) {
  const boxes = lineage(field).slice(1, 6);
  return field.closest('form') ?? boxes.find((box) => box.querySelectorAll(FIELDS).length > 1) ?? boxes[1] ?? field;
}

/** @param {Element} field @returns {Element[]} The fields around it, itself included. */
function neighbourFields(field) {
  const all = [...(field.closest('form') ?? scopeOf(field)).querySelectorAll(FIELDS)].filter((other) => !other.matches(NOT_TYPED));
  const at = all.indexOf(field);
  return all.slice(Math.max(0, at - 6), at + 7);
}

/** @param {Element} field @param {string[]} names @returns {boolean} */
function holdsCardData(field, names) {
  if (field.matches('input') && (namesCardNumber(names) || says(names, FIELD_WORDS.cardCheck))) return true;
  if (field.matches('input') && says(names, /^(card|number)$/)) return neighbourFields(field).some((other) => says(fieldNames(other), FIELD_WORDS.cardCheck));
  const needsCard = says(names, FIELD_WORDS.expiry) || says(names, /^(mm|yy|yyyy|month|year)$|sec(urity)? code|sécurité|sicherheits|segur|sicurezza|安全/);
  return needsCard && (says(names, /\b(card|cc)\b/, FIELD_WORDS.otherCard) ||
    neighbourFields(field).some((other) => other.matches('[autocomplete*=cc-number]') || namesCardNumber(fieldNames(other))));
}

/** @param {string[]} names @returns {boolean} */
function namesCardNumber(names) {
  return says(names, FIELD_WORDS.cardNumber) && !says(names, FIELD_WORDS.otherCard);
}

/** @param {Element} field @param {string[]} names @returns {boolean} */
function holdsCode(field, names) {
  if (!(field instanceof HTMLInputElement) || field.matches(ORDINARY_FIELDS)) return false;
  if (says(names, FIELD_WORDS.code, FIELD_WORDS.otherCode)) return true;
  if (field.maxLength === 1) return neighbourFields(field).filter((other) => other.matches('[maxlength="1"]')).length >= 4;
  if (!says(names, FIELD_WORDS.bareCode) || says(names, FIELD_WORDS.otherCode) || says(names, FIELD_WORDS.password)) return false;
  const around = asWords(`${headingText(field)} ${fieldGroup(field).textContent?.slice(0, 2000)}`);
  return FIELD_WORDS.code.test(around) || FIELD_WORDS.codeWasSent.test(around);
}

/** @param {Element} field @param {string[]} names @param {string} autocomplete @returns {boolean} */
function holdsPassword(field, names, autocomplete) {
  if (field.matches('[type=password]') || autocomplete.includes('current-password')) return true;
  if (!['', 'none'].includes(getComputedStyle(field).getPropertyValue('-webkit-text-security'))) return true;
  // Sites put autocomplete="new-password" on ordinary fields to keep autofill away, so that alone says nothing.
  return field.matches(`input:not(${ORDINARY_FIELDS})`) && says(names, FIELD_WORDS.password, FIELD_WORDS.aboutPassword);
}

/** @param {Element} field @returns {boolean} Whether it comes straight after another password field, as a new or repeated one does. */
function followsPassword(field) {
  const fields = neighbourFields(field);
  const previous = fields[fields.indexOf(field) - 1];
  return previous?.matches('[type=password]') === true && previous.checkVisibility() && !previous.closest('[aria-hidden=true]') &&
    !holdsCode(previous, fieldNames(previous));
}

/** @param {Element} element @returns {string} The nearest heading before it. */
function headingText(element) {
  for (const box of lineage(element).slice(0, 8)) {
    for (let before = box.previousElementSibling, tries = 30; before && tries > 0; before = before.previousElementSibling, tries--) {
      const heading = is(before, HEADINGS) ? before : is(before, 'header') && before.querySelector(HEADINGS);
      if (heading) return captionText(heading);
    }
  }
  return '';
}
