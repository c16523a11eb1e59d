// What must be caught in the page as a navigation starts, because DevTools cannot reach it afterwards.

import { forgetCallCaches } from './cache.js';
import { hasJustPasted } from './code-editors.js';
import { isSmall } from './describe.js';
import { scanForMasks } from './masks.js';
import { lookForMessages } from './messages.js';

/** The server renews this with each call, so that a tab which it has left is the operator's own again. */
const LEASE_MS = 30_000;
const CHUNK_BYTES = 1 << 20;

let leaseEnd = performance.now() + LEASE_MS;
/** @type {Map<number, () => Promise<Blob>>} */
const madeFiles = new Map();
let madeFileCount = 0;
let shownBlob = '';

export function renewLease() {
  leaseEnd = performance.now() + LEASE_MS;
}

export function endLease() {
  leaseEnd = 0;
}

/** @param {Event} event From prompts.js, which declines the prompt if this cancels the event. */
export function onPrompt(event) {
  if (performance.now() > leaseEnd) return;
  event.preventDefault();
  const prompt = String(Reflect.get(event, 'detail'));
  if (prompt !== 'clipboard' || !hasJustPasted()) tellServer({ prompt });
}

/** @param {object} message */
export function tellServer(message) {
  Reflect.get(globalThis, 'diwallTell')?.(JSON.stringify(message));
}

/**
 * @param {Event & {downloadRequest?: string | null, formData?: FormData | null,
 *   destination?: {url: string, sameDocument: boolean}}} event
 */
export function onNavigate(event) {
  if (performance.now() > leaseEnd || !event.destination) return;
  const { url, sameDocument } = event.destination;
  if (!sameDocument) lookForMessages();
  if (typeof event.downloadRequest === 'string') {
    if (url.startsWith('http')) {
      tellServer({ download: { url, name: event.downloadRequest } });
      return;
    }
    // A file that the page made itself would go straight to the operator's folder.
    event.preventDefault();
    const content = fetchFile(url); // At once, since the page may revoke the address.
    offerFile(event.downloadRequest, () => content);
  } else if (isLeavingForBlob(url) && event.cancelable) {
    // The address dies with this page, so a PDF must be taken first.
    event.preventDefault();
    void takeOrShow(url);
  } else if (event.formData && window === top && isSmall(document.documentElement)) {
    // While a form's post is held the page cannot be asked what to mask in the evidence.
    forgetCallCaches();
    tellServer({ masks: scanForMasks() });
  }
}

/** @param {string} url @returns {Promise<Blob>} */
function fetchFile(url) {
  return fetch(url).then((response) => response.blob());
}

/** @param {string} name @param {() => Promise<Blob>} content */
function offerFile(name, content) {
  madeFiles.set(++madeFileCount, content);
  tellServer({ download: { file: madeFileCount, name } });
}

/** @param {string} url @returns {boolean} */
function isLeavingForBlob(url) {
  return url.startsWith('blob:') && url !== shownBlob && window === top && location.protocol.startsWith('http');
}

/** @param {string} url A blob's. */
async function takeOrShow(url) {
  const content = await fetchFile(url).catch(() => undefined);
  if (content?.type === 'application/pdf') offerFile('document.pdf', async () => content);
  else location.assign((shownBlob = url));
}

/**
 * Hands over a PDF that a page made and that this tab or frame shows, since the browser's viewer has no text to read.
 */
export function offerOwnPDF() {
  if (document.contentType !== 'application/pdf' || location.protocol !== 'blob:') return;
  /** @type {Promise<Blob> | undefined} */
  let content;
  offerFile('document.pdf', () => (content ??= fetchFile(location.href)));
}

/** @param {{file: number, offset: number}} request @returns {Promise<string>} Base64; empty at the end. */
export async function readMadeFile({ file, offset }) {
  const chunk = (await madeFiles.get(file)?.())?.slice(offset, offset + CHUNK_BYTES);
  if (!chunk?.size) {
    madeFiles.delete(file);
    return '';
  }
  const bytes = new Uint8Array(await chunk.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}
