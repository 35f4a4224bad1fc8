// The bar at the top, signing in, and showing the screen that the address names.
import {addressOf, currentAddress, currentRealm, go} from './address.js';
import {CallError, listeners, storeKey, storedKey} from './api.js';
import {contentScreen} from './content.js';
import {closeDialog} from './dialog.js';
import {fightsScreen} from './fights.js';
import {field} from './forms.js';
import {itemScreen} from './item.js';
import {playerScreen} from './player.js';
import {byId, fill, html, showText} from './replay.js';
import {searchScreen} from './search.js';
import {openSession, readRealms, session} from './session.js';
import {enumWords} from './text.js';
import {button, empty, heading, problem, redraw, tabs, tag} from './widgets.js';

/** @type {Map<string, [string, (view: import('./address.js').View) => import('./replay.js').Child]>} */
const SCREENS = new Map([
  ['player', ['Player', playerScreen]],
  ['item', ['Item', itemScreen]],
  ['search', ['Search', searchScreen]],
  ['fights', ['Fights', fightsScreen]],
  ['content', ['Content', contentScreen]],
]);

let shown = new AbortController();
/** @type {Set<string>} */
const unreachable = new Set();

function leaveView() {
  shown.abort();
  shown = new AbortController();
  closeDialog();
}

/** @param {Inventory.GetCallerResponse} caller */
function drawBar(caller) {
  const {screen} = currentAddress();
  redraw(byId('screens'), tabs([...SCREENS].map(([name, [label]]) => [label, addressOf(name), name === screen])));
  /** @type {HTMLSelectElement} */
  const realm = html('select', {'data-key': 'realm', onchange: () => go(addressOf(screen, {realm: realm.value}))},
                     [...new Set([...session.realms, currentRealm()])].sort()
                       .map(name => html('option', {value: name}, name)));
  realm.value = currentRealm();
  redraw(byId('account'), html('label', {}, 'Realm ', realm), caller.keyName && html('b', {}, caller.keyName),
         storedKey() ? [tag(enumWords(caller.kind, 'KEY_KIND_')), button('Sign out', () => askForKey(null))] :
           tag('no key needed'));
}

function showView() {
  if (!session.caller) return;
  leaveView();
  const {screen, query} = currentAddress();
  const entry = SCREENS.get(screen);
  drawBar(session.caller);
  const main = redraw(byId('screen'), entry ? entry[1]({query, left: shown.signal}) :
    [heading('No such screen'), empty('The address may have been cut short. Choose a screen above.')]);
  const title = /** @type {HTMLElement} */ (main.querySelector('h1'));
  document.title = `${title.textContent} · ${currentRealm()} · Lairkeep`;
  // A screen reader then announces the view, and Tab goes on from its top.
  if (document.activeElement === document.body || byId('screens').contains(document.activeElement)) {
    /** @type {HTMLElement} */ (main.querySelector('[data-first]') || title).focus();
  }
}

/** @param {unknown} refusal Of the key before, if there was one. */
function askForKey(refusal) {
  leaveView();
  storeKey('');
  session.caller = null;
  document.title = 'Sign in · Lairkeep';
  for (const id of ['screens', 'account', 'toast']) fill(byId(id));
  const label = field({name: 'key', label: 'Key', type: 'password', required: true, pattern: '\\s*[!-~]+\\s*'});
  const input = /** @type {HTMLInputElement} */ (label.querySelector('input'));
  // A password manager files the key under this name.
  const account = html('input', {hidden: '', autocomplete: 'username', value: 'Lairkeep console'});
  /** @param {Event} event */
  const onsubmit = event => {
    event.preventDefault();
    storeKey(input.value.trim());
    signIn();
  };
  fill(byId('screen'), html('form.card.sign-in', {onsubmit}, heading('Sign in'),
                            html('p.dim', {}, 'Use your admin, support or read-only key. It stays in this tab.'),
                            refusal ? problem(refusal, 'The key was refused.') : null, account, label,
                            html('button.primary', {}, 'Sign in')));
  input.focus();
}

async function signIn() {
  try {
    await openSession();
  } catch (error) {
    const code = error instanceof CallError ? error.code : '';
    if (code === 'permission_denied') askForKey(error);
    else if (code !== 'unauthenticated') fill(byId('screen'), heading('Console'), problem(error, '', signIn));
    return;
  }
  const {screen, query} = currentAddress();
  if (!query.realm) {
    const realm = session.realms.includes('default') ? 'default' : session.realms[0] || 'default';
    history.replaceState(null, '', addressOf(screen, {...query, realm}));
  }
  showView();
}

listeners.onKeyRefused = error => {
  // Several calls may be refused at once, and the first says it all.
  if (storedKey()) askForKey(error);
  else if (!document.querySelector('.sign-in')) askForKey(null);
};

listeners.onConnection = (service, reached) => {
  if (reached) unreachable.delete(service);
  else unreachable.add(service);
  const text = unreachable.size === 0 ? '' :
    `No connection to ${[...unreachable].join(' or ')}. What you see may be out of date.`;
  if (byId('connection').textContent !== text) showText(byId('connection'), text);
};

window.addEventListener('hashchange', showView);
// A realm may have appeared while the user was away, as after `lairkeep demo`.
window.addEventListener('focus', async () => {
  if (session.caller && await readRealms().catch(() => false) && session.caller) drawBar(session.caller);
});
window.addEventListener('keydown', event => {
  const first = byId('screen').querySelector('input:not([hidden])');
  if (event.key !== '/' || !(first instanceof HTMLElement) || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  first.focus();
});
signIn();
