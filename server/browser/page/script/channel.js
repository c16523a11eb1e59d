/** Names the events between listeners.js and informer.js. script.go makes it random, so that no page hears them. */
export const CHANNEL = 'RANDOM_CHANNEL';
