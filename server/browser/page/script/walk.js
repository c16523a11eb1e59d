// Turns the page into lines, a batch at a time. What is out of view, or past the batch, is put off and not measured.

import { collapse, flatChildren, flatParent, isDigitGroup, isElement, PHRASING_TAGS, SILENT_TAGS } from './dom.js';
import { isItem } from './items.js';
import { visitByRole, visitUnrendered } from './lines.js';
import { cutNear, cutsAround, isLog, mayHold, noteCut, PIECES_A_PART } from './logs.js';
import { ids } from './registry.js';
import { withoutPresentedSecrets } from './secrecy.js';
import { visitTerminal } from './terminal.js';
import { tidied } from './tidy.js';
import { isPopup, isTextLegible, overlaps, sightInside, sightWithin, textBox } from './visibility.js';
/** @import { Search } from './search.js' */
/** @import { Sight } from './visibility.js' */

/**
 * @typedef {object} Line
 * @property {number} id Its element's, or minus that of the node where its text starts.
 * @property {number} depth
 * @property {string} role
 * @property {string} name
 * @property {string} [value]
 * @property {string} [hint] What the markup suggests of a control that has no name.
 * @property {string[]} [states]
 * @property {number} [mark]
 * @property {number} [identity]
 * @property {number} [level] A heading's level.
 * @property {number} [item] The id of the row or item that a search found it in.
 * @property {string} [band] Where it lies when out of view: 'below' or 'above'.
 * @property {boolean} [in_view]
 * @property {boolean} [group] It only holds the lines beneath it.
 *
 * @typedef {{line: Line, outer: Group | null, shownIn: number}} Group
 *
 * @typedef {object} Place What the walk carries down to an element's children.
 * @property {Element} parent
 * @property {CSSStyleDeclaration} style
 * @property {Sight} sight
 * @property {Group | null} group
 * @property {number} depth
 * @property {number} nesting
 * @property {boolean} [whole] Read in one piece, even where it leaves the view.
 * @property {boolean} [flat] Its text makes one line, as a row's does.
 * @property {boolean} [quiet] Its text is in a control's name already.
 * @property {boolean} [linked] Its text is a link's, and also part of a sentence.
 * @property {boolean} [popup] It lies in a list that a control has opened inside itself.
 * @property {Element} [control] The marked thing that it lies in.
 * @property {number} [item]
 *
 * @typedef {{nodes: Node[], place: Place, band: string}} Task
 * @typedef {{text: string, first: Node, place: Place, own: boolean, inView: boolean, links: [Line, Place][]}} Run
 */

export const MAX_DEPTH = 400;
const WHOLE_HEIGHT_PX = 320;
export const LONG_LIST = 200;
const LIST_STRIDE = 40;
const LONGEST_LINK_RUN = 40;
const LONGEST_TEXT = 1_000_000;
const LINE_OVERHEAD = 12;

export class Walk {
  /** @type {Line[]} */
  lines = [];
  /** @type {Task[]} What comes next, in order. */
  tasks = [];
  /** @type {Task[]} What the current task left when the batch filled. */
  unfinished = [];
  /** @type {Task[]} */
  below = [];
  /** @type {Task[]} */
  above = [];
  /** @type {Set<Element>} Elements that are tasks of their own, or left out. */
  roots = new Set();
  /** @type {Run | null} */
  run = null;
  band = '';
  /** Counts jumps in the page, after which a group's line is said again. */
  stretch = 0;
  room = 0;
  hidden = 0;
  /** Counts controls that are there but not shown, as a row's are until it is hovered. */
  hiddenControls = 0;
  tooDeep = false;

  /**
   * @param {{viewFirst?: boolean, viewOnly?: boolean, markdown?: boolean, noAddresses?: boolean, untidied?: boolean,
   *   search?: Search}} options
   */
  constructor(options) {
    this.options = options;
    this.hasDraggables = !options.untidied && document.querySelector('[draggable=true]') !== null;
  }

  /** @param {Element} root */
  add(root) {
    if (this.roots.has(root)) return;
    this.roots.add(root);
    const parent = flatParent(root) ?? root;
    const place = {
      parent,
      style: getComputedStyle(parent),
      sight: sightWithin(flatParent(root)),
      group: null,
      depth: 0,
      nesting: 0,
    };
    this.tasks.push({ nodes: [root], place, band: '' });
  }

  /** @param {Element} element */
  leaveOut(element) {
    this.roots.add(element);
  }

  /** @returns {boolean} */
  get more() {
    return this.tasks.length > 0 || (!this.options.viewOnly && this.below.length + this.above.length > 0);
  }

  /** @param {number} budget Roughly how many bytes of lines to make. @returns {Line[]} */
  batch(budget) {
    this.lines = [];
    this.room = budget;
    while (this.more && this.room > 0) {
      if (this.tasks.length === 0) this.tasks = this.below.splice(0).concat(this.above.splice(0));
      const task = /** @type {Task} */ (this.tasks.shift());
      if (task.band !== this.band) this.stretch++;
      this.band = task.band;
      this.visitNodes(task.nodes, task.place);
      this.flush();
      if (this.unfinished.length > 0) this.tasks = this.unfinished.splice(0).concat(this.tasks);
    }
    return this.options.untidied ? this.lines : tidied(this.lines, this.options);
  }

  /** @param {Node[]} nodes @param {Place} place */
  visitNodes(nodes, place) {
    const isOneLine = place.flat || place.quiet || place.linked;
    if (!isOneLine && !place.whole && isLog(nodes)) this.visitLog(nodes, place);
    else this.visitEach(nodes, place);
  }

  /** @param {Node[]} nodes @param {Place} place */
  visitLog(nodes, place) {
    const { search, viewFirst } = this.options;
    const [start, end] = viewFirst && !this.band ? cutsAround(nodes, place.sight.view) : [0, nodes.length];
    if (start > 0) {
      this.flush();
      this.above.push({ nodes: nodes.slice(0, start), place, band: 'above' });
    }
    for (let at = start; at < end;) {
      if (this.room <= 0 && !this.run) {
        this.unfinished.push({ nodes: nodes.slice(at, end), place, band: this.band });
        break;
      }
      const next = end - at < 2 * PIECES_A_PART ? end : Math.min(end, cutNear(nodes, at + PIECES_A_PART, 1));
      const part = nodes.slice(at, next);
      if (!search || mayHold(part, search)) {
        noteCut(nodes, at);
        noteCut(nodes, next);
        this.visitEach(part, place);
      }
      if (next < nodes.length) this.flush();
      at = next;
    }
    if (end < nodes.length) this.below.push({ nodes: nodes.slice(end), place, band: 'below' });
  }

  /** @param {Node[]} nodes @param {Place} place */
  visitEach(nodes, place) {
    let [aboveInARow, belowInARow] = [0, 0];
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at];
      if (
        this.run &&
        this.run.links.length >= LONGEST_LINK_RUN &&
        this.run.text.endsWith(' ') &&
        !place.flat &&
        !place.linked
      )
        this.flush();
      if (this.room <= 0 && !place.flat && !place.quiet && place.item === undefined && !this.run) {
        this.unfinished.push({ nodes: nodes.slice(at), place, band: this.band });
        return;
      }
      if (belowInARow > 4 && nodes.length > LONG_LIST) {
        this.below.push({ nodes: nodes.slice(at), place, band: 'below' });
        return;
      }
      if (aboveInARow > 4 && nodes.length > LONG_LIST) {
        const end = endOfAbove(nodes, at, place.sight.view.top);
        this.above.push({ nodes: nodes.slice(at, end), place, band: 'above' });
        [at, aboveInARow] = [end - 1, 0];
      } else if (node instanceof Text) {
        this.visitText(node, place);
      } else if (isElement(node) && (place.nesting === 0 || !this.roots.has(node))) {
        const [above, below] = [this.above.length, this.below.length];
        this.visitElement(node, place);
        aboveInARow = this.above[above]?.nodes[0] === node ? aboveInARow + 1 : 0;
        belowInARow = this.below[below]?.nodes[0] === node ? belowInARow + 1 : 0;
      }
    }
  }

  /** @param {Text} node @param {Place} place */
  visitText(node, place) {
    if (place.quiet) return;
    const keepsLines = place.style.whiteSpaceCollapse !== 'collapse' && !place.flat;
    const text = keepsLines ? node.data : node.data.replace(/\s+/g, ' ');
    if (text.trim() === '') {
      this.separate(text);
      return;
    }
    const box = textBox(node);
    if (!isTextLegible(box, place.parent, place.style, place.sight)) {
      this.hidden++;
      return;
    }
    const run = this.append(this.options.markdown && place.flat ? text.replaceAll('|', '\\|') : text, node, place);
    run.inView ||= overlaps(box, place.sight.view);
    run.own ||= !place.linked && /[\p{L}\p{N}]/u.test(text);
  }

  /** @param {string} text @param {Node} node @param {Place} place @returns {Run} */
  append(text, node, place) {
    this.run ??= { text: '', first: node, place, own: false, inView: false, links: [] };
    if (this.run.text.length < LONGEST_TEXT) this.run.text += text;
    return this.run;
  }

  /** @param {string} separator */
  separate(separator) {
    if (this.run && !(separator === ' ' && this.run.text.endsWith(' '))) this.run.text += separator;
  }

  /** @param {Place} place Ends the sentence, or only the word where the text makes one line. */
  breakLine(place) {
    if (place.flat || place.linked) this.separate(' ');
    else this.flush();
  }

  /** @param {Partial<Line>} [as] What the sentence is, if more than text. */
  flush(as) {
    const run = this.run;
    if (!run) return;
    this.run = null;
    const { place } = run;
    const keepsLines = place.style.whiteSpaceCollapse !== 'collapse' && !as;
    const text = keepsLines ? run.text.replace(/^\n+|\s+$/g, '') : collapse(run.text);
    const shown = text !== '' && (run.own || run.links.length === 0 || as !== undefined);
    if (shown) {
      const name = withoutPresentedSecrets(place.parent, text);
      const role = keepsLines && this.options.markdown && place.parent.closest('pre') ? 'code' : 'text';
      this.emit({ id: -ids.of(run.first), depth: place.depth, role, name, in_view: run.inView, ...as }, place);
    }
    for (const [line, linePlace] of run.links) this.emit({ ...line, depth: line.depth + Number(shown) }, linePlace);
  }

  /** @param {Line} line @param {Place} place */
  emit(line, place) {
    const { search } = this.options;
    if (search && place.item === undefined && line.role !== 'iframe' && !search.matches(line)) return;
    this.showGroup(place.group);
    this.push({ ...line, item: place.item });
  }

  /** @param {Group | null} group */
  showGroup(group) {
    if (!group || group.shownIn === this.stretch) return;
    this.showGroup(group.outer);
    group.shownIn = this.stretch;
    this.push({ ...group.line });
  }

  /** @param {Line} line */
  push(line) {
    if (this.band) line.band = this.band;
    this.room -= line.name.length + (line.value?.length ?? 0) + line.role.length + line.depth + LINE_OVERHEAD;
    this.lines.push(line);
  }

  /** @param {Element} element @param {Place} outer */
  visitElement(element, outer) {
    const { search } = this.options;
    if (SILENT_TAGS.has(element.localName)) return;
    if (outer.nesting > MAX_DEPTH) {
      this.tooDeep = true;
      return;
    }
    if (search && outer.item === undefined && !outer.flat && search.rulesOut(element)) {
      this.breakLine(outer);
      return;
    }
    const style = getComputedStyle(element);
    const { display } = style;
    if (display !== 'contents' && !element.checkVisibility()) {
      visitUnrendered(this, element, outer);
      return;
    }
    if (visitTerminal(this, element, outer)) return;
    const box = element.getBoundingClientRect();
    const inline = display.startsWith('inline') || display === 'contents' || display === 'ruby';
    const phrase =
      !inline &&
      /flex|grid/.test(outer.style.display) &&
      (PHRASING_TAGS.has(element.localName) || isDigitGroup(element));
    const spaced =
      phrase ||
      (display === 'inline-block' &&
        parseFloat(style.marginLeft) + parseFloat(style.marginRight) + parseFloat(style.paddingLeft) > 0);
    if (!inline && !phrase) this.breakLine(outer);
    if (!inline && !phrase && this.postpone(element, style, box, outer)) return;

    const sight = sightInside(element, style, box, outer.sight);
    /** @type {Place} */
    const place = { ...outer, parent: element, style, sight, nesting: outer.nesting + 1 };
    place.whole =
      sight.view === outer.sight.view &&
      (outer.whole || (display !== 'inline' && box.height > 0 && box.height <= WHOLE_HEIGHT_PX && isItem(element)));
    if (outer.quiet && isPopup(style, box)) Object.assign(place, { quiet: false, popup: true });
    if (spaced) this.separate(' ');
    if (search && place.item === undefined && !inline && !place.flat && search.takesWhole(element)) {
      place.item = ids.of(element);
    }
    visitByRole(this, element, box, outer, place);
    if (spaced) this.separate(' ');
    else if (!inline) this.breakLine(outer);
  }

  /**
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   * @param {DOMRect} box
   * @param {Place} place
   * @returns {boolean}
   */
  postpone(element, style, box, place) {
    if (!this.options.viewFirst || this.band || place.whole || place.flat || place.quiet || place.linked) return false;
    const { view } = place.sight;
    if (box.height === 0 || style.position === 'fixed' || (box.bottom > view.top && box.top < view.bottom))
      return false;
    const isAbove = box.bottom <= view.top;
    if (isAbove && box.top + element.scrollHeight > view.top + 1 && style.overflow === 'visible') return false;
    const list = isAbove ? this.above : this.below;
    list.push({ nodes: [element], place, band: isAbove ? 'above' : 'below' });
    return true;
  }

  /** @param {Place} place */
  visitChildren(place) {
    this.visitNodes(flatChildren(place.parent), place);
  }
}

/**
 * @param {Node[]} nodes
 * @param {number} from
 * @param {number} top
 * @returns {number} Where a long list stops lying above the view, in strides.
 */
function endOfAbove(nodes, from, top) {
  let end = from;
  for (let at = from + LIST_STRIDE; at < nodes.length; at += LIST_STRIDE) {
    const element = nodes.slice(at, at + LIST_STRIDE).find(isElement);
    const box = element?.getBoundingClientRect();
    if (box && box.height > 0 && box.bottom > top) break;
    if (box && box.height > 0) end = at;
  }
  return end;
}
