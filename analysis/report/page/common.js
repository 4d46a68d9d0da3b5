// The scripts of this folder, joined into one, draw the data of report/pictures.h.
// Users' text enters the page only as text nodes and titles.
'use strict';

/**
 * @typedef {[number | null, number | null]} Point From 0 to 1 inside a view; null far outside.
 * @typedef {{place?: number, label?: string, remark?: string, part?: string, cycle?: true,
 *   gap?: true}} Moment
 * @typedef {{kind: 'component' | 'atom' | 'variable', name: string, low: string, high: string,
 *   zero?: number, values: (string | null)[], heights: (number | null)[], falls: number[]}} Lane
 * @typedef {{title: string, caption: string, moments: Moment[], lanes: Lane[]}} Run
 * @typedef {{ticks: [number, string][][], guards: Point[][], hulls: Point[][],
 *   recurrent: Point[][], grid?: number[][], run: (Point | null)[]}} View
 * @typedef {{x: string, y: string, paths: {number: number, guard: string, hull?: string}[],
 *   hidden?: number, recurrent?: string, views: View[]}} Plane
 * @typedef {{places: number[][], lines: Record<string, string>}} Source
 * @typedef {{count: number, at: number, watchers: ((at: number) => void)[],
 *   go: (to: number) => void}} Clock The moment that a result's pictures show.
 * @typedef {Record<string, string | number>} Attributes
 */

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  for (const child of children) element.append(child);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** A number in at most eleven characters. @param {string} label */
function brief(label) {
  const digits = label.replace(/ \(\d+ digits\)/g, '');
  if (digits.length <= 11) return digits;
  const [numerator, denominator] = digits.split('/').map(Number);
  if (denominator && numerator) return `≈${(numerator / denominator).toPrecision(3)}`;
  const round = /^(-?\d)(\d\d)[\d…]*0000$/.exec(digits);
  const length = Number(/\((\d+) digits/.exec(label)?.[1] ?? digits.replace('-', '').length);
  if (round) return `≈${round[1]}.${round[2]}e${length - 1}`;
  return `${digits.slice(0, 4)}…${digits.slice(-4)}`;
}

/** @param {Run} run @param {Source} source @param {number} at */
function placeAt(run, source, at) {
  const place = run.moments[at].place;
  return place === undefined ? undefined : source.places[place];
}

/** @param {Run} run @param {Source} source @returns {Clock} */
function makeClock(run, source) {
  return {
    count: run.moments.length,
    at: 0,
    watchers: [],
    go(to) {
      this.at = Math.max(0, Math.min(this.count - 1, to));
      for (const watcher of this.watchers) watcher(this.at);
      const line = placeAt(run, source, this.at)?.[0];
      if (line) document.dispatchEvent(new CustomEvent('dwindle:reveal', { detail: { line } }));
    },
  };
}
