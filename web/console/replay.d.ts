// The parts of web/replay that replay-exports.js lends to the console.

// A string becomes a text node. What is false, empty or missing is left out.
export type Child = Node | string | false | null | undefined | Child[];
// "div.card.wide" is a div of two classes.
type ElementNamed<Name> = Name extends `${infer Tag}.${string}` ? ElementNamed<Tag> :
  Name extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Name] : never;
// Those named "on…" are listeners.
export type Attributes = Record<string, string | number | boolean | ((event: Event) => void) | Record<string, string>>;

export function html<Name extends string>(name: Name, attributes?: Attributes, ...children: Child[]): ElementNamed<Name>;
export function svg(name: string, attributes?: Attributes, ...children: Child[]): SVGElement;
export function fill<Parent extends Element>(element: Parent, ...children: Child[]): Parent;
export function byId(id: string): HTMLElement;
export function showText(element: HTMLElement, text: string): void;
export function meter(fraction: number, colour: string): HTMLElement;

export const TICKS_PER_SECOND: number;
export function clockTime(tick: number): string;
export function roundStep(least: number): number;

export class ReplayFrames {
  constructor(boss: object, data: object);
  from: number;
  to: number;
  end: number;
  isLive?: boolean;
}

export class Viewer {
  constructor(keyboard: EventTarget);
  replay: ReplayFrames;
  time: number;
  playing: boolean;
  load(replay: ReplayFrames): void;
  playOn(replay: ReplayFrames, tick: number): void;
  seek(tick: number): void;
}
