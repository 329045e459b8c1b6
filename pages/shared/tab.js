// @ts-check
// Keeps the secret of this tab's visit. sessionStorage belongs to one tab, and survives a reload.

const KEY = "kmeans-lab";

/**
 * @typedef {{ cookie: string, asking?: string, secret?: string, hasOwnData?: boolean }} Message
 * @typedef {{ isGreeted?: boolean, stopWatching?: () => void }} Page  what lasts until this page is unloaded
 */
const page = /** @type {Window & Page} */ (window);

/** Whether the visitor has just followed a link, rather than reloaded, gone back or reconnected. */
function hasNavigated() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return !page.isGreeted && arrival?.type === "navigate";
}

/** Streamlit adds a history entry for every new query, so Back would undo each click on K. */
function keepOneHistoryEntryForEachPage() {
  history.pushState = (state, title, url) => {
    const isSamePage = new URL(url ?? "", location.href).pathname === location.pathname;
    History.prototype[isSamePage ? "replaceState" : "pushState"].call(history, state, title, url);
  };
}

/**
 * Streamlit reconnects in silence, and would go on showing a page that the server may have lost.
 * @param {() => void} reconnected
 */
function watchConnection(reconnected) {
  const [app, state] = [document.querySelector(".stApp"), "data-test-connection-state"];
  const watcher = new MutationObserver(() => {
    if (app?.getAttribute(state) === "CONNECTED") reconnected();
  });
  if (app) watcher.observe(app, { attributeFilter: [state] });
  return () => watcher.disconnect();
}

/** @param {{ data: Message, setTriggerValue: (name: string, value: object) => void }} component */
export default function mount({ data, setTriggerValue }) {
  const answer = () => {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    setTriggerValue("answer", { ...kept, hasNavigated: hasNavigated() });
  };
  keepOneHistoryEntryForEachPage();
  if (data.asking) {
    answer();
  } else {
    page.isGreeted = true;
    const kept = { secret: data.secret, hadOwnData: data.hasOwnData };
    sessionStorage.setItem(KEY, JSON.stringify(kept));
    document.cookie = `${data.cookie}=1; path=/; max-age=604800; samesite=lax`;
  }
  page.stopWatching?.(); // Streamlit mounts again for new data, with no clean-up between
  page.stopWatching = watchConnection(answer);
}
