// The one dialog, and the form in it that makes a write.
import {CallError, newRequestId} from './api.js';
import {field, valuesOf} from './forms.js';
import {fill, html} from './replay.js';
import {actions, button, problem, toast} from './widgets.js';

/** @typedef {import('./replay.js').Child} Child */
/** @typedef {import('./forms.js').Field} Field */

// After one of these, a write may or may not have happened.
const UNCERTAIN_CODES = ['unreachable', 'unavailable', 'deadline_exceeded', 'canceled', 'internal', 'unknown'];
// A retry that the rules refuse gives the first attempt's result. Any other error says nothing about that attempt.
const REFUSAL_CODES = ['failed_precondition', 'not_found', 'already_exists'];

/** @type {Field} */
export const REASON_FIELD = {name: 'reason', label: 'Reason', required: true, pattern: '.*\\S.*',
                             hint: 'Ticket 4711. Players never see it.'};
/** @type {Field} */
export const MESSAGE_FIELD = {name: 'publicReason', label: 'Message for the player', hint: 'Optional'};

export function closeDialog() {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}

/**
 * @param {string} title
 * @param {...Child} body
 */
export function openDialog(title, ...body) {
  closeDialog();
  const opener = document.activeElement && document.activeElement.getAttribute('data-key');
  // A live view may have drawn the opener anew in the meantime.
  const onclose = () => {
    dialog.remove();
    const again = opener && document.querySelector(`[data-key="${CSS.escape(opener)}"]`);
    if (again instanceof HTMLElement && !document.querySelector('dialog')) again.focus();
  };
  /** @type {HTMLDialogElement} */
  const dialog = html('dialog.card', {onclose, 'aria-label': title}, html('h2', {}, title), body);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @typedef {object} Write
 * @property {string} verb
 * @property {boolean} [destroys]
 * @property {Field[]} fields
 * @property {(values: Record<string, string>, requestId: string) => Promise<string | void>} send
 *   It gives a sentence about what it did, which closes the dialog.
 */

/**
 * While a write's result is unknown, the form is locked and can only send the same request again.
 * @param {Write} write
 */
export function writeForm({verb, destroys, fields, send}) {
  /** @type {{values: Record<string, string>, requestId: string} | null} */
  let unsettled = null;
  let isSending = false;
  const inputs = html('fieldset', {}, fields.map(field));
  const outcome = html('div');
  const submit = html(`button.${destroys ? 'danger' : 'primary'}`, {}, verb);

  /** @param {Event} event */
  const onsubmit = async event => {
    event.preventDefault();
    if (isSending) return;
    const attempt = unsettled || {values: valuesOf(form), requestId: newRequestId()};
    isSending = true;
    submit.setAttribute('aria-busy', 'true');
    try {
      const done = await send(attempt.values, attempt.requestId);
      const dialog = form.closest('dialog');
      if (done) toast(done);
      if (done && dialog) dialog.close();
    } catch (error) {
      const code = error instanceof CallError ? error.code : 'unknown';
      unsettled = (unsettled ? !REFUSAL_CODES.includes(code) : UNCERTAIN_CODES.includes(code)) ? attempt : null;
      const lead = unsettled ? 'It may or may not have happened. Trying again here is safe.' : 'It was refused.';
      fill(outcome, problem(error, lead));
      if (!form.isConnected) toast(`${verb} failed after its dialog was closed. Check the history.`);
      inputs.disabled = unsettled !== null;
      submit.textContent = unsettled ? 'Try again' : verb;
      if (unsettled) submit.focus();
    }
    isSending = false;
    submit.removeAttribute('aria-busy');
  };
  /** @type {HTMLFormElement} */
  const form = html('form.stacked', {onsubmit}, inputs, outcome, actions(button('Cancel', closeDialog), submit));
  return form;
}
