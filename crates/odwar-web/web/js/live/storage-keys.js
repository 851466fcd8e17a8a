/** Two hosts on one origin share `localStorage`, so every key contains the host's path. */
const HOST_PATH = new URL('.', document.baseURI).pathname;

/**
 * Returns the `localStorage` key of one of a live game's records.
 * @param {'live' | 'live-move' | 'live-position'} kind
 * @param {string} gameId
 */
export function getRecordKey(kind, gameId) {
  return `odwar.${kind}.${HOST_PATH}${gameId}`;
}
