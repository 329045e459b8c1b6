// @ts-check
// Finding things on the page, and what the build made for it.

export const ASSETS = new URL("../../", import.meta.url);

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} within
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** @param {string} id */
export function byId(id) {
  return find(`#${id}`, HTMLElement);
}

/** @param {string} selector */
export function all(selector) {
  return [...document.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/**
 * Show an alert, or hide it if there is nothing to say.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

/**
 * @param {string} name
 * @param {string} value
 */
export function check(name, value) {
  for (const radio of document.getElementsByName(name)) {
    if (radio instanceof HTMLInputElement) radio.checked = radio.value === value;
  }
}

/** @param {string} name */
export async function fetchMade(name) {
  return (await fetch(new URL(name, ASSETS))).json();
}

/** @type {{ previews: Record<string, string>, chart_config: object }} */
export const MADE = JSON.parse(byId("made").textContent ?? "");
