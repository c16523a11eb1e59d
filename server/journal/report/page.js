// Shows the journal. Its texts enter the page as text nodes only.

/**
 * @typedef {{path: string, size: number, evidence?: boolean, block?: string}} SavedFile
 * @typedef {{run: number, time: string, id?: string, event?: string, tool?: string, site?: string, result?: string,
 *   kinds?: string[], control?: string, amounts?: string[], destination?: string, note?: string, question?: string,
 *   answer?: string, locks?: string[], rules?: string[], files?: SavedFile[]}} Entry
 * @typedef {{client: string, day: string, from: string, to: string, parts: number[],
 *   counts: Record<string, Record<string, number>>}} Run
 * @typedef {{site: string, day: string, kind: string}} Filter
 * @typedef {Node | string | undefined | false} Child
 */

const RUNS_AT_ONCE = 40;
const ENTRIES_AT_ONCE = 300;

/** What was attempted, by tool or event. One that is not listed goes by its own name. */
const VERBS = new Map(Object.entries({
  click: "Click", fill: "Fill", select_option: "Choose in", press_key: "Press a key", drag: "Drag", hover: "Point at",
  upload_file: "Upload through", handle_dialog: "Answer a dialog", open_tab: "Open a tab", close_tab: "Close a tab",
  navigate: "Go to a page", observe: "Look at the page", read_page: "Read the page", scroll: "Scroll", wait: "Wait",
  list_tabs: "List the tabs", status: "Check the status", save_evidence: "Take a picture", run_steps: "Run steps",
  request: "The page sends a request", unknown_waived: "You waived the questions about unreadable changes",
  hand_over: "Hand the tab to you", profile_changed: "The profile changed:", mode_changed: "You set the mode:",
  intent_stated: "You asked for:", origin_decision: "A new site", origin_not_saved: "The site could not be listed",
}));

const ANSWERS = new Map(Object.entries({
  granted: "You allowed it", denied: "You refused", refused: "You refused", expired: "No answer in time",
  unavailable: "You could not be asked", requested: "You were asked", session: "You admitted it for this run",
  add: "You added it to the list",
}));

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} name */
const inWords = (name) => name.replaceAll("_", " ");
/** @param {number} count @param {string} one @param {string} [many] */
const counted = (count, one, many = one + "s") => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {...Child} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} id @returns {Promise<any>} the value in a block of compressed JSON */
function unpack(id) {
  const bytes = Uint8Array.from(atob(byId(id).textContent ?? ""), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {SavedFile} file */
function picture(file) {
  const source = "data:image/png;base64," + byId(file.block ?? "").textContent;
  const label = file.path.replace(/^.*\/|\.png$/g, "");
  const button = make("button", "", Object.assign(new Image(), { src: source, alt: label, loading: "lazy" }));
  button.addEventListener("click", () => {
    byId("zoomed").setAttribute("src", source);
    /** @type {HTMLDialogElement} */ (byId("zoom")).showModal();
  });
  return make("figure", "", button, make("figcaption", "", label));
}

/** @param {SavedFile} file */
function fileLine(file) {
  const size = counted(Math.ceil(file.size / 1000), "kB", "kB");
  return make("p", "detail", `${file.evidence ? "Picture, not included" : "Downloaded"}: ${file.path} (${size})`);
}

/** @param {Entry} entry */
function grounds(entry) {
  const parts = [
    entry.locks?.length && "Locked as " + entry.locks.map(inWords).join(", "),
    entry.rules?.length && "Rule: " + entry.rules.join(", "),
    entry.id && "Operation\u00a0" + entry.id,
  ];
  return make("p", "detail", parts.filter(Boolean).join(" · "));
}

/** The question as it was shown, and the pictures. @param {Entry} entry */
function receipt(entry) {
  const shown = entry.question?.split("\n").map((line) => make("p", "shown", line));
  const pictures = (entry.files ?? []).filter((file) => file.block).map(picture);
  const question = shown && make("div", "question", ...shown, grounds(entry));
  return (question || pictures.length > 0) && make("div", "receipt", question, ...pictures);
}

/** @param {Entry} entry */
function answerOf({ answer = "", rules = [], question }) {
  if (!question && rules.includes("earlier_yes") && answer === "granted") return "Covered by your yes";
  return ANSWERS.get(answer) ?? answer;
}

/** The rest of a short destination on the entry's own site, which then needs no line. @param {Entry} entry */
function pathOnSite({ site, destination = "" }) {
  return site && destination.startsWith(site + "/") && destination.length < 80 && destination.slice(site.length);
}

/** @param {Entry} entry */
function headline(entry) {
  const name = entry.event ?? entry.tool ?? "";
  const failure = entry.kinds?.includes("refusals") && !entry.result?.startsWith("confirmation_");
  return make("p", "headline",
    make("span", "", VERBS.get(name) ?? inWords(name)),
    entry.control && make("q", "", make("bdi", "", entry.control)),
    entry.event && entry.note && make("b", "", entry.note),
    entry.amounts?.[0] && !entry.control?.includes(entry.amounts[0]) && make("b", "", entry.amounts[0]),
    entry.answer && make("span", "badge", answerOf(entry)),
    failure && make("span", "badge", inWords(entry.result ?? "")),
    entry.site && make("span", "place", make("span", "site", entry.site), pathOnSite(entry)));
}

/** @param {Entry} entry */
function row(entry) {
  const looks = [...entry.kinds ?? [], entry.event && "event", entry.answer === "granted" && "granted"];
  const showsDestination = entry.destination && !entry.question && !pathOnSite(entry);
  const wasJudged = Boolean(entry.locks?.length || entry.rules?.length);
  return make("li", looks.filter(Boolean).join(" "), make("time", "", entry.time), make("div", "",
    headline(entry),
    !entry.event && entry.note && make("p", "detail", "The model's note: ", make("bdi", "", entry.note)),
    showsDestination && make("p", "detail", "Goes to: ", make("bdi", "", entry.destination)),
    !entry.question && wasJudged && grounds(entry),
    receipt(entry),
    ...(entry.files ?? []).filter((file) => !file.block).map(fileLine)));
}

/** @param {Run} run @param {string} site @param {string} kind */
function count(run, site, kind) {
  const chosen = Object.entries(run.counts).filter(([name]) => !site || name === site);
  return chosen.reduce((sum, [, counts]) => sum + (counts[kind] ?? 0), 0);
}

/**
 * Appends items a batch at a time, with a button after the list for the next batch.
 * @param {HTMLElement} list @param {Iterator<Node> | AsyncIterator<Node>} items
 * @param {number} left @param {number} batch
 */
async function showSome(list, items, left, batch) {
  list.ariaBusy = "true";
  for (let shown = 0; shown < batch && left > 0; shown++, left--) list.append((await items.next()).value);
  list.ariaBusy = "false";
  if (left === 0) return;
  const more = make("button", "more", `Show more (${left.toLocaleString("en")} left)`);
  more.addEventListener("click", () => {
    more.remove();
    showSome(list, items, left, batch);
  });
  list.after(more);
}

/** @param {Run} run @param {number} number @param {Filter} filter */
async function* rows(run, number, { site, kind }) {
  for (const part of run.parts) {
    for (const entry of /** @type {Entry[]} */ (await unpack("part-" + part))) {
      const isWanted = (!site || entry.site === site) && (kind === "all" || entry.kinds?.includes(kind));
      if (entry.run === number && isWanted) yield row(entry);
    }
  }
}

/**
 * A run's entries are unpacked when it is first opened.
 * @param {Run} run @param {number} number @param {Filter} filter
 */
function section(run, number, filter) {
  const totals = [
    counted(count(run, filter.site, "all"), "entry", "entries"),
    counted(count(run, filter.site, "changes"), "change"),
    counted(count(run, filter.site, "questions"), "question"),
  ];
  const list = make("ol", "");
  list.ariaBusy = "true";
  const details = make("details", "", make("summary", "",
    make("b", "", run.day), make("time", "", [...new Set([run.from, run.to])].join("–")), make("bdi", "", run.client),
    make("span", "totals", totals.join(" · "))), list);
  const fill = () => showSome(list, rows(run, number, filter), count(run, filter.site, filter.kind), ENTRIES_AT_ONCE);
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

/** @param {Run[]} runs @param {Filter} filter */
function show(runs, filter) {
  const ofDay = [...runs.entries()].filter(([, run]) => !filter.day || run.day === filter.day);
  for (const kind of ["all", "changes", "questions", "refusals"]) {
    const total = ofDay.reduce((sum, [, run]) => sum + count(run, filter.site, kind), 0);
    byId("count-" + kind).textContent = total.toLocaleString("en");
  }
  const matching = ofDay.filter(([, run]) => count(run, filter.site, filter.kind) > 0).reverse();
  const sections = matching.values().map(([number, run], place) =>
    Object.assign(section(run, number, filter), { open: place === 0 }));
  const list = make("div", "", matching.length === 0 && "Nothing to show.");
  byId("runs").replaceChildren(list);
  byId("runs").ariaBusy = "false";
  showSome(list, sections, matching.length, RUNS_AT_ONCE);
}

/** @param {string} id @param {string[]} values */
function offer(id, values) {
  for (const value of new Set(values)) if (value) byId(id).append(new Option(value, value));
}

/** @type {{runs: Run[], damaged: number, written: string}} */
const index = await unpack("index");
const filters = /** @type {HTMLFormElement} */ (byId("filters"));
const applyFilters = () => show(index.runs, /** @type {Filter} */ (Object.fromEntries(new FormData(filters))));
const damage = index.damaged ? ` ${counted(index.damaged, "damaged line")} left out.` : "";
byId("about").textContent = `${counted(index.runs.length, "run")}, newest first, as of ${index.written}.${damage}`;
offer("site", index.runs.flatMap((run) => Object.keys(run.counts)).sort());
offer("day", index.runs.map((run) => run.day).sort().reverse());
filters.addEventListener("change", applyFilters);
applyFilters();

export {};
