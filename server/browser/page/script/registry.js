// Numbers for nodes: ids, which the server uses to follow a line, and marks, which a model acts on.

/** Numbers that name nodes for as long as the nodes live. */
class Numbering {
  /** @type {WeakMap<Node, number>} */
  numbers = new WeakMap();
  /** @type {Map<number, WeakRef<Node>>} */
  nodes = new Map();
  next = 1;

  /** @param {Node} node @returns {number} */
  of(node) {
    let number = this.numbers.get(node);
    if (number === undefined) {
      number = this.next++;
      this.numbers.set(node, number);
      this.nodes.set(number, new WeakRef(node));
      collected.register(node, () => this.forget(Number(number)));
    }
    return number;
  }

  /** @param {Node} node @returns {boolean} */
  has(node) {
    return this.numbers.has(node);
  }

  /** @param {number} number Unless it was handed over. */
  forget(number) {
    if (!this.nodes.get(number)?.deref()) this.nodes.delete(number);
  }

  /** @param {Node} node @param {Node} successor Takes the node's number. */
  handOver(node, successor) {
    const number = this.of(node);
    this.numbers.set(successor, number);
    this.nodes.set(number, new WeakRef(successor));
  }

  /** @param {number} number @returns {Node | undefined} The node, if it is still in the document. */
  find(number) {
    const node = this.nodes.get(number)?.deref();
    return node?.isConnected ? node : undefined;
  }
}

/** @type {FinalizationRegistry<() => void>} */
const collected = new FinalizationRegistry((forget) => forget());
export const ids = new Numbering();
export let marks = new Numbering();

export function forgetMarks() {
  marks = new Numbering();
}

/** @template T @param {() => T} look @returns {T} The marks that it gives out are thrown away, and leave no gap. */
export function withoutMarks(look) {
  const kept = marks;
  marks = new Numbering();
  try {
    return look();
  } finally {
    marks = kept;
  }
}

/** A refusal that crosses to the server as its code. */
export class Refusal extends Error {
  /** @param {string} code @param {string} reason Fixed words. @param {object} [page] What the page wrote about it. */
  constructor(code, reason, page) {
    super(reason);
    this.code = code;
    this.page = page;
  }
}
