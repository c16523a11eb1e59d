// Uses the server named on the command line through the official SDK, which gives it only
// HOME, LOGNAME, PATH, SHELL, TERM and USER. Prints each envelope as one JSON array.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const client = new Client({ name: 'typescript-sdk', version: '1' });
await client.connect(new StdioClientTransport({ command: process.argv[2] }));
await client.listTools();

/** @type {object[]} */
const envelopes = [];

/**
 * @param {string} name
 * @param {Record<string, unknown>} args
 * @returns {Promise<any>} the envelope
 */
async function call(name, args) {
  const { content } = await client.callTool({ name, arguments: args });
  envelopes.push(JSON.parse(content[0].text));
  return envelopes.at(-1);
}

const { tab_id } = (await call('open_tab', { url: 'https://account.example.invalid/profile' })).server;
const seen = await call('observe', { tab_id, include: ['elements', 'image'], contains: 'City' });
const city = { tab_id, snapshot_id: seen.server.snapshot_id, mark: seen.page_content.elements[0].mark };
await call('fill', { ...city, text: 'Malmö' });
await call('press_key', { ...city, key: 'Enter' });
await call('navigate', { tab_id, url: 'https://unlisted.example.invalid/' });
await call('observe', { tab_id });
await client.close();
console.log(JSON.stringify(envelopes));
