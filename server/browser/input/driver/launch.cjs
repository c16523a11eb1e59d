// Starts the part of Playwright that serves playwright-go, and none of its command line, client or tools.
// It depends on the layout of the one version that go.mod names; the package's test fails if that changes.
'use strict';

const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const v8 = require('node:v8');
const vm = require('node:vm');

const LIB = path.join(String(process.env.DIWALL_DRIVER_DIR), 'package', 'lib');
const CACHE = String(process.env.DIWALL_DRIVER_CACHE);
/** By then the server has connected, so the cache holds that code too. */
const SAVE_AFTER_MS = 300;
/** The modules of Node that the bundles load, directly or through these. */
const BUILT_IN = ['assert', 'child_process', 'crypto', 'dns', 'http2', 'https', 'os', 'readline', 'tty', 'zlib'];

const requireInLib = createRequire(path.join(LIB, 'coreBundle.js'));

/**
 * Runs a bundle up to a marker, and then an ending of our own. V8's compiled code is kept for the next start.
 * @param {string} name
 * @param {string} marker
 * @param {string} ending Statements that return what is wanted of the bundle.
 * @param {(name: string) => unknown} load The bundle's `require`.
 */
function runBundle(name, marker, ending, load) {
  const filename = path.join(LIB, name);
  const whole = fs.readFileSync(filename);
  const cut = whole.indexOf(marker);
  if (cut < 0) throw new Error(`${filename} has an unknown layout`);
  // The code that runs is ASCII, and Latin-1 takes half the memory of UTF-8.
  const source = `(function (module, require, __dirname) {${whole.toString('latin1', 0, cut)}\n${ending}})`;
  const cacheFile = `${CACHE}-${process.version}-${process.arch}-${name}.bin`;
  const cachedData = unlessFailing(() => fs.readFileSync(cacheFile));
  const script = new vm.Script(source, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) saveSoon(cacheFile, script);
  return script.runInThisContext()({}, load, LIB);
}

/** @param {string} file @param {vm.Script} script */
function saveSoon(file, script) {
  const save = () => {
    process.off('exit', save);
    unlessFailing(() => {
      fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
      fs.writeFileSync(`${file}.${process.pid}`, script.createCachedData(), { mode: 0o600, flush: true });
      fs.renameSync(`${file}.${process.pid}`, file);
    });
  };
  process.on('exit', save);
  setTimeout(save, SAVE_AFTER_MS);
}

/** @template T @param {() => T} useCache @returns {T | undefined} Without a cache the start is only slower. */
function unlessFailing(useCache) {
  try {
    return useCache();
  } catch {
    return undefined;
  }
}

// The driver does little work, so a small heap for young objects and no optimising compiler save memory and cost no
// time. Node's own modules are loaded first, since V8 rejects their compiled code once a flag has changed.
for (const name of BUILT_IN) require(`node:${name}`);
v8.setFlagsFromString('--no-opt');
v8.setFlagsFromString('--semi-space-growth-factor=1');

const libraries = runBundle(
  'utilsBundle.js',
  '// packages/playwright-core/src/utilsBundle.ts',
  'return { ws: require_websocket(), debug: require_src(), colors: require_safe() };',
  requireInLib,
);

/** @type {object} Playwright names its other libraries as it loads, but a gesture calls none of them. */
const unused = new Proxy(
  () => {
    throw new Error('the launcher does not load this library');
  },
  { get: () => unused },
);
const utilsBundle = new Proxy(libraries, { get: (loaded, name) => loaded[name] ?? unused });

runBundle(
  'coreBundle.js',
  '\ninit_coreBundle();',
  'init_playwright(); init_server(); init_pipeTransport(); init_processLauncher(); runDriver();',
  (name) => (name === './utilsBundle' ? utilsBundle : requireInLib(name)),
);
