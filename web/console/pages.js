// A table that is loaded a page at a time.
import {html} from './replay.js';
import {count} from './text.js';
import {actions, button, empty, note, problem, redraw, table} from './widgets.js';

/** @typedef {import('./replay.js').Child} Child */

export const PAGE_SIZE = 50;
// A page may be short or empty and still have a next one. One click follows so many of those.
const CALLS_A_CLICK = 10;
const MOST_ROWS = 2000;

/** @typedef {{rows: Child[][], next: string, remark?: string}} Page */

export class PagedTable {
  /**
   * @param {string[]} headings
   * @param {Child} ifEmpty
   * @param {(pageToken: string) => Promise<Page>} load
   */
  constructor(headings, ifEmpty, load) {
    this.headings = headings;
    this.ifEmpty = ifEmpty;
    this.load = load;
    this.element = html('div.stacked');
    /** @type {Page} */
    this.shown = {rows: [], next: ''};
    // Whether the user has asked for more than the first page.
    this.isExtended = false;
    this.loads = 0;
    this.reload();
  }

  reload() {
    this.isExtended = false;
    return this.extend({rows: [], next: ''});
  }

  /** @param {Page} from */
  async extend(from) {
    const mine = ++this.loads;
    this.element.setAttribute('aria-busy', 'true');
    let failure = null;
    try {
      let page = from;
      for (let calls = 0; calls < CALLS_A_CLICK; ++calls) {
        const more = await this.load(page.next);
        page = {...more, rows: [...page.rows, ...more.rows]};
        if (!page.next || page.rows.length - from.rows.length >= PAGE_SIZE / 2) break;
      }
      if (mine === this.loads) this.shown = page;
    } catch (error) {
      failure = problem(error, '', () => this.extend(from));
    }
    if (mine !== this.loads) return;
    this.element.removeAttribute('aria-busy');
    this.draw(failure);
  }

  /** @param {Child} failure */
  draw(failure) {
    const {rows, next, remark} = this.shown;
    const more = () => {
      this.isExtended = true;
      this.extend(this.shown);
    };
    const ending = rows.length >= MOST_ROWS ? note(`Only ${count(rows.length)} rows are shown. Narrow the filter.`) :
      button(rows.length ? 'Show more' : 'Look further', more, {key: 'more'});
    redraw(this.element, failure,
           rows.length ? table(this.headings, rows) :
             !failure && empty(next ? 'Nothing so far, but there is more to look through.' : this.ifEmpty),
           (next || remark) && html('div.heading', {}, note(remark), actions(next && ending)));
  }
}
