// Calls to the two services. An int64 is a string both ways.
import {currentRealm} from './address.js';

const KEY_ENTRY = 'lairkeep-key';
const CALL_MILLISECONDS = 30000;
const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];
const SERVICE_NAMES = {
  Inventory: 'lairkeep.inventory.v1.InventoryService',
  Combat: 'lairkeep.combat.v1.CombatService',
};

/** @typedef {keyof typeof SERVICE_NAMES} Service */

export class CallError extends Error {
  /**
   * @param {string} code gRPC's, in lower case, or "unreachable".
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

// The page sets these.
export const listeners = {
  /** @type {(service: Service, reached: boolean) => void} */
  onConnection: () => {},
  /** @type {(error: CallError) => void} */
  onKeyRefused: () => {},
};

// It lasts until the tab is closed, and no other tab has it.
export const storedKey = () => sessionStorage.getItem(KEY_ENTRY) || '';

/** @param {string} key Empty to forget it. */
export function storeKey(key) {
  if (key) sessionStorage.setItem(KEY_ENTRY, key);
  else sessionStorage.removeItem(KEY_ENTRY);
}

// An address on loopback is the end of a port forward. A page that came from elsewhere has none, and must not
// send the key to whatever listens there.
function combatOrigin() {
  const given = document.documentElement.dataset.combatUrl;
  if (!given) return location.origin;
  const strays = LOOPBACK_NAMES.includes(new URL(given).hostname) && !LOOPBACK_NAMES.includes(location.hostname);
  return strays ? location.origin : given;
}

/** @param {Service} service */
export const originOf = service => (service === 'Combat' ? combatOrigin() : location.origin);

/**
 * @param {Service} service
 * @param {string} method
 */
export const fullName = (service, method) => `${SERVICE_NAMES[service]}/${method}`;

/**
 * @param {Service} service
 * @param {string} method
 * @param {object} request
 * @returns {Promise<{ok: boolean, body: any}>} It is rejected if no reply of the service's own arrives.
 */
async function post(service, method, request) {
  const key = storedKey();
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), CALL_MILLISECONDS);
  try {
    const reply = await fetch(`${originOf(service)}/${fullName(service, method)}`, {
      method: 'POST',
      headers: {'Content-Type': 'application/json', ...(key ? {Authorization: `Bearer ${key}`} : {})},
      body: JSON.stringify({realm: currentRealm(), ...request}),
      redirect: 'error',
      signal: timeout.signal,
    });
    const body = await reply.json();
    if (!reply.ok && typeof body.code !== 'string') throw new Error('a proxy has answered');
    return {ok: reply.ok, body};
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {Service} service
 * @param {string} method
 * @param {object} request
 */
async function call(service, method, request) {
  const reply = await post(service, method, request).catch(() => null);
  listeners.onConnection(service, reply !== null);
  if (!reply) throw new CallError('unreachable', `${service} does not answer at ${originOf(service)}.`);
  if (reply.ok) return reply.body;
  const error = new CallError(reply.body.code, reply.body.message);
  if (error.message.startsWith('UNKNOWN_METHOD')) {
    const cure = service === 'Combat' ? 'Start Inventory with --console-combat-url, or put both behind one proxy.' :
      'Open the console on the HTTP port of Inventory.';
    error.message = `${originOf(service)} does not serve ${service}'s ${method}. ${cure}`;
  }
  // If only Combat refuses the key, the other screens still work.
  if (error.code === 'unauthenticated' && service === 'Inventory') listeners.onKeyRefused(error);
  throw error;
}

/**
 * @template {keyof Inventory.Methods} Method
 * @param {Method} method
 * @param {Sent<Inventory.Methods[Method]['request']>} request
 * @returns {Promise<Inventory.Methods[Method]['response']>}
 */
export const inventory = (method, request) => call('Inventory', method, /** @type {object} */ (request));

/**
 * @template {keyof Combat.Methods} Method
 * @param {Method} method
 * @param {Sent<Combat.Methods[Method]['request']>} request
 * @returns {Promise<Combat.Methods[Method]['response']>}
 */
export const combat = (method, request) => call('Combat', method, /** @type {object} */ (request));

// A page that came without TLS has no crypto.randomUUID.
export function newRequestId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return `console-${[...bytes].map(byte => byte.toString(16).padStart(2, '0')).join('')}`;
}
