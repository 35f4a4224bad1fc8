// Labelled fields, and the forms that filter a view.
import {addressOf, currentAddress, go} from './address.js';
import {html} from './replay.js';

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} [type] An input's. The default is text.
 * @property {string} [value]
 * @property {string} [hint]
 * @property {boolean} [required]
 * @property {string} [pattern]
 * @property {string} [list] The id of a list of suggestions.
 * @property {[string, string][]} [choices] Values and their labels, which make it a menu.
 * @property {boolean} [first] It takes the focus when its view is shown.
 */

/** @type {Field} */
export const ITEM_FIELD = {name: 'item', label: 'Item id', list: 'known-items'};
/** @type {Field[]} */
export const TIME_FIELDS = [{name: 'from', label: 'From (UTC)', type: 'datetime-local'},
                            {name: 'until', label: 'Until (UTC)', type: 'datetime-local'}];

/** @param {Field} description */
export function field({name, label, type = 'text', value = '', hint, required, pattern, list, choices, first}) {
  const input = choices ? html('select', {}, choices.map(([each, text]) => html('option', {value: each}, text))) :
    html('input', {type, autocomplete: type === 'password' ? 'current-password' : 'off', spellcheck: 'false'});
  const attributes = {name, 'data-key': `field ${name}`, placeholder: hint, required, pattern, list,
                      'data-first': first, checked: type === 'checkbox' && value};
  for (const [attribute, setting] of Object.entries(attributes)) {
    if (setting) input.setAttribute(attribute, String(setting));
  }
  if (type !== 'checkbox' && (value || !choices)) input.value = value;
  return html(`label.field.${type}`, {}, html('span', {}, label), input);
}

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>} A box that is not ticked is left out.
 */
export const valuesOf = form =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));

/**
 * Its values live in the address, beside those of `kept`.
 * @param {string} verb
 * @param {Field[]} fields
 * @param {import('./address.js').Query} kept
 */
export function filterForm(verb, fields, kept = {}) {
  const {screen, query} = currentAddress();
  /** @param {Event} event */
  const onsubmit = event => {
    event.preventDefault();
    go(addressOf(screen, {...kept, ...valuesOf(form)}));
  };
  const isSet = fields.some(({name}) => query[name]);
  /** @type {HTMLFormElement} */
  const form = html('form.filters', {onsubmit, role: 'search'},
                    fields.map(each => field({...each, value: query[each.name] || each.value})),
                    html('div.buttons', {}, html('button', {'data-key': `submit ${verb}`}, verb),
                         isSet && html('a', {href: addressOf(screen, kept)}, 'Clear')));
  return form;
}
