// Remembers which fields have been sensitive, and keeps what they hold out of every line.

const MASK = '[masked]';
const FIELDS = 'input,select,textarea,[contenteditable]';
/** Shorter values, such as a card's check digits, would mask unrelated numbers if searched for. */
const SHORTEST_SEARCHABLE_SECRET = 6;

/** @type {WeakMap<Element, string>} */
const sensitiveFields = new WeakMap();
/** @type {Set<string>} Secrets met since the server last collected them. */
const secretsMet = new Set();

const typeChanges = new MutationObserver(rememberPasswordFields);
const TYPE_CHANGES = { subtree: true, attributeFilter: ['type'], attributeOldValue: true };
typeChanges.observe(document, TYPE_CHANGES);

/** @param {MutationRecord[]} records */
function rememberPasswordFields(records) {
  for (const { target, oldValue } of records) {
    if (isElement(target) && oldValue?.toLowerCase() === 'password' && !sensitiveFields.has(target)) {
      sensitiveFields.set(target, 'password');
    }
  }
}

/** @param {Element} field @returns {string} The kind of secret that the field holds or has held, or ''. */
function secrecyOf(field) {
  if (!is(field, FIELDS)) return '';
  const kind = fieldSecrecy(field) || sensitiveFields.get(field) || '';
  if (kind) sensitiveFields.set(field, kind);
  return kind;
}

/** @param {Element} field @returns {string} */
function rawValue(field) {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => collapse(option.label)).join(', ');
  if (field instanceof HTMLInputElement && field.files) return [...field.files].map((file) => file.name).join(', ');
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  return field instanceof HTMLElement ? field.innerText.trim() : '';
}

/** @param {string} secret */
function noteSecret(secret) {
  if (secret.length >= SHORTEST_SEARCHABLE_SECRET) secretsMet.add(secret);
}

/** @param {Element} field @returns {string} The value as a model may see it. */
function shownValue(field) {
  const value = rawValue(field);
  if (!value) return '';
  if (!secrecyOf(field)) return withoutPresentedSecrets(field, value);
  if (!(field instanceof HTMLSelectElement)) noteSecret(value);
  return MASK;
}

/** @param {Element} block @param {string} text @returns {string} */
function withoutPresentedSecrets(block, text) {
  let shown = text;
  for (const secret of presentedSecrets(block, text)) {
    noteSecret(secret);
    shown = shown.replaceAll(secret, MASK);
  }
  return shown;
}

/** @returns {string[]} What the server must mask wherever else the page repeats it. */
function collectSecrets() {
  for (const input of document.getElementsByTagName('input')) {
    if (input.type === 'password' || sensitiveFields.has(input)) shownValue(input);
  }
  const secrets = [...secretsMet];
  secretsMet.clear();
  return secrets;
}
