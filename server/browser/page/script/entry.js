// The server's only way in. It runs in a world that the page cannot reach.

import { throughFrame } from './aim.js';
import { forgetCallCaches } from './cache.js';
import { CHANNEL } from './channel.js';
import { checkedNow } from './checked.js';
import { describe } from './describe.js';
import { closedRoots } from './dom.js';
import { fillField, glanceAtField, keptText, readField } from './fill.js';
import { endFilledWatch, takeUnkept } from './filled.js';
import { forgeryTokens } from './forgery.js';
import { endLease, offerOwnPDF, onNavigate, onPrompt, readMadeFile, renewLease } from './leaving.js';
import { cutContexts } from './logs.js';
import { allText, scanForMasks } from './masks.js';
import { findNamed, markNamed } from './named.js';
import { listenForNewTabs } from './newtabs.js';
import { findAtDistance, findAtPoint } from './points.js';
import { chooseOption, findOption } from './options.js';
import { goneLines, read } from './read.js';
import { forgetMarks, ids, Refusal } from './registry.js';
import { scrollPage } from './scrolling.js';
import { collectSecrets, rememberPasswordFields, typeChanges } from './secrecy.js';
import { nextChange, quiet } from './settle.js';
import { shadowCandidates } from './shadows.js';
import { aimKeys, aimPointer, listenForGestures, lowerShield, raiseShield } from './shield.js';
import { surroundings } from './subject.js';
import { terminalContexts, terminalToConnect } from './terminal.js';

/** @type {Record<string, (request: never) => unknown>} */
const OPERATIONS = {
  read,
  goneLines,
  findNamed,
  markNamed,
  describe,
  surroundings,
  findAtPoint,
  findAtDistance,
  checkedNow,
  aimPointer,
  aimKeys,
  throughFrame,
  lowerShield,
  scrollPage,
  readField,
  glanceAtField,
  fillField,
  keptText,
  findOption,
  chooseOption,
  quiet,
  nextChange,
  scanForMasks,
  readMadeFile,
  allText,
  /** @param {{kind: string}} request */
  shieldAll: ({ kind }) => raiseShield(null, kind),
  endLease,
};

const READS = ['read', 'scanForMasks'];
/** Those that begin a gesture other than filling. */
const GESTURES = ['aimPointer', 'aimKeys', 'chooseOption'];

let currentEpoch = 0;

/** `document.open()` removes every listener, so each call adds them again. */
const listenForPrompts = () => addEventListener(`${CHANNEL}prompt`, onPrompt);

/**
 * @param {string} judgedOrigin
 * @param {number} epoch Changes when the document returns from the back-forward cache.
 */
function enter(judgedOrigin, epoch) {
  if (origin !== judgedOrigin) throw new Refusal('page_changed_during_capture', 'The document changed');
  if (epoch !== currentEpoch) forgetMarks();
  currentEpoch = epoch;
  renewLease();
  listenForNewTabs();
  listenForPrompts();
  rememberPasswordFields(typeChanges.takeRecords());
  forgetCallCaches();
}

Reflect.set(globalThis, 'diwall', {
  /**
   * @param {string} judgedOrigin
   * @param {number} epoch
   * @param {string} operation
   * @param {never} request
   * @returns {Promise<string>}
   */
  async call(judgedOrigin, epoch, operation, request) {
    try {
      enter(judgedOrigin, epoch);
      const terminal = READS.includes(operation) ? terminalToConnect() : undefined;
      if (terminal) return JSON.stringify({ terminal });
      if (GESTURES.includes(operation)) endFilledWatch();
      const value = await OPERATIONS[operation](request);
      const found = operation === 'read' ? { forgery_tokens: forgeryTokens() } : {};
      const contexts = [...(operation === 'read' ? terminalContexts() : []), ...cutContexts()];
      const unkept = operation === 'read' || GESTURES.includes(operation) ? takeUnkept() : [];
      return JSON.stringify({ value, ...found, contexts, unkept });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return JSON.stringify({
        refusal: { code: error.code, reason: error.message, page: error.page },
        secrets: collectSecrets(),
      });
    }
  },
  shadowCandidates,
  /** @param {number} id */
  node: (id) => ids.find(id),
  /** @param {ShadowRoot} root */
  adoptShadow: (root) => closedRoots.set(root.host, root),
});

listenForGestures();
listenForNewTabs();
listenForPrompts();
addEventListener('DOMContentLoaded', offerOwnPDF); // A popup's first document takes over a window that is older.
Reflect.get(globalThis, 'navigation')?.addEventListener('navigate', onNavigate);
